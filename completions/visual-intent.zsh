#compdef visual-intent

local -a commands=(
  'open:Open a review of a page or an app'
  'check:Say what is wrong with a page or an app'
  'mcp:Serve a coding agent over standard input and output'
  'wait:Wait until this project has news for an agent'
  'export:Print an envelope'
  'import:Store an envelope for export'
  'compare:Say what changed between two pages'
  'status:Show the service, the sessions and the data'
  'serve:Run the service in the foreground'
  'stop:Stop the service'
  'extension:Write the browser extension'
  'models:Try the models that are set up'
  'salvage:Print the notes of a damaged store'
  'setup:Connect the coding agents on this machine'
  'hook:Tell an agent to check in, from its hooks'
)
local curcontext=$curcontext state state_descr line
local -A opt_args
local -a arguments=('(- *)--help[Show help]')

_arguments -C $arguments '(- *)--version[Show the version]' \
  '1:command:{_describe command commands}' '*::argument:->argument' && return
[[ $state == argument ]] || return

case $words[1] in
open)
  arguments+=(
    '(--app)--file=[A page, Markdown, SVG or an image]:file:_files'
    '(--file)--app=[An app that is running on this machine]:URL: '
    '--root=[The folder of the page or of the source]:folder:_files -/'
    '*--allow-origin=[Let saved pages load from this remote origin]:origin: '
    '--no-open[Only print the URL]'
  )
  ;;
check)
  arguments+=(
    '(--app)--file=[A page, Markdown, SVG or an image]:file:_files'
    '(--file)--app=[An app that is running on this machine]:URL: '
    '--root=[The folder of the page or of the source]:folder:_files -/'
    '*--allow-origin=[Let the page load from this remote origin]:origin: '
    '*--viewport=[A name and size to draw at]:viewport: '
    '--sweep[Try the widths from 320 to 1440 px even with --viewport]'
    '--no-sweep[Try only the widths of the viewports]'
    '--color-scheme=[The scheme that the page is told to use]:scheme:(light dark)'
    '--mode=[What the page is]:mode:(page cards deck)'
    '--card-format=[The format of the cards]:format: '
    '--slides=[Only these slides]:slides: '
    '--max-images=[How many pictures to write]:count: '
    '--screenshots=[Write pictures there]:folder:_files -/'
    '--brief=[What it should be]:text: '
    '--judge[Add the opinions of a model]'
    '*--agree=[Let its pictures go to this origin]:origin: '
    '*--expect=[A claim to grade]:claim: '
    '--fail-on=[Exit with 1 if anything is that severe]:level:(error warning)'
    '(--handoff)--json[Print the Report as JSON]'
    '(--json)--handoff[Print only the Handoff]'
  )
  ;;
mcp) arguments+=('--no-wake[Do not wake Codex]') ;;
wait)
  arguments+=(
    '--timeout=[Give up after this long]:seconds: '
    '--for=[The harness whose agent is woken]:harness:(claude plugin)'
    '--json[Print JSON]'
  )
  ;;
export) arguments+=('1:envelope id: ') ;;
import) arguments+=('1:envelope:_files') ;;
compare)
  arguments+=(
    '1:earlier page:_files'
    '2:later page:_files'
    '*--target=[An element to find again]:selector: '
    '--viewport=[The size to draw at]:WxH: '
    '--json[Print JSON]'
  )
  ;;
status) arguments+=('--json[Print JSON]') ;;
models) arguments+=('--agree=[First agree to this origin]:origin: ' '--withdraw=[Withdraw from this origin]:origin: ') ;;
extension) arguments+=('--unpair[Revoke its credential]') ;;
salvage) arguments+=('--json[Print JSON]') ;;
serve) arguments+=('--port=[Use this port, or fail]:port: ') ;;
setup)
  arguments+=(
    '--global[For every project]'
    '*--harness=[Only this harness]:harness:(claude codex opencode pi cursor vscode gemini)'
    '--status[Show what is configured]'
    '--print-only[Show what would be written]'
    '--no-skill[Leave out the Skill]'
    '(--no-hooks)--hooks[Add the hooks and plugins that wake an agent]'
    '(--hooks)--no-hooks[Leave out the hooks and plugins]'
    '--remove[Take out what setup added]'
  )
  ;;
esac
_arguments $arguments
