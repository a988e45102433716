# shellcheck shell=bash
# Bash completion for irscope. Commands and options come from its own --help.

_irscope() {
  local word="${COMP_WORDS[COMP_CWORD]}" program="${COMP_WORDS[0]}" commands choices command=()
  commands="$("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z-]\+\).*/\1/p')"
  if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
    command=("${COMP_WORDS[1]}")
  fi
  case "${COMP_WORDS[COMP_CWORD - 1]}" in
  --lesson) choices="$("$program" lessons | cut -d ' ' -f 1)" ;;
  --preset | --theme | --format)
    choices="$("$program" "${command[@]}" --help |
      sed -n "s/.*${COMP_WORDS[COMP_CWORD - 1]} [A-Z]*:{\([^}]*\)}.*/\1/p" | tr , ' ')"
    ;;
  *)
    if [[ "$word" == -* ]]; then
      choices="$("$program" "${command[@]}" --help | grep -oP '^  (-\w,)?\K--[\w-]+')"
    elif ((COMP_CWORD == 1)); then
      choices="$commands"
    fi
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _irscope irscope
