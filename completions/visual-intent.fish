# Completion of visual-intent for fish.

# Whether the command is one of the arguments. A file named like a command does not count.
function __visual_intent_in
    set -l words (commandline -opc)
    contains -- "$words[2]" $argv
end

complete -c visual-intent -f
complete -c visual-intent -l help -d 'Show help'
complete -c visual-intent -n __fish_use_subcommand -l version -d 'Show the version'

complete -c visual-intent -n __fish_use_subcommand -a open -d 'Open a review of a page or an app'
complete -c visual-intent -n __fish_use_subcommand -a check -d 'Say what is wrong with a page or an app'
complete -c visual-intent -n __fish_use_subcommand -a mcp -d 'Serve a coding agent over standard input and output'
complete -c visual-intent -n __fish_use_subcommand -a wait -d 'Wait until this project has news for an agent'
complete -c visual-intent -n __fish_use_subcommand -a export -d 'Print an envelope'
complete -c visual-intent -n __fish_use_subcommand -a import -d 'Store an envelope for export'
complete -c visual-intent -n __fish_use_subcommand -a compare -d 'Say what changed between two pages'
complete -c visual-intent -n __fish_use_subcommand -a status -d 'Show the service, the sessions and the data'
complete -c visual-intent -n __fish_use_subcommand -a serve -d 'Run the service in the foreground'
complete -c visual-intent -n __fish_use_subcommand -a stop -d 'Stop the service'
complete -c visual-intent -n __fish_use_subcommand -a extension -d 'Write the browser extension'
complete -c visual-intent -n __fish_use_subcommand -a models -d 'Try the models that are set up'
complete -c visual-intent -n __fish_use_subcommand -a salvage -d 'Print the notes of a damaged store'
complete -c visual-intent -n __fish_use_subcommand -a setup -d 'Connect the coding agents on this machine'
complete -c visual-intent -n __fish_use_subcommand -a hook -d 'Tell an agent to check in, from its hooks'

complete -c visual-intent -n '__visual_intent_in open' -l file -r -F -d 'A page, Markdown, SVG or an image'
complete -c visual-intent -n '__visual_intent_in open' -l app -x -d 'An app that is running on this machine'
complete -c visual-intent -n '__visual_intent_in open' -l root -x -a '(__fish_complete_directories)' -d 'The folder of the page or of the source'
complete -c visual-intent -n '__visual_intent_in open' -l allow-origin -x -d 'Let saved pages load from this remote origin'
complete -c visual-intent -n '__visual_intent_in open' -l no-open -d 'Only print the URL'

complete -c visual-intent -n '__visual_intent_in check' -l file -r -F -d 'A page, Markdown, SVG or an image'
complete -c visual-intent -n '__visual_intent_in check' -l app -x -d 'An app that is running on this machine'
complete -c visual-intent -n '__visual_intent_in check' -l root -x -a '(__fish_complete_directories)' -d 'The folder of the page or of the source'
complete -c visual-intent -n '__visual_intent_in check' -l allow-origin -x -d 'Let the page load from this remote origin'
complete -c visual-intent -n '__visual_intent_in check' -l viewport -x -d 'A name and size to draw at'
complete -c visual-intent -n '__visual_intent_in check' -l sweep -d 'Try the widths from 320 to 1440 px even with --viewport'
complete -c visual-intent -n '__visual_intent_in check' -l no-sweep -d 'Try only the widths of the viewports'
complete -c visual-intent -n '__visual_intent_in check' -l color-scheme -x -a 'light dark' -d 'The scheme that the page is told to use'
complete -c visual-intent -n '__visual_intent_in check' -l mode -x -a 'page cards deck' -d 'What the page is'
complete -c visual-intent -n '__visual_intent_in check' -l card-format -x -d 'The format of the cards'
complete -c visual-intent -n '__visual_intent_in check' -l slides -x -d 'Only these slides'
complete -c visual-intent -n '__visual_intent_in check' -l max-images -x -d 'How many pictures to write'
complete -c visual-intent -n '__visual_intent_in check' -l screenshots -x -a '(__fish_complete_directories)' -d 'Write pictures there'
complete -c visual-intent -n '__visual_intent_in check' -l brief -x -d 'What it should be'
complete -c visual-intent -n '__visual_intent_in check' -l judge -d 'Add the opinions of a model'
complete -c visual-intent -n '__visual_intent_in check' -l agree -x -d 'Let its pictures go to this origin'
complete -c visual-intent -n '__visual_intent_in check' -l expect -x -d 'A claim to grade'
complete -c visual-intent -n '__visual_intent_in check' -l fail-on -x -a 'error warning' -d 'Exit with 1 if anything is that severe'
complete -c visual-intent -n '__visual_intent_in check' -l json -d 'Print the Report as JSON'
complete -c visual-intent -n '__visual_intent_in check' -l handoff -d 'Print only the Handoff'

complete -c visual-intent -n '__visual_intent_in import compare' -F
complete -c visual-intent -n '__visual_intent_in compare' -l target -x -d 'An element to find again'
complete -c visual-intent -n '__visual_intent_in compare' -l viewport -x -d 'The size to draw at'
complete -c visual-intent -n '__visual_intent_in compare' -l json -d 'Print JSON'

complete -c visual-intent -n '__visual_intent_in mcp' -l no-wake -d 'Do not wake Codex'
complete -c visual-intent -n '__visual_intent_in wait' -l timeout -x -d 'Give up after this many seconds'
complete -c visual-intent -n '__visual_intent_in wait' -l for -x -a 'claude plugin' -d 'The harness whose agent is woken'
complete -c visual-intent -n '__visual_intent_in wait' -l json -d 'Print JSON'

complete -c visual-intent -n '__visual_intent_in status' -l json -d 'Print JSON'
complete -c visual-intent -n '__visual_intent_in models' -l agree -x -d 'First agree to this origin'
complete -c visual-intent -n '__visual_intent_in models' -l withdraw -x -d 'Withdraw from this origin'
complete -c visual-intent -n '__visual_intent_in extension' -l unpair -d 'Revoke its credential'
complete -c visual-intent -n '__visual_intent_in salvage' -l json -d 'Print JSON'
complete -c visual-intent -n '__visual_intent_in serve' -l port -x -d 'Use this port, or fail'

complete -c visual-intent -n '__visual_intent_in setup' -l global -d 'For every project'
complete -c visual-intent -n '__visual_intent_in setup' -l harness -x -a 'claude codex opencode pi cursor vscode gemini' -d 'Only this harness'
complete -c visual-intent -n '__visual_intent_in setup' -l status -d 'Show what is configured'
complete -c visual-intent -n '__visual_intent_in setup' -l print-only -d 'Show what would be written'
complete -c visual-intent -n '__visual_intent_in setup' -l no-skill -d 'Leave out the Skill'
complete -c visual-intent -n '__visual_intent_in setup' -l hooks -d 'Add the hooks and plugins that wake an agent'
complete -c visual-intent -n '__visual_intent_in setup' -l no-hooks -d 'Leave out the hooks and plugins'
complete -c visual-intent -n '__visual_intent_in setup' -l remove -d 'Take out what setup added'
