#include "check/gathering.hpp"

#include <algorithm>
#include <numeric>

namespace vi::check {
namespace {

bool has_same_subject(const Finding& one, const Finding& other) {
  return one.check == other.check && one.selector == other.selector;
}

bool is_in_range_of(const Finding& swept, const Finding& finding) {
  return swept.widths && finding.widths && swept.widths->front() <= finding.widths->front() &&
         finding.widths->back() <= swept.widths->back();
}

bool is_alike_elsewhere(const Finding& one, const Finding& other) {
  return one.view.viewport && one.view != other.view && one.severity == other.severity &&
         one.message == other.message && one.other_selector == other.other_selector;
}

class Gatherer {
public:
  /// A sweep comes before the rest.
  void add(Seen seen) {
    std::vector<std::int64_t> indexes;
    for (auto& sighting : seen.sightings) {
      indexes.push_back(static_cast<std::int64_t>(add(std::move(sighting.finding), seen.kind)));
    }
    for (auto& shot : seen.shots) {
      std::erase_if(shot.marks, [&](const Mark& mark) {
        return mark.subject < 0 || mark.subject >= std::ssize(indexes);
      });
      renumber(shot, indexes);
      m_gathered.shots.push_back(std::move(shot));
    }
    for (auto& doubt : seen.doubts) {
      if (std::ranges::find(m_gathered.doubts, doubt) == m_gathered.doubts.end()) {
        m_gathered.doubts.push_back(std::move(doubt));
      }
    }
    std::ranges::move(seen.answers, std::back_inserter(m_gathered.answers));
  }

  Gathered ranked() && {
    auto& findings = m_gathered.findings;
    std::vector<std::size_t> order(findings.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t at) {
      return std::pair(findings[at].severity, findings[at].check);
    });
    std::vector<Finding> sorted;
    std::vector<std::int64_t> indexes(order.size());
    for (const auto at : order) {
      indexes[at] = std::ssize(sorted);
      sorted.push_back(std::move(findings[at]));
    }
    findings = std::move(sorted);
    for (auto& shot : m_gathered.shots) {
      renumber(shot, indexes);
    }
    return std::move(m_gathered);
  }

private:
  static void renumber(Shot& shot, const std::vector<std::int64_t>& indexes) {
    for (auto& mark : shot.marks) {
      mark.subject = indexes[static_cast<std::size_t>(mark.subject)];
    }
  }

  std::size_t add(Finding finding, TaskKind kind) {
    auto& findings = m_gathered.findings;
    for (std::size_t at = 0; kind == TaskKind::viewport && at < findings.size(); ++at) {
      auto& known = findings[at];
      const bool is_known =
          has_same_subject(known, finding) &&
          (at < m_swept ? is_in_range_of(known, finding) : is_alike_elsewhere(known, finding));
      if (is_known) {
        known.severity = std::min(known.severity, finding.severity);
        note_viewport(known, finding.view.viewport.value_or(""));
        return at;
      }
    }
    findings.push_back(std::move(finding));
    m_swept += kind == TaskKind::sweep ? 1 : 0;
    return findings.size() - 1;
  }

  static void note_viewport(Finding& finding, const std::string& name) {
    if (name != finding.view.viewport &&
        std::ranges::find(finding.also_at, name) == finding.also_at.end()) {
      finding.also_at.push_back(name);
    }
  }

  Gathered m_gathered;
  /// How many of the first findings are a sweep's.
  std::size_t m_swept = 0;
};

} // namespace

Gathered gather(std::vector<Seen> seen) {
  std::ranges::stable_sort(seen, {}, [](const Seen& one) { return one.kind != TaskKind::sweep; });
  Gatherer gatherer;
  for (auto& one : seen) {
    gatherer.add(std::move(one));
  }
  return std::move(gatherer).ranked();
}

} // namespace vi::check
