# Usage: complete.zsh FOLDER LINE... Types each line after "cushift " into a real zsh, presses Tab,
# and prints what the line has become. FOLDER holds the completion.
zmodload zsh/zpty
export COMPLETIONS=$1 RESULTS=$PWD/../completed TERM=vt100
shift

zpty shell zsh -f -i
zpty -w shell 'fpath=($COMPLETIONS $fpath); autoload compinit; compinit -u -D; bindkey -e'
zpty -w shell 'note() { print -r -- ${${BUFFER#cushift }% } >>$RESULTS; BUFFER= }; zle -N note; bindkey ^T note'
zpty -w shell 'print ready$((1 + 1))'
zpty -r shell seen '*ready2*'
for line; do
    zpty -w -n shell "cushift $line"$'\t\C-T'
done
zpty -w shell exit
zpty -r shell >/dev/null
cat $RESULTS
