#include "check/model/arguments.hpp"

#include "check/model/card_formats.hpp"
#include "check/model/claims.hpp"
#include "util/failure.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace vi::check {
namespace {

constexpr std::size_t k_most_viewports = 4;
constexpr std::int64_t k_least_side = 16;
constexpr std::int64_t k_greatest_side = 8192;
constexpr std::size_t k_max_name_characters = 40;
constexpr std::int64_t k_most_images = 6;
constexpr std::size_t k_most_claims = 12;
constexpr std::size_t k_max_claim_characters = 1'000;
constexpr std::size_t k_max_brief_characters = 20'000;

struct Name {
  std::string_view field;
  std::string_view flag;

  std::string in(Spelling spelling) const {
    return spelling == Spelling::flags ? std::string(flag) : fmt::format("`{}`", field);
  }
};

constexpr Name k_viewports{"viewports", "--viewport"};
constexpr Name k_sweep{"sweep", "--sweep"};
constexpr Name k_mode{"mode", "--mode"};
constexpr Name k_card_format{"cardFormat", "--card-format"};
constexpr Name k_slides{"slides", "--slides"};
constexpr Name k_max_images{"maxImages", "--max-images"};
constexpr Name k_brief{"brief", "--brief"};
constexpr Name k_expect{"expect", "--expect"};

void require(bool holds, const std::string& name, const std::string& complaint) {
  if (!holds) {
    throw util::invalid(fmt::format("{} {}.", name, complaint));
  }
}

void validate_viewports(const std::vector<Viewport>& viewports, const std::string& name) {
  require(
      viewports.size() <= k_most_viewports, name,
      fmt::format("gives {} viewports, and the limit is {}", viewports.size(), k_most_viewports));
  const auto fits = [](std::int64_t side) {
    return side >= k_least_side && side <= k_greatest_side;
  };
  std::set<std::string> seen;
  for (const auto& viewport : viewports) {
    const auto quoted = util::quote(viewport.name);
    require(!viewport.name.empty() && util::one_line(viewport.name) == viewport.name &&
                util::count_characters(viewport.name) <= k_max_name_characters,
            name,
            fmt::format("has the name {}, and a name must be 1 to {} characters on one line",
                        quoted, k_max_name_characters));
    require(fits(viewport.width) && fits(viewport.height), name,
            fmt::format("makes {} {}x{}, and each side must be from {} to {} pixels", quoted,
                        viewport.width, viewport.height, k_least_side, k_greatest_side));
    require(seen.insert(viewport.name).second, name,
            fmt::format("has the name {} twice, and each viewport needs its own", quoted));
  }
}

/// Refuses arguments that belong to different modes.
void validate_mode(const Request& request, Spelling spelling) {
  struct Need {
    bool is_given = false;
    Name name;
    Mode mode = Mode::page;
  };
  const std::array needs{Need{request.sweep == true, k_sweep, Mode::page},
                         Need{!request.viewports.empty(), k_viewports, Mode::page},
                         Need{request.card_format.has_value(), k_card_format, Mode::cards},
                         Need{!request.slides.empty(), k_slides, Mode::deck}};
  constexpr std::array subjects{"a page", "cards", "a deck"};
  auto mode = request.mode;
  auto settled_by = mode ? fmt::format("{} {}", k_mode.in(spelling), json::name_of(*mode)) : "";
  for (const auto& need : needs) {
    if (!need.is_given) {
      continue;
    }
    if (!mode) {
      mode = need.mode;
      settled_by = need.name.in(spelling);
    }
    require(mode == need.mode, need.name.in(spelling),
            fmt::format("is only for {}, so it cannot go with {}",
                        subjects.at(static_cast<std::size_t>(need.mode)), settled_by));
  }
}

void validate_intent(const Request& request, Spelling spelling) {
  require(util::count_characters(request.brief.value_or("")) <= k_max_brief_characters,
          k_brief.in(spelling),
          fmt::format("is longer than the limit of {} characters", k_max_brief_characters));
  require(
      request.expect.size() <= k_most_claims, k_expect.in(spelling),
      fmt::format("gives {} claims, and the limit is {}", request.expect.size(), k_most_claims));
  for (const auto& claim : request.expect) {
    require(
        util::count_characters(claim) <= k_max_claim_characters, k_expect.in(spelling),
        fmt::format("has a claim longer than the limit of {} characters", k_max_claim_characters));
  }
  sought_by(request.expect);
}

/// Takes blank text as absent, since models that must fill every field give "" for unused ones.
void read_text(json::Object& object, std::string_view key, std::optional<std::string>& text) {
  object.field(key, text);
  if (text && util::trim(*text).empty()) {
    text.reset();
  }
}

/// Also accepts a single item, since models often give a list's only item by itself.
std::vector<json::Raw> read_list(json::Object& object, std::string_view key) {
  std::optional<json::Raw> given;
  object.field(key, given);
  if (!given || given->text == "\"\"") {
    return {};
  }
  return given->text.starts_with('[') ? json::decode<std::vector<json::Raw>>(given->text, key)
                                      : std::vector{*given};
}

std::optional<std::string> as_text(const json::Raw& item) {
  return item.text.starts_with('"') ? std::optional(json::decode<std::string>(item.text, "Text"))
                                    : std::nullopt;
}

void read_lists(json::Object& object, Request& request) {
  for (const auto& item : read_list(object, "viewports")) {
    request.viewports.push_back(item.is_object()
                                    ? json::decode<Viewport>(item.text, "One of `viewports`")
                                    : parse_viewport(as_text(item).value_or(item.text)));
  }
  for (const auto& item : read_list(object, "slides")) {
    const auto slides = parse_slides(as_text(item).value_or(item.text));
    request.slides.insert(request.slides.end(), slides.begin(), slides.end());
  }
  for (const auto& item : read_list(object, "expect")) {
    request.expect.push_back(json::decode<std::string>(item.text, "Each claim in `expect`"));
  }
}

} // namespace

Viewport parse_viewport(std::string_view text) {
  for (const auto& preset : viewports_of({})) {
    if (preset.name == text) {
      return preset;
    }
  }
  const auto colon = text.rfind(':');
  const bool is_named = colon != std::string_view::npos;
  const auto size = util::to_lower(util::trim(is_named ? text.substr(colon + 1) : text));
  const auto sides = util::split(size, 'x');
  const auto width = util::parse_integer(sides.front());
  const auto height = util::parse_integer(sides.back());
  if (sides.size() != 2 || !width || !height) {
    throw util::invalid(fmt::format("The viewport {} must be NAME:WxH, such as tablet:768x1024.",
                                    util::quote(text)));
  }
  return {is_named ? std::string(util::trim(text.substr(0, colon))) : size, *width, *height};
}

std::vector<std::int64_t> parse_slides(std::string_view text) {
  std::vector<std::int64_t> slides;
  for (const auto part : util::split(text, ',')) {
    const auto number = util::parse_integer(util::trim(part));
    if (!number || *number < 1) {
      throw util::invalid(
          fmt::format("The slides {} must be numbers from 1, such as 1,3.", util::quote(text)));
    }
    slides.push_back(*number);
  }
  return slides;
}

void validate(const Request& request, Spelling spelling) {
  validate_viewports(request.viewports, k_viewports.in(spelling));
  validate_mode(request, spelling);
  if (request.card_format) {
    require_card_format(*request.card_format);
  }
  require(request.max_images >= 0 && request.max_images <= k_most_images, k_max_images.in(spelling),
          fmt::format("must be from 0 to {}", k_most_images));
  validate_intent(request, spelling);
}

void describe(json::Object& object, Arguments& arguments) {
  auto& request = arguments.request;
  read_text(object, "path", arguments.path);
  read_text(object, "url", arguments.url);
  read_text(object, "sourceRoot", arguments.source_root);
  read_text(object, "artifact_id", arguments.artifact_id);
  if (object.reading()) {
    read_lists(object, request);
  } else {
    object.field("viewports", request.viewports);
    object.field("slides", request.slides);
    object.field("expect", request.expect);
  }
  object.field("sweep", request.sweep);
  object.defaulted("colorScheme", request.color_scheme);
  object.field("mode", request.mode);
  read_text(object, "cardFormat", request.card_format);
  read_text(object, "brief", request.brief);
  object.defaulted("judge", request.judge);
  object.defaulted("handoff", arguments.handoff);
  object.defaulted("maxImages", request.max_images);
  object.defaulted("format", arguments.format);
  // `agentId` is accepted and ignored: every other tool takes it, so models pass it here too.
  std::optional<std::string> agent_id;
  object.field("agentId", agent_id);
  object.close();
  if (!object.reading()) {
    return;
  }

  object.require(!arguments.path || !arguments.url, "url", "cannot be given together with `path`");
  object.require(!arguments.artifact_id || !(arguments.path || arguments.url), "artifact_id",
                 "cannot be given together with `path` or `url`");
  object.require(arguments.path || arguments.url || arguments.artifact_id, "path",
                 "is missing; give the file to check, or the `url` of a running app");
  if (arguments.url && arguments.url->starts_with("file:")) {
    arguments.path = std::exchange(arguments.url, std::nullopt);
  }
  validate(request, Spelling::fields);
}

} // namespace vi::check
