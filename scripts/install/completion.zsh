#compdef cushift
# Completes cushift's commands, options and rule ids. The build fills the tables in.

# @TABLES@

_cushift_ids() {
    local -a ids=(${(f)"$($program rules --isolated --quiet 2>/dev/null | awk '{ print $1 }')"})

    compset -P '*,'
    _describe 'rule or pack' ids
}

local program=$words[1] curcontext=$curcontext state state_descr line
local -a specs
local -A opt_args

_cushift_specs ''
_arguments -C $specs '(-)1:command:->command' '(-)*::argument:->rest' && return
case $state in
command) _describe command subcommands ;;
rest) _cushift_specs $words[1] && _arguments -S $specs ;;
esac
