# Completion of visual-intent for bash.
# shellcheck shell=bash

_visual_intent_words() {
  case $1 in
  '') echo open check extension models mcp wait export import compare status serve stop salvage setup hook --version ;;
  open) echo --file --app --root --allow-origin --no-open ;;
  check)
    echo --file --app --root --allow-origin --viewport --sweep --no-sweep --color-scheme
    echo --mode --card-format --slides
    echo --max-images --screenshots --brief --expect --judge --agree --fail-on --json --handoff
    ;;
  compare) echo --target --viewport --json ;;
  extension) echo --unpair ;;
  models) echo --agree --withdraw ;;
  status | salvage) echo --json ;;
  mcp) echo --no-wake ;;
  wait) echo --timeout --for --json ;;
  serve) echo --port ;;
  setup) echo --global --harness --status --print-only --no-skill --hooks --no-hooks --remove ;;
  esac
  echo --help
}

# Takes the arguments of compgen. The bash of macOS has no mapfile.
_visual_intent_offer() {
  local word
  while IFS= read -r word; do
    COMPREPLY+=("$word")
  done < <(compgen "$@")
}

_visual_intent() {
  local command='' current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  COMPREPLY=()
  if ((COMP_CWORD > 1)); then
    command=${COMP_WORDS[1]}
  fi
  # bash splits --flag=value into three words.
  if [[ $current == = ]]; then
    current=''
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  case $previous in
  --harness) _visual_intent_offer -W 'claude codex opencode pi cursor vscode gemini' -- "$current" ;;
  --file | --html) _visual_intent_offer -f -- "$current" ;;
  --for) _visual_intent_offer -W 'claude plugin' -- "$current" ;;
  --mode) _visual_intent_offer -W 'page cards deck' -- "$current" ;;
  --color-scheme) _visual_intent_offer -W 'light dark' -- "$current" ;;
  --fail-on) _visual_intent_offer -W 'error warning' -- "$current" ;;
  --root | --screenshots) _visual_intent_offer -d -- "$current" ;;
  --app | --allow-origin | --target | --viewport | --port | --timeout) ;;
  --card-format | --slides | --max-images | --brief | --expect | --agree | --withdraw) ;;
  *)
    if [[ $current != -* && ($command == compare || $command == import) ]]; then
      _visual_intent_offer -f -- "$current"
    else
      _visual_intent_offer -W "$(_visual_intent_words "$command")" -- "$current"
    fi
    ;;
  esac
}

complete -o filenames -F _visual_intent visual-intent
