# Bash completion for the eigenpnm filters, from each filter's own table of options.
# shellcheck shell=bash

_eigenpnm() {
    local command=$1 word=$2 before=$3 name letter argument choices names=()
    COMPREPLY=()
    # Bash splits --by=row into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    while IFS=';' read -r name letter argument choices _; do
        names+=("--$name")
        [[ $argument && ($before == "--$name" || ($letter && $before == "-$letter")) ]] || continue
        if [[ $argument == FILE || $argument == MODEL || $argument == PREFIX ]]; then
            compopt -o default
        elif [[ $argument == WORD ]]; then
            mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
        fi
        return 0
    done < <("${command/#\~\//$HOME/}" --list-options 2>/dev/null)

    if [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "${names[*]}" -- "$word")
    else
        compopt -o default
    fi
    return 0
}

complete -F _eigenpnm @FILTERS@
