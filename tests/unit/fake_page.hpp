#pragma once

// An artifact and a browser with no files, sockets or processes. A page is the markup that
// MarkupOutline reads, a selector is an `@name` in it, and `$clock` differs on each load.

#include "artifact/common/artifact.hpp"
#include "browser/reading/inspector.hpp"
#include "markup_outline.hpp"
#include "stored_review.hpp"

#include <fmt/core.h>

namespace vi {

class FakePage : public artifact::Artifact, private artifact::Watcher {
public:
  FakePage(store::Storage& storage, const std::string& session_id, std::string markup)
      : Artifact({.storage = &storage}, {.id = session_id}), m_markup(std::move(markup)) {}

  void edit(const std::string& old_text, const std::string& new_text) {
    const std::lock_guard lock(m_mutex);
    m_markup.replace(m_markup.find(old_text), old_text.size(), new_text);
  }

  artifact::Watcher& watcher() override {
    return *this;
  }
  bool is_live() const override {
    return false;
  }
  artifact::Archive archive_now(const std::string&, const std::set<std::string>&) override {
    const std::lock_guard lock(m_mutex);
    auto archive = keep_archive({.revision = revision_of_text(m_markup)});
    m_archived[archive.id] = m_markup;
    return archive;
  }
  std::optional<std::string> archive_at(const std::string& revision, const std::string& route,
                                        const std::set<std::string>& paths) override {
    const auto archive = archive_now(route, paths);
    return archive.revision == revision ? std::optional(archive.id) : std::nullopt;
  }
  /// The "origin" is the markup itself, for FakeBrowser to read.
  browser::TabSettings tab_for_load(const std::string& archive) override {
    const std::lock_guard lock(m_mutex);
    return {.own_origin = m_archived.at(archive)};
  }
  browser::TabSettings tab_for_still(const std::string& archive) override {
    return tab_for_load(archive);
  }
  artifact::StampCheck stamp_check(const std::string&) override {
    return {};
  }
  void serve(net::Listener) override {}
  void stop_serving() override {}
  artifact::Visit visit(const std::string&, int) override {
    return {};
  }
  std::vector<std::string> remarks(const control::OpenRequest&, bool) override {
    return {};
  }
  void complete_view(protocol::SessionView&, const artifact::PageState&) override {}
  bool lacks_copy(const std::string&, const std::string&) override {
    return false;
  }
  std::vector<fs::path> source_files(const std::vector<std::string>&) override {
    return {};
  }
  void place_styles(std::vector<annotation::StyleRule>&) override {}

private:
  artifact::PageState state() const override {
    const std::lock_guard lock(m_mutex);
    return {revision_of_text(m_markup), revision_of_text(m_markup)};
  }
  void poll() override {}
  artifact::PageState refresh() override {
    return state();
  }

  mutable std::mutex m_mutex;
  std::string m_markup;
  std::map<std::string, std::string> m_archived;
};

/// In the format that `resolution::read_outline` reads.
inline std::string text_of_outline(const resolution::Outline& outline) {
  std::string strings;
  int count = 0;
  const auto number_of = [&](std::string_view text) {
    strings += "\n" + std::string(text);
    return " " + std::to_string(count++);
  };
  auto numbers = fmt::format("1 1 {} {}", outline.styles.size(), outline.size());
  numbers += number_of("color");
  for (const auto& row : outline.styles) {
    numbers += number_of(row.front());
  }
  for (const auto& node : outline.nodes) {
    numbers += fmt::format(" {} {} 4", node.parent + 1, node.child_number);
    for (const auto text : {node.tag, node.text, node.tail}) {
      numbers += number_of(text);
    }
    numbers += fmt::format(" 0 0 160 160 {} 0 {}", node.style, node.attributes.size());
    for (const auto& attribute : node.attributes) {
      numbers += number_of(attribute.name);
      numbers += number_of(attribute.value);
    }
  }
  return numbers + strings;
}

using FakeStill = std::map<std::string, std::string>;

class FakeInspector : public browser::Inspector {
public:
  using Anchor = resolution::Anchor;

  explicit FakeInspector(std::string markup)
      : m_markup(std::move(markup)), m_page(m_markup), m_outline(text_of_outline(m_page.outline)) {}

  const std::string& outline() override {
    return m_outline;
  }
  std::string survey() override {
    return R"({"title":"","hasScripts":true,"pasts":[],"handledStyles":[]})";
  }
  std::string still() override {
    return json::encode(FakeStill{{"page", m_markup}});
  }
  std::optional<Anchor> find(const annotation::PointedTarget& pointed) override {
    return find(pointed.target.rendered_grounding.selectors.value().front());
  }
  Anchor find(const std::string& selector) override {
    return {.node = m_page[selector]};
  }
  annotation::PointedTarget describe(const Anchor& anchor) override {
    annotation::PointedTarget pointed{.target = {.target_id = util::random_id("tgt")}};
    for (const auto& [name, node] : m_page.names) {
      if (node == anchor.node) {
        pointed.target.rendered_grounding.selectors = {{name}};
      }
    }
    return pointed;
  }
  std::optional<std::string> picture(const Anchor& anchor, Marking,
                                     std::optional<resolution::State>) override {
    return "A picture of " + std::string(m_page.outline[anchor.element()].text);
  }
  std::optional<std::string> adjusted_picture(const Anchor&,
                                              const std::vector<annotation::Adjustment>&) override {
    return "A picture of the wanted look";
  }
  /// An element whose text is `$crash` is what a script that throws leaves behind.
  std::vector<evidence::Breakage> breakages() override {
    if (m_markup.find("$crash") == std::string::npos) {
      return {};
    }
    return {{evidence::Breakage::Kind::error, "total is not defined"}};
  }
  bool can_show(const Anchor&) override {
    return true;
  }
  std::optional<evidence::Capture> capture(const Anchor&) override {
    return evidence::Capture{.png = "the same pixels"};
  }
  browser::AppArrival arrival() override {
    return {};
  }
  Settings change_settings(const Settings&, const std::optional<Settings>&) override {
    return {};
  }
  std::vector<std::string> resources() override {
    return {};
  }
  std::vector<evidence::Gap> gaps(const Anchor&) override {
    return {};
  }
  std::vector<evidence::StateStyle> state_styles(const Anchor&) override {
    return {};
  }
  std::vector<annotation::StyleRule> styles(const Anchor&, browser::KnownStyles&) override {
    return {};
  }

private:
  std::string m_markup;
  MarkupOutline m_page;
  std::string m_outline;
};

class FakeBrowser : public browser::Inspectors {
public:
  /// Called with the markup of each page that is about to load. It may throw, or wait.
  std::function<void(const std::string&)> before_load = [](const std::string&) {
  };

  std::unique_ptr<browser::Inspector> load(const browser::TabSettings& settings, const std::string&,
                                           const browser::Load&) override {
    auto markup = settings.own_origin;
    before_load(markup);
    if (const auto at = markup.find("$clock"); at != std::string::npos) {
      markup.replace(at, 6, fmt::format("9:{}", m_seconds++));
    }
    return std::make_unique<FakeInspector>(markup);
  }

  std::unique_ptr<browser::Inspector> draw(const browser::TabSettings&, const std::string&,
                                           std::string_view still) override {
    return std::make_unique<FakeInspector>(json::decode<FakeStill>(still, "The still").at("page"));
  }

private:
  std::atomic<int> m_seconds = 10;
};

} // namespace vi
