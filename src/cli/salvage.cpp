#include "store/upkeep/salvage.hpp"

#include "annotation/note_text.hpp"
#include "annotation/published_route.hpp"
#include "annotation/subject.hpp"
#include "annotation/target_lines.hpp"
#include "cli/commands.hpp"
#include "control/settings.hpp"
#include "store/database/decoded.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::cli {
namespace {

struct Salvaged {
  store::SalvagedNote row;
  std::optional<std::string> route;
  /// Each target, in the words of a briefing.
  std::vector<std::string> targets;
};

void describe(json::Object& object, Salvaged& salvaged) {
  object.field("annotationId", salvaged.row.annotation_id);
  object.field("number", salvaged.row.number);
  object.field("state", salvaged.row.state);
  object.field("note", salvaged.row.note);
  object.field("isCut", salvaged.row.is_cut);
  object.field("artifact", salvaged.row.artifact);
  object.nullable("route", salvaged.route);
  object.field("targets", salvaged.targets);
  object.field("replies", salvaged.row.replies);
}

Salvaged with_targets(store::SalvagedNote row) {
  Salvaged salvaged{std::move(row)};
  if (const auto subject =
          store::decode_if_sound<annotation::Subject>(salvaged.row.subject.value_or(""))) {
    salvaged.route = annotation::published_route(subject->route);
    for (const auto& pointed : subject->targets) {
      salvaged.targets.emplace_back(util::trim(target_lines(pointed, annotation::Tense::present)));
    }
  }
  return salvaged;
}

void print(const Salvaged& salvaged) {
  const auto& row = salvaged.row;
  const auto place = (row.artifact.empty() ? "an unknown page" : row.artifact) +
                     (salvaged.route ? ", at " + *salvaged.route : "");
  print_line(util::one_line(fmt::format("#{} [{}] on {}", row.number, row.state, place)));
  print_line("Note: " + annotation::with_controls_escaped(row.note) +
             (row.is_cut ? "\n(The rest of this note is lost.)" : ""));
  for (const auto& target : salvaged.targets) {
    print_line("Target: " + target);
  }
  for (const auto& reply : row.replies) {
    print_line("Reply: " + annotation::with_controls_escaped(reply));
  }
  print_line("");
}

} // namespace

void salvage(Output output) {
  const auto file = control::DataDirectory::from_environment().store();
  std::vector<Salvaged> all;
  for (auto& row : store::salvage_notes(file)) {
    all.push_back(with_targets(std::move(row)));
  }
  if (output == Output::json) {
    print_line(json::encode(all, json::Layout::indented));
  } else {
    std::ranges::for_each(all, print);
  }
  remark(fmt::format("{} could be read in {}. Any on a part that is lost are not listed.",
                     util::count_of(all.size(), "note"), file.string()));
}

} // namespace vi::cli
