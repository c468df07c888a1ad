#compdef @FILTERS@
# Zsh completion for the eigenpnm filters, from each filter's own table of options.

local name letter argument choices help action
local -a specs

while IFS=';' read -r name letter argument choices help; do
    help="[${help//(#m)[][\\]/\\$MATCH}]"
    case $argument in
    '') action= ;;
    FILE | MODEL | PREFIX) action=":$argument:_files" ;;
    WORD) action=":$argument:($choices)" ;;
    *) action=":${argument//:/\\:}:" ;;
    esac
    specs+=("${letter:+(-$letter)}--$name${argument:+=}$help$action")
    [[ -z $letter ]] || specs+=("(--$name)-$letter${argument:++}$help$action")
done < <(${(Q)~words[1]} --list-options 2>/dev/null)

_arguments -s -S $specs '*:file:_files'
