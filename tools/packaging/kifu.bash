# Bash completion for kifu. It reads the tools and their flags from --help, so it cannot go stale.

_kifu() {
    local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} choices
    local -a tool=("${COMP_WORDS[0]}")
    [[ ${tool[0]##*/} == kifu ]] && ((COMP_CWORD > 1)) && tool+=("${COMP_WORDS[1]}")

    if [[ ${tool[0]##*/} == kifu ]] && ((COMP_CWORD == 1)); then
        choices=$("${tool[@]}" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices="--help --version $("${tool[@]}" --help 2>/dev/null |
            sed -n 's/^  \(-., \|    \)\(--[a-z-]*\).*/\2/p')"
    else
        case $flag in
        --format | --color | --play)
            choices=$("${tool[@]}" --help 2>/dev/null |
                sed -n "s/(default)//; s/,\| or / /g; s/^ *$flag [A-Z]* *//p")
            ;;
        --game)
            choices='octal nim kayles dawsons-chess dawsons-kayles officers treblecross grundy
                universe'
            ;;
        --as) choices='positions moves pins' ;;
        --human) choices='first second both' ;;
        *) return ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _kifu kifu
