#include "annotation/briefing.hpp"

#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::annotation {
namespace {

/// What an Annotation with one target may cost beyond its note. Details go in while they fit.
constexpr std::size_t k_bytes_beyond_note = 480;
constexpr std::size_t k_max_selector_bytes = 160;
constexpr std::size_t k_max_route_bytes = 80;
/// With the longest note that is shown, this fills the budget.
constexpr std::size_t k_max_targets_bytes = 8000;
constexpr std::size_t k_room_for_heading = 1000;

enum class States { hidden, shown };

std::string source_of(const PointedTarget& pointed) {
  const auto& source = pointed.target.source_provenance;
  if (!source) {
    return "source unavailable";
  }
  // Editors count columns from 1.
  const auto place =
      fmt::format("{}:{}:{}", util::one_line(source->file), source->line, source->column + 1);
  if (pointed.target.provenance_confidence == Confidence::exact) {
    return place + " (exact)";
  }
  const bool is_copy = pointed.stamp && pointed.stamp->relation == StampRelation::copy;
  return fmt::format("{} (inferred: made by a script {})", place,
                     is_copy ? "from this tag" : "inside this element");
}

std::string selector_line(const Target& target) {
  const auto& selectors = target.rendered_grounding.selectors;
  if (!selectors || selectors->empty() || selectors->front().size() > k_max_selector_bytes) {
    return "";
  }
  return fmt::format("  selector {}\n", util::quote(selectors->front(), 2 * k_max_selector_bytes));
}

std::string targets_of(const Subject& subject) {
  const bool several = subject.targets.size() > 1;
  std::string text;
  for (std::size_t index = 0; index < subject.targets.size(); ++index) {
    if (text.size() > k_max_targets_bytes) {
      return text + fmt::format("{} more: get_intent_status with format json has them all.\n",
                                util::count_of(subject.targets.size() - index, "target"));
    }
    const auto& pointed = subject.targets[index];
    text += fmt::format("Target{}: {} at {}\n", several ? fmt::format(" {}", index + 1) : "",
                        put_in_words(pointed.description), source_of(pointed));
    if (several && pointed.target.provenance_confidence != Confidence::exact) {
      text += selector_line(pointed.target);
    }
  }
  return text;
}

std::string heading_of(const Annotation& annotation, const BriefedEnvelope& envelope,
                       States states) {
  auto heading = fmt::format("\n#{} {}", annotation.number, annotation.id);
  if (states == States::shown) {
    heading += fmt::format(" [{}]", json::name_of(annotation.lifecycle.state()));
  }
  if (annotation.follows) {
    heading += fmt::format(", another pass at rejected {}", *annotation.follows);
  }
  if (revision_relation(annotation, envelope.revision) == RevisionRelation::advanced) {
    heading += ", written before the last edit (lines may have moved)";
  }
  return heading + "\n";
}

/// In order of worth.
std::vector<std::string> details_of(const Subject& subject, const BriefedEnvelope& envelope) {
  std::vector<std::string> details;
  if (subject.route != envelope.route) {
    details.push_back(fmt::format("  on page {}\n", util::quote(subject.route, k_max_route_bytes)));
  }
  if (subject.targets.size() == 1) {
    details.push_back(selector_line(subject.targets.front().target));
  }
  details.push_back(
      fmt::format("  seen at {:.0f}x{:.0f}\n", subject.viewport.width, subject.viewport.height));
  return details;
}

std::string block_of(const Annotation& annotation, const BriefedEnvelope& envelope, States states) {
  const auto heading = heading_of(annotation, envelope, states) + "Note: ";
  auto rest = "\n" + targets_of(annotation.subject);
  const auto allowance = k_bytes_beyond_note * annotation.subject.targets.size();
  for (const auto& detail : details_of(annotation.subject, envelope)) {
    if (heading.size() + rest.size() + detail.size() <= allowance) {
      rest += detail;
    }
  }

  const auto room = k_briefing_budget_bytes - k_room_for_heading;
  const auto note_room = room - std::min(rest.size(), room / 2);
  if (annotation.note.size() <= note_room) {
    return heading + annotation.note + rest;
  }
  return fmt::format("{}{}\n(The note is cut here. Read all of it first: get_intent_status with "
                     "annotationId {} and format json.){}",
                     heading, util::shorten(annotation.note, note_room), annotation.id, rest);
}

std::string heading_of(const BriefedEnvelope& envelope) {
  return fmt::format("\nEnvelope {}{} on {} in {}\n", envelope.envelope_id,
                     envelope.repeat ? " (repeat: not acknowledged yet)" : "",
                     util::one_line(envelope.file), util::one_line(envelope.project));
}

struct Entry {
  const BriefedEnvelope* envelope;
  const Annotation* annotation;
};

/// Takes entries in order until one does not fit.
Briefing brief(const std::vector<Entry>& entries, States states) {
  Briefing briefing;
  const BriefedEnvelope* current = nullptr;
  for (const auto& [envelope, annotation] : entries) {
    if (briefing.left_out.empty()) {
      const auto heading = envelope == current ? "" : heading_of(*envelope);
      const auto block = heading + block_of(*annotation, *envelope, states);
      if (briefing.shown.empty() ||
          briefing.text.size() + block.size() <= k_briefing_budget_bytes) {
        briefing.text += block;
        briefing.shown.insert(annotation->id);
        current = envelope;
        continue;
      }
    }
    briefing.left_out.push_back(annotation->id);
  }
  return briefing;
}

} // namespace

Briefing brief_pending(const std::vector<BriefedEnvelope>& envelopes) {
  std::vector<Entry> entries;
  for (const auto& envelope : envelopes) {
    for (const auto& annotation : envelope.annotations) {
      if (annotation.lifecycle.is_pending()) {
        entries.push_back({&envelope, &annotation});
      }
    }
  }
  auto whole = brief(entries, States::hidden);
  if (whole.left_out.empty()) {
    return whole;
  }
  std::stable_partition(entries.begin(), entries.end(), [](const Entry& entry) {
    return !entry.envelope->repeat || entry.annotation->lifecycle.state() == State::sent;
  });
  return brief(entries, States::hidden);
}

Briefing brief_status(const BriefedEnvelope& envelope) {
  std::vector<Entry> entries;
  for (const auto& annotation : envelope.annotations) {
    entries.push_back({&envelope, &annotation});
  }
  return brief(entries, States::shown);
}

} // namespace vi::annotation
