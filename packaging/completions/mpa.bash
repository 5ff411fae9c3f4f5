# Completion of mpa for bash. mpa itself lists the candidates.
# shellcheck shell=bash

_mpa() {
    local word kind candidate words=() program=${1/#\~\//$HOME/}
    # bash makes three words of --engine=native.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == = ]] || words+=("$word")
    done
    COMPREPLY=()
    {
        read -r kind
        while IFS=$'\t' read -r candidate _; do COMPREPLY+=("$candidate"); done
    } < <("$program" --complete "${words[@]}" "$2" 2>/dev/null)
    case $kind in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    esac
}

complete -F _mpa mpa
