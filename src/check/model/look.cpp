#include "check/model/look.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace vi::check {
namespace {

/// The signs that two findings are the same, surest first. Messages hold measurements, and
/// selectors hold positions, so an edit may change either.
enum class Likeness { whole, words, selector, repeat };

bool is_alike(const Finding& before, const Finding& now, Likeness likeness) {
  // A finding that belongs to no element is told apart by its message.
  const bool is_told_by_message = now.check == Code::script_error ||
                                  (now.check == Code::broken_asset && now.selector == "html");
  if (is_told_by_message) {
    return before.message == now.message;
  }
  switch (likeness) {
  case Likeness::whole:
    return before.selector == now.selector && before.words == now.words &&
           before.other_selector == now.other_selector;
  case Likeness::words:
    return !now.words.empty() && before.words == now.words;
  case Likeness::selector:
    return before.selector == now.selector ||
           (before.selector == now.other_selector && before.other_selector == now.selector);
  case Likeness::repeat:
    return before.repeats > now.repeats;
  }
  return false;
}

/// Pairs the findings of two looks.
class Pairing {
public:
  Pairing(const Look& before, const Observation& seen, const Request& request)
      : m_before(before.findings), m_seen(seen), m_earlier(seen.findings.size()),
        m_is_paired(m_before.size()) {
    for (const auto& viewport : viewports_of(request)) {
      m_viewports.insert(viewport.name);
    }
    m_has_new_doubt = std::ranges::any_of(seen.doubts, [&](const std::string& doubt) {
      return std::ranges::count(before.doubts, doubt) == 0;
    });
    for (const auto likeness :
         {Likeness::whole, Likeness::words, Likeness::selector, Likeness::repeat}) {
      for (std::size_t index = 0; index < m_earlier.size(); ++index) {
        pair(index, likeness);
      }
    }
  }

  /// The last look's finding that is paired with this look's at `index`, or null.
  const Finding* earlier(std::size_t index) const {
    return m_earlier[index];
  }

  std::vector<Finding> fixed() const {
    std::vector<Finding> gone;
    for (std::size_t index = 0; index < m_before.size(); ++index) {
      const auto& before = m_before[index];
      if (!m_is_paired[index] && before.severity != Severity::info && !may_be_hidden(before)) {
        gone.push_back(before);
      }
    }
    return gone;
  }

private:
  void pair(std::size_t index, Likeness likeness) {
    const auto& now = m_seen.findings[index];
    for (std::size_t at = 0; at < m_before.size() && m_earlier[index] == nullptr; ++at) {
      const auto& before = m_before[at];
      if (!m_is_paired[at] && before.check == now.check && share_a_view(before, now) &&
          is_alike(before, now, likeness)) {
        m_is_paired[at] = true;
        m_earlier[index] = &before;
      }
    }
  }

  bool share_a_view(const Finding& one, const Finding& other) const {
    if (!one.view.viewport || !other.view.viewport) {
      return one.view == other.view;
    }
    // A sweep's finding matches any viewport, since a sweep's views shift with every edit.
    if (!m_viewports.contains(*one.view.viewport) || !m_viewports.contains(*other.view.viewport)) {
      return true;
    }
    const auto is_at = [](const Finding& finding, const std::string& name) {
      return finding.view.viewport == name || std::ranges::count(finding.also_at, name) > 0;
    };
    return std::ranges::any_of(m_viewports, [&](const std::string& name) {
      return is_at(one, name) && is_at(other, name);
    });
  }

  /// Whether an earlier finding may be hidden rather than fixed: by a blank page, a count of
  /// repeats, or a doubt.
  bool may_be_hidden(const Finding& before) const {
    // Cards, slides and a sweep may be cut short, which only a doubt tells.
    if (m_has_new_doubt && !m_viewports.contains(before.view.viewport.value_or(""))) {
      return true;
    }
    const auto hides = [&](const Finding& now) {
      const bool counts_it = now.check == before.check && now.repeats > 0;
      return (now.check == Code::blank || counts_it) && share_a_view(before, now);
    };
    const auto names_it = [&](const std::string& doubt) {
      return doubt.find(before.selector) != std::string::npos;
    };
    return std::ranges::any_of(m_seen.findings, hides) ||
           std::ranges::any_of(m_seen.doubts, names_it);
  }

  const std::vector<Finding>& m_before;
  const Observation& m_seen;
  std::set<std::string> m_viewports;
  std::vector<const Finding*> m_earlier;
  std::vector<bool> m_is_paired;
  bool m_has_new_doubt = false;
};

std::vector<std::string> unmet_musts(const std::vector<GradedClaim>& claims) {
  std::set<std::string> unmet;
  for (const auto& claim : claims) {
    if (claim.importance == Importance::must && claim.status == Standing::violated) {
      unmet.insert(claim.text);
    }
  }
  return {unmet.begin(), unmet.end()};
}

std::ptrdiff_t count_errors(const std::vector<Finding>& findings) {
  return std::ranges::count(findings, Severity::error, &Finding::severity);
}

bool has_same_defects(const Look& before, const Observation& seen, const Pairing& pairing) {
  for (std::size_t index = 0; index < seen.findings.size(); ++index) {
    const auto& now = seen.findings[index];
    const auto* earlier = pairing.earlier(index);
    const bool is_as_before =
        earlier != nullptr && earlier->severity == now.severity && earlier->repeats == now.repeats;
    if (now.severity == Severity::error && !is_as_before) {
      return false;
    }
  }
  return count_errors(before.findings) == count_errors(seen.findings) &&
         before.unmet == unmet_musts(seen.claims);
}

} // namespace

std::string scope_of(const Request& request, Mode mode) {
  std::set<std::string> parts{std::string(json::name_of(mode))};
  for (const auto& viewport : viewports_of(request)) {
    parts.insert(fmt::format("{}:{}x{}", viewport.name, viewport.width, viewport.height));
  }
  for (const auto slide : request.slides) {
    parts.insert(fmt::format("slide {}", slide));
  }
  if (request.card_format) {
    parts.insert("format " + *request.card_format);
  }
  if (sweeps(request, mode)) {
    parts.insert("sweep");
  }
  if (request.color_scheme == ColorScheme::dark) {
    parts.insert("dark");
  }
  return json::encode(std::vector<std::string>(parts.begin(), parts.end()));
}

Progress progress_since(const LastLook& last, const Observation& seen, const Request& request) {
  const auto& before = last.look;
  const Pairing pairing(before, seen, request);
  Progress progress{.fixed = pairing.fixed()};
  for (std::size_t index = 0; index < seen.findings.size(); ++index) {
    if (seen.findings[index].severity != Severity::info) {
      auto& list = pairing.earlier(index) == nullptr ? progress.added : progress.remaining;
      list.push_back(static_cast<std::int64_t>(index));
    }
  }
  if (!before.revision.empty() && !seen.revision.empty()) {
    progress.edited = before.revision != seen.revision;
  }
  const bool had_defects = count_errors(before.findings) > 0 || !before.unmet.empty();
  if (had_defects && last.is_recent) {
    progress.stuck = has_same_defects(before, seen, pairing);
    progress.rounds = before.rounds + (progress.edited.value_or(!progress.stuck) ? 1 : 0);
  }
  return progress;
}

Look look_of(const Observation& seen, const std::optional<Progress>& progress) {
  return {seen.findings, unmet_musts(seen.claims), seen.revision, progress ? progress->rounds : 0,
          seen.doubts};
}

void describe(json::Object& object, Source& source) {
  object.field("file", source.file);
  object.field("line", source.line);
  object.field("column", source.column);
  object.field("confidence", source.confidence);
  object.field("usedAt", source.used_at);
}

void describe(json::Object& object, Finding& finding) {
  object.field("check", finding.check);
  object.field("severity", finding.severity);
  object.field("message", finding.message);
  object.field("selector", finding.selector);
  object.field("otherSelector", finding.other_selector);
  object.defaulted("words", finding.words);
  object.field("identity", finding.identity);
  object.nullable("source", finding.source);
  describe(object, finding.view);
  object.defaulted("alsoAt", finding.also_at);
  object.field("widths", finding.widths);
  object.defaulted("repeats", finding.repeats);
}

void describe(json::Object& object, Look& look) {
  object.field("findings", look.findings);
  object.field("unmet", look.unmet);
  object.field("revision", look.revision);
  object.field("rounds", look.rounds);
  object.defaulted("doubts", look.doubts);
}

void describe(json::Object& object, Progress& progress) {
  object.field("fixed", progress.fixed);
  object.field("new", progress.added);
  object.field("remaining", progress.remaining);
  object.nullable("edited", progress.edited);
  object.field("stuck", progress.stuck);
  object.field("rounds", progress.rounds);
}

} // namespace vi::check
