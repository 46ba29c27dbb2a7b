#include "check/model/report_text.hpp"

#include "check/model/handoff.hpp"
#include "util/lists.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace vi::check {
namespace {

using Lines = std::vector<std::string>;

/// The budget for content. The rest of 20 KB is for headings and counts of what is left out.
constexpr std::size_t k_budget_bytes = 17'500;
constexpr std::size_t k_max_line_bytes = 900;
constexpr std::size_t k_max_claim_bytes = 200;
constexpr std::size_t k_most_fixed_bytes = 1'500;
constexpr std::size_t k_most_opinion_bytes = 2500;
constexpr std::size_t k_unlimited = std::numeric_limits<std::size_t>::max() / 2;

constexpr std::string_view k_how_to_get_all = "`format: \"json\"` gives them all.";

/// Indexed by Verdict.
constexpr std::array k_next_steps{
    "Next: done, if the pictures look as you meant; nothing here judges taste.",
    "Next: review. Judge each warning, unmet should and open question from the pictures, then fix "
    "it or tell the person.",
    "Next: revise. Fix the errors and unmet musts, then check again: two rounds at most."};

/// The terminal's codes, by Severity and by Verdict.
constexpr std::array k_severity_colours{"31", "33", "36"};
constexpr std::array k_verdict_colours{"1;32", "1;33", "1;31"};

std::size_t size_of(const Lines& lines) {
  std::size_t bytes = 0;
  for (const auto& line : lines) {
    bytes += line.size() + 1;
  }
  return bytes;
}

/// Keeps the first lines that fit the budget, and returns how many do not.
std::size_t cut(Lines& lines, std::size_t budget) {
  std::size_t kept = 0;
  for (std::size_t bytes = 0; kept < lines.size(); ++kept) {
    bytes += lines[kept].size() + 1;
    if (bytes > budget) {
      break;
    }
  }
  const auto left_out = lines.size() - kept;
  lines.resize(kept);
  return left_out;
}

Lines within(Lines lines, std::size_t budget) {
  if (const auto left_out = cut(lines, budget)) {
    lines.push_back(fmt::format("And {} more. {}", left_out, k_how_to_get_all));
  }
  return lines;
}

/// The budget for the less important of two lists: all that the other leaves, and at least a third.
std::size_t share_of(std::size_t budget, const Lines& other) {
  return std::max(budget / 3, budget - std::min(budget, size_of(other)));
}

std::string section(std::string_view heading, const Lines& lines) {
  return lines.empty() ? "" : fmt::format("\n\n{}\n{}", heading, util::join(lines, "\n"));
}

Lines bullets(const Lines& texts, std::size_t max_bytes) {
  Lines lines;
  for (const auto& text : texts) {
    lines.push_back("- " + util::one_line(util::shorten(text, max_bytes)));
  }
  return lines;
}

class Writer {
public:
  Writer(const Report& report, Reader reader)
      : m_report(report), m_reader(reader), m_is_for_model(reader == Reader::model) {}

  std::string text() const {
    const auto head = heading();
    const auto tail =
        section("Expectations:", claims()) + section(opinions_title(), opinions()) +
        section("Fixed since the last look:", fixed()) +
        section(m_report.findings.empty() ? "Pictures:"
                                          : "Pictures, where a mark bears its finding's number:",
                pictures());
    auto listed = findings();
    auto open = m_report.unmet_requests;
    open.insert(open.end(), m_report.unconfirmed.begin(), m_report.unconfirmed.end());
    auto questions = bullets(open, limit(k_max_line_bytes));
    if (m_is_for_model) {
      const auto budget = k_budget_bytes - std::min(k_budget_bytes, head.size() + tail.size());
      questions = within(std::move(questions), share_of(budget, listed));
      if (cut(listed, budget - std::min(budget, size_of(questions))) > 0) {
        listed.push_back(count_from(listed.size()));
      }
    }
    return head + section("Findings:", listed) +
           section(m_report.unmet_requests.empty() ? "Open questions:"
                                                   : "Unmet requests, then open questions:",
                   questions) +
           tail;
  }

private:
  std::size_t limit(std::size_t bytes) const {
    return m_is_for_model ? bytes : k_unlimited;
  }

  std::string safe(std::string_view text, std::size_t bytes = k_max_line_bytes) const {
    return util::one_line(util::shorten(text, limit(bytes)));
  }

  std::string painted(std::string_view text, std::string_view colour) const {
    return m_reader == Reader::person_at_colour_terminal
               ? fmt::format("\x1b[{}m{}\x1b[0m", colour, text)
               : std::string(text);
  }

  std::string heading() const {
    const auto verdict = static_cast<std::size_t>(m_report.verdict);
    const auto& handoff = m_report.handoff;
    auto text = fmt::format("Verdict: {} for {}\n{}",
                            painted(json::name_of(m_report.verdict), k_verdict_colours.at(verdict)),
                            safe(handoff.artifact), safe(handoff.summary));
    // An agent that should stop gets no next step, since the summary has said what to do.
    const bool may_go_on = !m_report.since_last_look || !should_stop(*m_report.since_last_look);
    if (m_is_for_model && (may_go_on || m_report.verdict != Verdict::fail)) {
      text += fmt::format("\n{}", k_next_steps.at(verdict));
    }
    return text;
  }

  std::string_view standing_of(std::size_t index) const {
    const auto& progress = m_report.since_last_look;
    const auto has_it = [&](const std::vector<std::int64_t>& indexes) {
      return std::ranges::count(indexes, static_cast<std::int64_t>(index)) > 0;
    };
    if (progress && has_it(progress->added)) {
      return " (new)";
    }
    return progress && has_it(progress->remaining) ? " (still there)" : "";
  }

  Lines findings() const {
    Lines lines;
    for (const auto& finding : m_report.findings) {
      const auto colour = k_severity_colours.at(static_cast<std::size_t>(finding.severity));
      auto line = fmt::format("{}. {} [{}]{} {}\n   {}", lines.size() + 1,
                              painted(json::name_of(finding.severity), colour),
                              json::name_of(finding.check), standing_of(lines.size()),
                              safe(finding.message), painted(safe(place_of(finding)), "2"));
      if (finding.picture) {
        line += "\n   Picture: " + safe(*finding.picture);
      }
      lines.push_back(std::move(line));
    }
    return lines;
  }

  std::string count_from(std::size_t first) const {
    std::map<std::pair<Severity, Code>, std::size_t> counts;
    for (const auto& finding : std::span(m_report.findings).subspan(first)) {
      ++counts[{finding.severity, finding.check}];
    }
    Lines parts;
    for (const auto& [kind, count] : counts) {
      parts.push_back(util::count_of(
          count, fmt::format("{} {}", json::name_of(kind.second), json::name_of(kind.first))));
    }
    return fmt::format("{}-{}. Not listed, for length: {}. {}", first + 1, m_report.findings.size(),
                       util::join(parts, ", "), k_how_to_get_all);
  }

  Lines claims() const {
    Lines lines;
    for (const auto& claim : m_report.claims) {
      lines.push_back(fmt::format(
          "- {}, {}: {} ({})", json::name_of(claim.status), json::name_of(claim.importance),
          safe(claim.text, k_max_claim_bytes), safe(claim.evidence, k_max_claim_bytes)));
    }
    return lines;
  }

  std::string opinions_title() const {
    const auto model = m_report.judge.value_or(Judging()).model;
    return model ? fmt::format("Opinions of {}, which are not measurements:", safe(*model))
                 : "No model was asked:";
  }

  Lines opinions() const {
    const auto judging = m_report.judge.value_or(Judging());
    Lines lines;
    for (const auto& problem : judging.problems) {
      lines.push_back("- " + safe(problem));
    }
    for (const auto& opinion : util::items_of(m_report.opinions)) {
      lines.push_back(fmt::format("- {}: {} ({})", json::name_of(opinion.status),
                                  util::quote(opinion.claim, k_max_claim_bytes),
                                  attributed_evidence(opinion)));
    }
    if (const auto& usage = judging.usage) {
      lines.push_back(
          fmt::format("It saw {}, and used {} tokens in and {} out{}.",
                      util::count_of(judging.saw.size(), "picture"), usage->input, usage->output,
                      judging.dollars ? fmt::format(", about ${:.4f}", *judging.dollars) : ""));
    }
    return within(std::move(lines), limit(k_most_opinion_bytes));
  }

  Lines fixed() const {
    Lines lines;
    if (const auto& progress = m_report.since_last_look) {
      for (auto finding : progress->fixed) {
        // A fixed finding's source line is of an earlier revision.
        finding.source.reset();
        lines.push_back(
            fmt::format("- [{}] {}", json::name_of(finding.check), safe(place_of(finding))));
      }
    }
    return within(std::move(lines), limit(k_most_fixed_bytes));
  }

  Lines pictures() const {
    Lines lines;
    for (const auto& image : m_report.images) {
      Lines marks;
      for (const auto index : image.findings) {
        marks.push_back(std::to_string(index + 1));
      }
      const auto marked = marks.empty() ? "" : "; marks " + util::join(marks, ", ");
      lines.push_back(
          fmt::format("- {}: {}", safe(image.label + marked, k_max_claim_bytes), safe(image.path)));
    }
    return lines;
  }

  const Report& m_report;
  Reader m_reader;
  bool m_is_for_model;
};

} // namespace

std::string text_of(const Report& report, Reader reader) {
  return Writer(report, reader).text();
}

std::string text_of(const Handoff& handoff) {
  auto head = fmt::format("Next action: {} (verdict: {}) for {}\n{}",
                          json::name_of(handoff.next_action), json::name_of(handoff.perceived),
                          util::one_line(util::shorten(handoff.artifact, k_max_line_bytes)),
                          handoff.summary);
  if (handoff.matches_intent) {
    head += *handoff.matches_intent ? "\nIt matches the intent."
                                    : "\nIt is not shown to match the intent.";
  }
  const auto budget = k_budget_bytes - head.size();
  const auto todo = bullets(handoff.todo, k_max_line_bytes);
  const auto questions =
      within(bullets(handoff.open_questions, k_max_line_bytes), share_of(budget, todo));
  return head +
         section("To do, in order:", within(todo, budget - std::min(budget, size_of(questions)))) +
         section("Open questions (check without `handoff` for the pictures):", questions);
}

} // namespace vi::check
