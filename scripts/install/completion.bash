# shellcheck shell=bash
# Completes cushift's commands, options and rule ids. The build fills the tables in.

# @TABLES@

# _cushift_offer OFFER WORD PROGRAM
_cushift_offer() {
    local word=$2 ids
    case $1 in
    words\ *) mapfile -t COMPREPLY < <(compgen -W "${1#words }" -- "$word") ;;
    files) compopt -o default 2>/dev/null ;;
    ids)
        ids=$("$3" rules --isolated --quiet 2>/dev/null | awk '{ print $1 }')
        mapfile -t COMPREPLY < <(compgen -P "${word%"${word##*,}"}" -W "$ids" -- "${word##*,}")
        ;;
    esac
    return 0
}

_cushift() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command=none offer earlier

    # bash splits --color=never into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    for earlier in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $command == none && " $_cushift_commands " == *" $earlier "* ]]; then
            command=$earlier
        fi
    done
    if [[ $previous =~ ^-[a-z-]+$ && ${_cushift_offers[$previous]-} ]]; then
        offer=${_cushift_offers[$previous]}
    elif [[ $word == -* ]]; then
        offer="words ${_cushift_options[$command]}"
    else
        offer=${_cushift_offers[$command]-"words $_cushift_commands"}
    fi
    COMPREPLY=()
    _cushift_offer "$offer" "$word" "${COMP_WORDS[0]}"
}

complete -F _cushift cushift
