# shellcheck shell=bash
# Completion for waterglass and waterglass-cli. Commands, options and their choices come from the
# program's own --help.

_waterglass() {
  local program=${1/#\~\//$HOME/} word=$2 option=$3 help value='' words=''
  local -a command=()

  # Bash splits --option=value into three words.
  if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  [[ $program == *-cli && $COMP_CWORD -gt 1 ]] && command=("${COMP_WORDS[1]}")
  help=$(LC_ALL=C.UTF-8 LANGUAGE=en "$program" "${command[@]}" --help 2>/dev/null) || return 0

  if [[ $option =~ ^--?[a-z0-9][a-z0-9-]*$ ]]; then
    value=$(sed -nE "s/^  (-., )?$option(, [^= ]+)?=([^ ]+).*/\\3/p" <<<"$help")
  fi
  if [[ $program == *-cli && $COMP_CWORD -eq 1 ]]; then
    words="$(sed -nE 's/^  ([a-z][a-z-]*) .*/\1/p' <<<"$help") --help --version"
  elif [[ $value == *'|'* ]]; then
    words=${value//|/ }
  elif [[ -z $value && $word == -* ]]; then
    words=$(sed -nE 's/^  (-., )?(--[a-z0-9-]+).*/\2/p' <<<"$help")
  fi

  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  # Outside a completion, as in the tests, compopt has nothing to act on.
  if [[ $value == DIR ]]; then
    compopt -o dirnames 2>/dev/null
  elif [[ -z $words ]]; then
    compopt -o default 2>/dev/null
  fi
  return 0
}

complete -F _waterglass waterglass waterglass-cli
