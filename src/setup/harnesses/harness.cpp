#include "setup/harnesses/harness.hpp"

#include "util/key_variables.hpp"
#include "util/system/platform.hpp"
#include "util/system/process.hpp"

namespace vi::setup {
namespace {

using Words = std::vector<std::string>;

// An hour, which outlasts the longest hold.
constexpr const char* k_timeout_seconds = "3600";
constexpr const char* k_timeout_milliseconds = "3600000";

/// The variables to pass on, since Codex gives a server little more than HOME, PATH and TMPDIR.
Words forwarded_variables() {
  return {"CODEX_HOME", "VISUAL_INTENT_DATA_DIR", "VISUAL_INTENT_PORT", "VISUAL_INTENT_NO_OPEN",
          "VISUAL_INTENT_WAIT_MS", "VISUAL_INTENT_CHROMIUM",
          // To open the person's browser.
          "BROWSER", "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS",
          "XDG_RUNTIME_DIR", "XDG_CURRENT_DESKTOP", "XDG_DATA_DIRS", "SSH_CONNECTION", "SSH_TTY",
          "WSL_DISTRO_NAME", "WSL_INTEROP",
          // For dictation and models.
          "ELEVENLABS_API_KEY", "ELEVEN_LABS_API_KEY", "OPENAI_API_KEY", "VISUAL_INTENT_STT_URL",
          "GEMINI_API_KEY", "ANTHROPIC_API_KEY", "VISUAL_INTENT_MODEL_URL", "VISUAL_INTENT_MODEL",
          "SSL_CERT_FILE", "SSL_CERT_DIR", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY",
          "no_proxy", "NO_PROXY",
          // To know what git ignores.
          "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"};
}

Field text(const std::string& name, const std::string& value) {
  return {name, {json::encode(value)}};
}

Field list(const std::string& name, const Words& values) {
  return {name, {json::encode(values)}};
}

Field open_list(const std::string& name, const Words& values) {
  return {name, {json::encode(values)}, true};
}

Field literal(const std::string& name, const char* value) {
  return {name, {value}};
}

std::vector<Field> command_and(const Machine& machine, const std::vector<Field>& others,
                               const Words& arguments = {"mcp"}) {
  std::vector<Field> fields{text("command", machine.program), list("args", arguments)};
  fields.insert(fields.end(), others.begin(), others.end());
  return fields;
}

ServerList servers_in(const fs::path& file, Syntax syntax, const std::string& container,
                      const std::vector<Field>& fields) {
  return {.files = {file}, .syntax = syntax, .containers = {KeyPath{container}}, .fields = fields};
}

std::optional<fs::path> folder_from(const char* variable) {
  const auto value = util::environment_variable(variable);
  return value ? std::optional(fs::absolute(*value)) : std::nullopt;
}

fs::path configuration_home(const Machine& machine) {
  return folder_from("XDG_CONFIG_HOME").value_or(machine.home / ".config");
}

/// A harness's folders of skills: its own, those of `others`, and the one that most share.
std::vector<fs::path> skills_in(const fs::path& own, const fs::path& base, const Words& others) {
  std::vector<fs::path> folders{own / "skills"};
  for (const auto& other : others) {
    folders.push_back(base / other / "skills");
  }
  folders.push_back(base / ".agents/skills");
  return folders;
}

Harness claude(const Machine& machine) {
  const auto chosen = folder_from("CLAUDE_CONFIG_DIR");
  const auto own = chosen.value_or(machine.home / ".claude");
  const auto local = machine.project / ".claude";
  const auto fields =
      command_and(machine, {text("type", "stdio"), literal("timeout", k_timeout_milliseconds),
                            literal("alwaysLoad", "true")});
  auto account = servers_in(chosen.value_or(machine.home) / ".claude.json", Syntax::json,
                            "mcpServers", fields);
  account.is_written_by_claude = true;
  const auto shared = servers_in(machine.project / ".mcp.json", Syntax::json, "mcpServers", fields);
  return {
      .id = "claude",
      .name = "Claude Code",
      .locations = {own, machine.home / ".claude.json"},
      .commands = {"claude"},
      .project = {.servers = {shared},
                  .skills = {local / "skills"},
                  .hooks = local / "settings.json",
                  .advice = "Claude Code asks you to approve the server on first use."},
      .global = {.servers = {account}, .skills = {own / "skills"}, .hooks = own / "settings.json"},
      .is_woken_by_hook = true};
}

Harness codex(const Machine& machine) {
  const auto own = folder_from("CODEX_HOME").value_or(machine.home / ".codex");
  const auto local = machine.project / ".codex";
  const auto fields = command_and(machine,
                                  {literal("tool_timeout_sec", k_timeout_seconds),
                                   open_list("env_vars", forwarded_variables()),
                                   open_list("omit_tools_from", {"code_mode", "deferred"})},
                                  machine.wakes_agents ? Words{"mcp"} : Words{"mcp", "--no-wake"});
  const auto scope = [&](const fs::path& folder, const fs::path& base, const char* advice) {
    return Scope{
        .servers = {servers_in(folder / "config.toml", Syntax::toml, "mcp_servers", fields)},
        .skills = skills_in(folder, base, {}),
        .hooks = folder / "hooks.json",
        .advice = advice};
  };
  return {.id = "codex",
          .name = "Codex",
          .locations = {own, local / "config.toml", "/etc/codex"},
          .commands = {"codex", own / "packages/standalone/releases/*/bin/codex"},
          .project =
              scope(local, machine.project, "Codex reads .codex only in a project that you trust."),
          .global = scope(own, machine.home, ""),
          .hooks_advice = "Codex runs a hook only once you trust it: review them with /hooks."};
}

Harness opencode(const Machine& machine) {
  const auto own = configuration_home(machine) / "opencode";
  const auto servers = [&](const fs::path& folder) {
    return ServerList{.files = {folder / "opencode.jsonc", folder / "opencode.json"},
                      .syntax = Syntax::jsonc,
                      .containers = {KeyPath{"mcp"}, KeyPath{"mcp", "servers"}},
                      .fields = {text("type", "local"), list("command", {machine.program, "mcp"}),
                                 literal("timeout", k_timeout_milliseconds),
                                 literal("codemode", "false")}};
  };
  return {
      .id = "opencode",
      .name = "opencode",
      .locations = {own, machine.project / "opencode.json", machine.project / "opencode.jsonc"},
      .commands = {"opencode", "opencode2"},
      .project = {.servers = {servers(machine.project)},
                  .skills = skills_in(machine.project / ".opencode", machine.project, {".claude"}),
                  .plugin = machine.project / ".opencode/plugins/visual-intent.js"},
      .global = {.servers = {servers(own)},
                 .skills = skills_in(own, machine.home, {".claude"}),
                 .plugin = own / "plugins/visual-intent.js"}};
}

Harness pi(const Machine& machine) {
  const auto chosen = folder_from("PI_CODING_AGENT_DIR");
  const auto own = chosen.value_or(machine.home / ".pi/agent");
  const auto local = machine.project / ".pi";
  const auto servers = [&](const fs::path& folder, const fs::path& adapter_file) {
    const auto native =
        command_and(machine, {literal("timeout", k_timeout_seconds), text("exposure", "direct")});
    auto adapter =
        servers_in(adapter_file, Syntax::json, "mcpServers",
                   command_and(machine, {literal("requestTimeoutMs", k_timeout_milliseconds),
                                         literal("directTools", "true")}));
    adapter.is_for_adapter = true;
    return std::vector{servers_in(folder / "mcp.json", Syntax::json, "mcpServers", native),
                       adapter};
  };
  return {.id = "pi",
          .name = "pi",
          .locations =
              chosen ? std::vector{own, local} : std::vector{own, machine.home / ".pi", local},
          .commands = {"pi"},
          .project = {.servers = servers(local, machine.project / ".mcp.json"),
                      .skills = skills_in(local, machine.project, {}),
                      .plugin = local / "extensions/visual-intent.js",
                      .advice = "pi reads .pi only in a project that you trust."},
          .global = {.servers = servers(own, machine.home / ".config/mcp/mcp.json"),
                     .skills = skills_in(own, machine.home, {}),
                     .plugin = own / "extensions/visual-intent.js"}};
}

Harness gemini(const Machine& machine) {
  // Gemini CLI withholds a variable that is named like a secret, unless the entry lists it.
  std::map<std::string, std::string> variables;
  for (const std::string name : util::k_secret_like_variables) {
    variables[name] = "$" + name;
  }
  const auto fields = command_and(machine, {literal("timeout", k_timeout_milliseconds),
                                            {"env", {json::encode(variables)}, true}});
  const auto home = folder_from("GEMINI_CLI_HOME").value_or(machine.home);
  const auto scope = [&](const fs::path& base, const char* advice) {
    return Scope{.servers = {servers_in(base / ".gemini/settings.json", Syntax::jsonc, "mcpServers",
                                        fields)},
                 .skills = skills_in(base / ".gemini", base, {}),
                 .advice = advice};
  };
  const char* advice = "Gemini CLI starts servers only in a folder that you trust.";
  return {.id = "gemini",
          .name = "Gemini CLI",
          .must_be_named = true,
          .locations = {home / ".gemini", machine.project / ".gemini"},
          .commands = {"gemini"},
          .project = scope(machine.project, advice),
          .global = scope(home, advice)};
}

Harness vscode(const Machine& machine) {
  const auto own = util::platform::is_macos()
                       ? machine.home / "Library/Application Support/Code/User"
                       : configuration_home(machine) / "Code/User";
  const auto local = machine.project / ".vscode";
  const auto fields = command_and(machine, {text("type", "stdio")});
  const auto scope = [&](const fs::path& folder, const fs::path& base, const char* skills) {
    return Scope{.servers = {servers_in(folder / "mcp.json", Syntax::jsonc, "servers", fields)},
                 .skills = skills_in(base / skills, base, {".claude"})};
  };
  return {.id = "vscode",
          .name = "VS Code",
          .must_be_named = true,
          .locations = {own, local},
          .commands = {"code"},
          .project = scope(local, machine.project, ".github"),
          .global = scope(own, machine.home, ".copilot")};
}

Harness cursor(const Machine& machine) {
  const auto fields = command_and(machine, {text("type", "stdio")});
  const auto scope = [&](const fs::path& base) {
    return Scope{
        .servers = {servers_in(base / ".cursor/mcp.json", Syntax::jsonc, "mcpServers", fields)},
        .skills = skills_in(base / ".cursor", base, {".claude", ".codex"})};
  };
  return {.id = "cursor",
          .name = "Cursor",
          .must_be_named = true,
          .locations = {machine.home / ".cursor", machine.project / ".cursor"},
          .commands = {"cursor", "cursor-agent"},
          .project = scope(machine.project),
          .global = scope(machine.home)};
}

} // namespace

std::vector<Harness> known_harnesses(const Machine& machine) {
  // A harness comes after those whose skills it reads.
  return {claude(machine), codex(machine),  opencode(machine), pi(machine),
          gemini(machine), vscode(machine), cursor(machine)};
}

} // namespace vi::setup
