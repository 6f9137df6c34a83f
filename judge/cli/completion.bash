# shellcheck shell=bash
# Bash completion for judge. Commands and options come from its own --help, so they never go stale.

_judge() {
  local judge=${COMP_WORDS[0]} current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local words=() folder=() choices="" i
  for ((i = 1; i < COMP_CWORD; i++)); do
    case ${COMP_WORDS[i]} in
      -C) folder=(-C "${COMP_WORDS[++i]}") ;;
      -j | --jobs | --color | --language | --sandbox | --tests | --seconds | --seed) ((++i)) ;;
      -*) ;;
      *) words+=("${COMP_WORDS[i]}") ;;
    esac
  done
  local depth=1
  [[ ${words[0]} == batch ]] && depth=2

  if [[ $previous == --color ]]; then
    choices=$'auto\nalways\nnever'
  elif [[ $previous == --sandbox ]]; then
    choices=$'auto\nfull\nreduced'
  elif [[ $previous =~ ^(-C|--html|--csv|--junit|--markdown)$ ]]; then
    return
  elif [[ $current == -* ]]; then
    choices=$("$judge" "${words[@]:0:depth}" --help 2>/dev/null | grep -oE '^ +(-[a-zA-Z], ?)? *--[a-z-]+' | grep -oE -- '--.*')
  elif ((${#words[@]} < depth)); then
    choices=$("$judge" "${words[@]}" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\).*/\1/p')
  elif [[ ${words[0]} =~ ^(run|gen|list|verify)$ || ${words[*]} =~ ^(score|validate|stress|mutate|export|batch\ plan\ [^\ ]+)$ ]]; then
    choices=$("$judge" "${folder[@]}" list --json 2>/dev/null | sed -n 's/^ *"id": "\(.*\)",$/\1/p')
  fi

  # Not `compgen -W`, which would expand a $(…) in a problem's id.
  COMPREPLY=()
  local choice
  while IFS= read -r choice; do
    [[ -n $choice && $choice == "$current"* ]] && COMPREPLY+=("$(printf %q "$choice")")
  done <<<"$choices"
  return 0
}

complete -o default -F _judge judge
