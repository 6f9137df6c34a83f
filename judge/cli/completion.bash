# shellcheck shell=bash
# Bash completion for judge. Commands and options come from its own --help, so they never go stale.

_judge() {
  local judge=${COMP_WORDS[0]} current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local valued='^(-C|-j|--(jobs|language|sandbox|time-limit|memory-limit|tests|seconds|seed|solution|format|kind|min-score|html|csv|junit|gradescope|markdown|on|batch|shards|partition|account|time|sbatch|problem|roster|teams|assignment|deadline|late-penalty|adjustments|keep|match|starter|earlier|student|feedback|base|head|workflow|input|against|generator|checker|tolerance|out|lang|title|paper|group|max-size|max-tests|data|host|port|url))$'
  local words=() folder=() choices="" i
  for ((i = 1; i < COMP_CWORD; i++)); do
    [[ ${COMP_WORDS[i]} == -C ]] && folder=(-C "${COMP_WORDS[i + 1]/#\~/$HOME}")
    if [[ ${COMP_WORDS[i + 1]} == = ]]; then
      while [[ ${COMP_WORDS[i + 1]} == = ]]; do ((i += 2)); done
    elif [[ ${COMP_WORDS[i]} =~ $valued ]]; then
      ((++i))
    elif [[ ${COMP_WORDS[i]} != -* && ${COMP_WORDS[i - 1]} != --color ]]; then
      words+=("${COMP_WORDS[i]}")
    fi
  done
  # Bash makes three words of --option=value.
  [[ $current == = ]] && current=""
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  local depth=1
  [[ ${words[0]} == batch ]] && depth=2

  local -A values=([--color]="auto always never" [--sandbox]="auto full reduced namespaces users" [--on]="local slurm"
    [--keep]="last best" [--paper]="a4 letter" [--format]="2025-09 legacy domjudge cms polygon gradescope"
    [--kind]="standard checker interactive function multi-pass output-only optimization files communication call")
  if [[ $previous == --* && -n ${values[$previous]} ]]; then
    choices=${values[$previous]// /$'\n'}
  elif [[ $previous =~ $valued ]]; then
    choices=""
  elif [[ $current == -* ]]; then
    choices=$("$judge" "${words[@]:0:depth}" --help 2>/dev/null | grep -oE '^ +(-[a-zA-Z], ?)? *--[a-z-]+' | grep -oE -- '--.*')
  elif ((${#words[@]} < depth)); then
    choices=$("$judge" "${words[@]}" --help 2>/dev/null | sed -n '/^\(Commands\|For .*\):$/,/^$/s/^  \([a-z]\+\).*/\1/p')
  elif [[ ${words[0]} =~ ^(run|gen|list|verify|harden|statement|serve)$ || ${words[*]} =~ ^(score|validate|stress|mutate|export|batch\ plan\ [^\ ]+)$ ]]; then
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
