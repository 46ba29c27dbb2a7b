#include "cli/check.hpp"
#include "cli/commands.hpp"
#include "cli/hook.hpp"
#include "cli/models.hpp"
#include "cli/setup.hpp"
#include "control/build.hpp"
#include "control/sandbox_notice.hpp"
#include "mcp/server.hpp"
#include "util/system/process.hpp"
#include "util/text.hpp"

#include <CLI/CLI.hpp>

#include "cli/wait.hpp"
#include <csignal>

namespace vi::cli {
namespace {

constexpr int k_fail_on_reached = 1;
constexpr int k_no_news = 1;
constexpr int k_trial_failed = 1;
constexpr int k_could_not = 2;
constexpr double k_longest_wait_seconds = 1e9;

constexpr const char* k_footer = R"(Environment:
  VISUAL_INTENT_DATA_DIR   Where everything is kept (~/.visual-intent-layer/data)
  VISUAL_INTENT_PORT       The service's port (3742; 0 takes any free port)
  VISUAL_INTENT_NO_OPEN    1 opens no browser
  VISUAL_INTENT_WAIT_MS    How long open_visual_review holds
  VISUAL_INTENT_CHROMIUM   The headless browser's executable
  VISUAL_INTENT_STT_URL    A speech server of your own, for dictation
  ELEVENLABS_API_KEY       For dictation with ElevenLabs; so is ELEVEN_LABS_API_KEY
  OPENAI_API_KEY           For dictation or a model with OpenAI
  GEMINI_API_KEY           For a model with Gemini
  ANTHROPIC_API_KEY        For a model with Anthropic
  VISUAL_INTENT_MODEL_URL  The /v1 base of a model server of your own
  VISUAL_INTENT_MODEL      The model's name there
The service keeps these from whoever started it. After changing one, run `stop`.)";

constexpr const char* k_file_help = "An HTML page, a Markdown file, an SVG drawing or an image";

/// What the parser fills in.
struct Flags {
  OpenFlags open;
  ServeFlags serve;
  CompareFlags compare;
  CheckFlags check;
  ModelFlags models;
  WaitFlags wait;
  mcp::Options mcp;
  setup::Options setup;
  bool json = false;
  bool unpair = false;
  std::string operand;
};

void add_review_commands(CLI::App& app, Flags& flags) {
  auto* command =
      app.add_subcommand("open", "Open a review of a page or an app, and print its URL");
  command->add_option("--file,--html", flags.open.file, k_file_help)->type_name("FILE");
  command->add_option("--app", flags.open.app, "An app that is running on this machine")
      ->type_name("URL");
  command
      ->add_option("--root", flags.open.root,
                   "The folder that a page may load files from (its own), or that holds an app's "
                   "source (the project)")
      ->type_name("DIR");
  command
      ->add_option("--allow-origin", flags.open.allow_origins,
                   "Let the project's saved pages load from this remote origin (repeatable)")
      ->type_name("ORIGIN")
      ->allow_extra_args(false);
  command->add_flag("--no-open", flags.open.no_open, "Only print the URL");
  command->callback([&] { open(flags.open); });

  command = app.add_subcommand("extension", "Write the browser extension, and print its folder");
  command->add_flag("--unpair", flags.unpair, "Revoke its credential instead");
  command->callback([&] { flags.unpair ? unpair_extension() : write_extension(); });

  command = app.add_subcommand("mcp", "Serve a coding agent over standard input and output");
  command->add_flag("--no-wake", flags.mcp.no_wake, "Do not wake Codex when the person sends");
  command->callback([&] { mcp::serve_stdio(flags.mcp); });

  app.add_subcommand("hook", "Remind an agent to check in; setup registers it")->callback(hook);

  command = app.add_subcommand("export", "Print an envelope");
  command->add_option("ENVELOPE_ID", flags.operand)->required();
  command->callback([&] { export_envelope(flags.operand); });

  command = app.add_subcommand("import", "Store an envelope for export; it is never delivered");
  command->add_option("FILE", flags.operand, "An envelope of version 0.2 or 0.1")->required();
  command->callback([&] { import_envelope(flags.operand); });
}

void add_wait_command(CLI::App& app, WaitFlags& flags, int& exit_code) {
  auto* command = app.add_subcommand("wait", "Wait until this project has news for an agent");
  command->add_option("--timeout", flags.timeout_seconds, "Exit with 1 after this long")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.0, k_longest_wait_seconds).description(""));
  command
      ->add_option("--for", flags.harness,
                   "Wake the agent of claude or a plugin; setup registers it")
      ->type_name("HARNESS")
      ->check(CLI::IsMember({"claude", "plugin"}).description(""));
  command->add_flag("--json", flags.json, "Print JSON");
  command->callback([&] { exit_code = wait(flags) ? 0 : k_no_news; });
}

void add_compare_command(CLI::App& app, Flags& flags) {
  auto* command =
      app.add_subcommand("compare", "Say what changed between two pages, and where targets went");
  command->add_option("BEFORE", flags.compare.before, "The earlier file")->required();
  command->add_option("AFTER", flags.compare.after, "The later file")->required();
  command
      ->add_option("--target", flags.compare.targets,
                   "An element of BEFORE to find again in AFTER (repeatable)")
      ->type_name("SELECTOR")
      ->allow_extra_args(false);
  command->add_option("--viewport", flags.compare.viewport, "The size to draw at (1280x800)")
      ->type_name("WxH");
  command->add_flag("--json", flags.json, "Print JSON");
  command->callback([&] {
    compare(flags.compare, flags.json ? Output::json : Output::text);
    remark_if(control::sandbox_notice());
  });
}

void add_check_command(CLI::App& app, CheckFlags& flags, int& exit_code) {
  auto* command = app.add_subcommand("check", "Render a page or an app, and say what is wrong");
  const auto option = [&](const char* name, auto& value, const char* type, const char* help) {
    return command->add_option(name, value, help)->type_name(type)->allow_extra_args(false);
  };
  option("--file,--html", flags.file, "FILE", k_file_help);
  option("--app", flags.app, "URL", "An app that is running on this machine");
  option("--root", flags.root, "DIR", "As for open");
  option("--allow-origin", flags.allow_origins, "ORIGIN",
         "Let the page load from this remote origin, for this check only (repeatable)");
  option("--viewport", flags.viewports, "NAME:WxH",
         "Instead of desktop:1440x900 and mobile:390x844 (up to 4)");
  auto* sweep = command->add_flag("--sweep", flags.sweep,
                                  "Try the widths from 320 to 1440 px even with --viewport");
  command->add_flag("--no-sweep", flags.no_sweep, "Try only the viewports' widths")
      ->excludes(sweep);
  option("--color-scheme", flags.color_scheme, "SCHEME", "The scheme that the page is told to use")
      ->check(CLI::IsMember({"light", "dark"}));
  option("--mode", flags.mode, "MODE", "What it is, if not what its markup says")
      ->check(CLI::IsMember({"page", "cards", "deck"}));
  option("--card-format", flags.card_format, "ID", "The cards' format, such as og-image or a4");
  option("--slides", flags.slides, "1,3", "Only these slides of a deck");
  option("--max-images", flags.max_images, "N", "How many pictures to write, from 0 to 6 (3)");
  option("--screenshots", flags.screenshots, "DIR", "Write pictures there; otherwise take none");
  option("--brief", flags.brief, "TEXT", "What it should be; it becomes an open question");
  option("--expect", flags.expect, "CLAIM",
         "Such as 'must: shows \"Sign up\"'; also should: and nice: (up to 12)");
  auto* judge = command->add_flag("--judge", flags.judge,
                                  "Add a model's opinions on the brief and on uncertain claims");
  option("--agree", flags.agreed_origins, "ORIGIN",
         "Let the judge's pictures go to this origin, for this check only")
      ->needs(judge);
  option("--fail-on", flags.fail_on, "LEVEL", "Exit with 1 if anything is that severe")
      ->check(CLI::IsMember({"error", "warning"}));
  auto* json = command->add_flag("--json", flags.json, "Print the Report as JSON");
  command->add_flag("--handoff", flags.handoff, "Print only the Handoff, as JSON")->excludes(json);
  command->callback([&] {
    exit_code = check_artifact(flags) ? k_fail_on_reached : 0;
    remark_if(control::first_sandbox_notice(control::DataDirectory::from_environment()));
  });
}

void add_models_command(CLI::App& app, ModelFlags& flags, int& exit_code) {
  auto* command = app.add_subcommand("models", "Try the models and speech engines that are set up");
  auto* agree =
      command->add_option("--agree", flags.agree, "First agree to what is set up at this origin")
          ->type_name("ORIGIN");
  command->add_option("--withdraw", flags.withdraw, "Withdraw that agreement, and try nothing")
      ->type_name("ORIGIN")
      ->excludes(agree);
  command->callback([&] { exit_code = models(flags) ? 0 : k_trial_failed; });
}

void add_setup_command(CLI::App& app, setup::Options& options) {
  auto* command = app.add_subcommand("setup", "Connect the coding agents on this machine");
  command->add_flag("--global", options.global, "For every project, rather than this folder");
  command
      ->add_option("--harness", options.harnesses,
                   "Only claude, codex, opencode, pi, gemini, vscode or cursor (repeatable)")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command->add_flag("--status", options.status, "Show what is set up, and write nothing");
  command->add_flag("--print-only", options.print_only,
                    "Show what would change, and write nothing");
  command->add_flag("--no-skill", options.no_skill, "Leave the Skill alone");
  command->add_flag_callback(
      "--hooks", [&] { options.hooks = true; },
      "Add the hooks and plugins that wake an agent (the default)");
  command->add_flag_callback(
      "--no-hooks", [&] { options.hooks = false; }, "Leave those out");
  command->add_flag("--remove", options.remove, "Take out the entries, the Skill and the hooks");
  command->callback([&] { cli::set_up(options); });
}

void add_service_commands(CLI::App& app, Flags& flags) {
  auto* command = app.add_subcommand("status", "Show the service, the sessions and the data");
  command->add_flag("--json", flags.json, "Print JSON");
  command->callback([&] { status(flags.json ? Output::json : Output::text); });

  command = app.add_subcommand("serve", "Run the service in the foreground");
  command->add_option("--port", flags.serve.port, "Use this port, or fail (0 takes any free port)")
      ->type_name("N")
      ->check(CLI::Range(0, control::k_max_port).description(""));
  // A client starts the service with this option. An empty group hides it from the help.
  command->add_option("--on-demand", flags.serve.idle_exit_ms)->group("");
  command->callback([&] { serve(flags.serve); });

  app.add_subcommand("stop", "Stop the service; every Annotation is kept")->callback(stop);

  command = app.add_subcommand("salvage", "Print the notes that can be read in a damaged store");
  command->add_flag("--json", flags.json, "Print JSON");
  command->callback([&] { salvage(flags.json ? Output::json : Output::text); });
}

int run(int argc, char** argv) {
  CLI::App app("Point at a live page, write a note, and send it to your coding agent.",
               "visual-intent");
  app.set_version_flag("--version", "visual-intent " + control::own_build().version);
  app.require_subcommand(0, 1);
  Flags flags;
  int exit_code = 0;
  add_review_commands(app, flags);
  add_wait_command(app, flags.wait, exit_code);
  add_check_command(app, flags.check, exit_code);
  add_compare_command(app, flags);
  add_models_command(app, flags.models, exit_code);
  add_setup_command(app, flags.setup);
  add_service_commands(app, flags);
  app.footer(k_footer);
  // The message is made safe, since it repeats the argument, which may be any file's name.
  app.failure_message([](const CLI::App* /*command*/, const CLI::Error& error) {
    return util::one_line(error.what()) + "\nRun with --help for more information.\n";
  });

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : k_could_not;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return k_could_not;
  }
  return exit_code;
}

} // namespace
} // namespace vi::cli

int main(int argc, char** argv) {
  try {
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    vi::util::own_executable();
    return vi::cli::run(argc, argv);
  } catch (const std::exception& error) {
    vi::cli::remark(error.what());
    return vi::cli::k_could_not;
  }
}
