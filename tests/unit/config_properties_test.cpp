#include "fuzz/target.hpp"
#include "random_config.hpp"
#include "setup/config/toml_parser.hpp"
#include "setup/config/toml_syntax.hpp"
#include "setup/harnesses/hooks.hpp"
#include "temporary_folder.hpp"

#include <nlohmann/json.hpp>

namespace vi::setup {
namespace {

const KeyPath k_ours{"s", "vi"};

std::string without_commas(std::string text) {
  std::erase(text, ',');
  return text;
}

/// The JSON library skips comments by itself, but not a comma after the last item.
std::string without_trailing_commas(std::string text) {
  auto comma = std::string::npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '/') {
      at = text[at + 1] == '/' ? text.find('\n', at) : text.find("*/", at + 2) + 1;
    } else if (text[at] == '"') {
      while (text.at(++at) != '"') {
        at += text[at] == '\\' ? 1 : 0;
      }
      comma = std::string::npos;
    } else if (text[at] > ' ') {
      if ((text[at] == '}' || text[at] == ']') && comma != std::string::npos) {
        text[comma] = ' ';
      }
      comma = text[at] == ',' ? at : std::string::npos;
    }
  }
  return text;
}

/// As the libraries read it, with no editor involved.
nlohmann::json values_in(const std::string& text, Syntax syntax) {
  if (syntax == Syntax::toml) {
    return nlohmann::json::parse(parse_toml(scan_toml(text)).dump());
  }
  const bool is_lenient = syntax == Syntax::jsonc;
  return nlohmann::json::parse(is_lenient ? without_trailing_commas(text) : text, nullptr, true,
                               is_lenient);
}

/// Whether `after` is `before` with one passage put in, and perhaps a comma.
bool has_one_insertion(const std::string& before, const std::string& after) {
  const auto shorter = without_commas(before);
  const auto longer = without_commas(after);
  const auto differs = std::mismatch(shorter.begin(), shorter.end(), longer.begin(), longer.end());
  return fuzz::is_subsequence(before, after) &&
         longer.ends_with(std::string(differs.first, shorter.end()));
}

/// Whether it is the other two parts, with only the entry's comma and blanks gone from between.
bool keeps_the_rest(const std::string& text, const RandomConfig& config) {
  auto head = without_commas(config.head);
  head.erase(head.find_last_not_of(" \t\r\n") + 1);
  auto tail = without_commas(config.tail);
  tail.erase(0, tail.find_first_not_of(" \t\r\n"));
  const auto left = without_commas(text);
  return fuzz::is_subsequence(text, config.head + config.tail) && left.starts_with(head) &&
         left.substr(head.size()).ends_with(tail);
}

ConfigFile open_text(const std::string& text, Syntax syntax) {
  const TemporaryFolder folder;
  return {folder.write("config", text), syntax};
}

void set_ours(ConfigFile& file, Syntax syntax, const json::Raw& entry) {
  auto expected = values_in(file.text(), syntax);
  expected["s"]["vi"] = nlohmann::json::parse(entry.text);
  file.set(k_ours, entry);
  const auto once = file.text();
  CAPTURE(once);
  REQUIRE(values_in(once, syntax).dump() == expected.dump());
  file.set(k_ours, entry);
  REQUIRE(file.text() == once);
}

TEST_CASE("adding our entry to any file only inserts, and removing it gives the file back",
          "[property][config]") {
  const auto syntax = GENERATE(Syntax::json, Syntax::jsonc, Syntax::toml);
  for_many_seeds(200, [&](Dice& dice) {
    const auto original = ConfigWriter(dice, syntax).servers(false).head;
    CAPTURE(original);
    auto file = open_text(original, syntax);
    set_ours(file, syntax, {R"({"command":"vi","args":["mcp"]})"});
    CAPTURE(file.text());
    REQUIRE(has_one_insertion(original, file.text()));
    file.remove(k_ours);
    REQUIRE(file.text() == original);
  });
}

TEST_CASE("updating or removing our entry, wherever it is, leaves every other byte",
          "[property][config]") {
  const auto syntax = GENERATE(Syntax::json, Syntax::jsonc, Syntax::toml);
  for_many_seeds(200, [&](Dice& dice) {
    const auto config = ConfigWriter(dice, syntax).servers(true);
    const auto original = config.head + config.ours + config.tail;
    CAPTURE(original);
    auto updated = open_text(original, syntax);
    set_ours(updated, syntax, {R"({"command":"new"})"});
    const auto renamed = updated.text();
    CAPTURE(renamed);
    REQUIRE(renamed.starts_with(config.head));
    REQUIRE(renamed.ends_with(config.tail));
    set_ours(updated, syntax, {R"({"command":"new","args":["mcp"]})"});
    CAPTURE(updated.text());
    REQUIRE(has_one_insertion(renamed, updated.text()));

    auto removed = open_text(original, syntax);
    removed.remove(k_ours);
    CAPTURE(removed.text());
    REQUIRE(keeps_the_rest(removed.text(), config));
    auto expected = values_in(original, syntax);
    expected["s"].erase("vi");
    REQUIRE(values_in(removed.text(), syntax).dump() == expected.dump());
  });
}

std::string settled(const fs::path& path, const std::string& program, bool remove) {
  Job job{.options = {.global = true, .remove = remove},
          .machine = {.program = program},
          .participants = {{.scope = {.hooks = path}, .role = Role::chosen}}};
  settle_hooks(job);
  REQUIRE(job.report.errors.empty());
  return util::read_file(path, 1 << 20);
}

void check_hooks(const std::string& original, const std::string& text, const std::string& program) {
  CAPTURE(text);
  REQUIRE(fuzz::is_subsequence(original, text));
  auto expected = values_in(original, Syntax::json);
  for (const auto* event : {"Stop", "PostToolUse", "UserPromptSubmit"}) {
    expected["hooks"][event].push_back(nlohmann::json::parse(
        R"({"hooks":[{"type":"command","command":")" + program + R"( hook"}]})"));
  }
  REQUIRE(values_in(text, Syntax::json).dump() == expected.dump());
}

TEST_CASE("our hooks come, change and go beside any of the person's", "[property][config]") {
  // Fewer, since each change is synced to the disk.
  for_many_seeds(40, [](Dice& dice) {
    const auto original = ConfigWriter(dice, Syntax::json).hooks();
    CAPTURE(original);
    const TemporaryFolder folder;
    const auto path = folder.write("settings.json", original);
    for (const auto* program : {"/old/visual-intent", "visual-intent"}) {
      const auto once = settled(path, program, false);
      check_hooks(original, once, program);
      REQUIRE(settled(path, program, false) == once);
    }
    REQUIRE(settled(path, "visual-intent", true) == original);
  });
}

} // namespace
} // namespace vi::setup
