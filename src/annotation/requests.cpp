#include "annotation/requests.hpp"

#include "util/failure.hpp"
#include "util/lists.hpp"
#include "util/text.hpp"
#include <algorithm>
#include <fmt/core.h>

namespace vi::annotation {
namespace {

constexpr std::size_t k_max_value_bytes = 300;
constexpr std::size_t k_max_target_name_bytes = 40;
constexpr std::size_t k_most_named_targets = 3;

struct OperatorWords {
  /// The envelope's `type`.
  const char* type;
  const char* verb;
  const char* wanted;
};

/// In the order of `Operator`.
constexpr std::array<OperatorWords, 13> k_operator_words{{
    {"ordering", "before", "before"},
    {"ordering", "after", "after"},
    {"alignment", "left-aligned with", "0px"},
    {"alignment", "horizontally centred with", "0px"},
    {"alignment", "right-aligned with", "0px"},
    {"alignment", "top-aligned with", "0px"},
    {"alignment", "vertically centred with", "0px"},
    {"alignment", "bottom-aligned with", "0px"},
    {"spacing", "evenly spaced with", "equal gaps"},
    {"containment", "inside", "inside"},
    {"equivalence", "the same as", "the same"},
    {"comparative-size", "as wide as", "0px"},
    {"comparative-size", "as tall as", "0px"},
}};

const OperatorWords& words_for(Operator kind) {
  return k_operator_words.at(static_cast<std::size_t>(kind));
}

std::string name_of_target(const Subject& subject, const std::string& target_id) {
  const auto index = index_of_target(subject, target_id).value_or(0);
  auto description = subject.targets.at(index).description;
  description.words = util::shorten(description.words, k_max_target_name_bytes);
  const auto name = put_in_words(Description{description.noun, description.words});
  return subject.targets.size() > 1 ? fmt::format("target {} ({})", index + 1, name) : name;
}

std::string text_of(const Subject& subject, const Relation& relation) {
  std::vector<std::string> names;
  for (const auto& id :
       std::span(relation.target_ids)
           .first(std::min(relation.target_ids.size() - 1, k_most_named_targets))) {
    names.push_back(name_of_target(subject, id));
  }
  if (const auto more = relation.target_ids.size() - 1 - names.size(); more > 0) {
    names.push_back(fmt::format("{} more", more));
  }
  return fmt::format("{}{} {} {}",
                     relation.property ? util::one_line(*relation.property) + " of " : "",
                     util::join(names, " and "), words_for(relation.kind).verb,
                     name_of_target(subject, relation.target_ids.back()));
}

} // namespace

bool has_requests(const Subject& subject) {
  return !util::items_of(subject.adjustments).empty() || !util::items_of(subject.relations).empty();
}

std::optional<std::size_t> index_of_target(const Subject& subject, const std::string& target_id) {
  const auto found =
      std::ranges::find(subject.targets, target_id,
                        [](const PointedTarget& pointed) { return pointed.target.target_id; });
  return found == subject.targets.end()
             ? std::nullopt
             : std::optional<std::size_t>(found - subject.targets.begin());
}

void check_requests(Subject& subject) {
  auto adjustments = subject.adjustments.value_or(std::vector<Adjustment>());
  auto relations = subject.relations.value_or(std::vector<Relation>());
  if (std::max(adjustments.size(), relations.size()) > k_max_requests) {
    throw util::too_large(fmt::format(
        "An Annotation is limited to {0} adjustments and {0} relations.", k_max_requests));
  }
  if (std::ranges::any_of(adjustments, [](const Adjustment& one) {
        return util::count_characters(one.wanted) > k_max_note_characters;
      })) {
    throw util::too_large("An adjusted text is limited to 20,000 characters.");
  }
  const auto is_missing = [&](const std::string& id) {
    return !index_of_target(subject, id);
  };
  std::erase_if(adjustments, [&](const Adjustment& one) { return is_missing(one.target_id); });
  std::erase_if(relations, [&](const Relation& one) {
    return one.target_ids.size() < (one.kind == Operator::equal_gap ? 3U : 2U) ||
           std::ranges::any_of(one.target_ids, is_missing);
  });
  subject.adjustments = util::unless_empty(std::move(adjustments));
  subject.relations = util::unless_empty(std::move(relations));
}

std::vector<JudgedRequest> unjudged_requests(const Subject& subject, const std::string& reason) {
  std::vector<JudgedRequest> requests;
  for (const auto& one : util::items_of(subject.adjustments)) {
    const auto text = fmt::format(
        "{}{} of {}{}", util::one_line(one.property),
        one.property == "width" || one.property == "height" ? ", with padding and border," : "",
        name_of_target(subject, one.target_id),
        one.is_for_all == true ? " and all with its tag and classes" : "");
    requests.push_back({RequestKind::edit, text, RequestStatus::unknown, one.wanted, "", reason});
  }
  for (const auto& one : util::items_of(subject.relations)) {
    requests.push_back({RequestKind::relation, text_of(subject, one), RequestStatus::unknown,
                        words_for(one.kind).wanted, "", reason});
  }
  return requests;
}

std::string put_in_words(const JudgedRequest& request) {
  auto words = request.text;
  if (request.kind == RequestKind::edit) {
    words += " is to be " + util::quote(request.wanted, k_max_value_bytes);
    if (request.wanted.size() > k_max_value_bytes) {
      words += " (format json has all of it)";
    }
    if (request.status == RequestStatus::unmet) {
      words += ", and is " + util::quote(request.actual, k_max_value_bytes);
    }
  }
  return request.reason ? words + ": " + util::one_line(*request.reason) : words;
}

Relationship relationship_of(const Relation& relation, std::string id) {
  return {std::move(id), words_for(relation.kind).type, std::string(json::name_of(relation.kind)),
          relation.target_ids, relation.property};
}

} // namespace vi::annotation
