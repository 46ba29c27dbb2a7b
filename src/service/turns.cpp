#include "service/turns.hpp"

#include "image/sheet.hpp"
#include "service/images.hpp"
#include "service/provenance.hpp"
#include "store/use.hpp"
#include "util/crypto.hpp"
#include "util/log.hpp"

#include <fmt/core.h>

namespace vi::service {
namespace {

using annotation::Enclosed;
using annotation::Turn;

constexpr std::uint64_t k_hash_bytes = 64;

/// A stroke's elements are checked as an Area's are.
void establish_touched(Context& context, const store::Session& session, const std::string& revision,
                       Turn& turn) {
  std::vector<Enclosed*> touched;
  for (auto& stroke : turn.strokes) {
    for (auto& each : stroke.touches) {
      touched.push_back(&each);
    }
    for (auto* end : {&stroke.from, &stroke.to}) {
      if (end->has_value()) {
        touched.push_back(&end->value());
      }
    }
  }
  if (touched.empty()) {
    return;
  }
  annotation::Subject area{.targets = {{.target = {.target_id = "ink " + revision}}},
                           .revision = revision};
  auto& enclosed = area.targets.front().encloses.emplace();
  for (const auto* each : touched) {
    enclosed.push_back(*each);
  }
  establish_provenance(context, session, area);
  for (std::size_t at = 0; at < touched.size(); ++at) {
    touched[at]->source = enclosed[at].source;
  }
}

void complete_shots(Context& context, const std::string& session_id, Turn& turn) {
  auto transaction = context.store.begin();
  for (auto& shot : turn.shots) {
    std::vector images{shot.image};
    complete_images(transaction, session_id, images);
    shot.image = std::move(images.front());
  }
}

/// Each keystroke brings the turn again, so a file named after what is on a sheet holds its hash.
std::string sheet_for(const Context& context, const std::vector<const annotation::Shot*>& frames) {
  const auto label_of = [](const annotation::Shot& frame) {
    return fmt::format("Frame {}, {:.1f} s", frame.number,
                       static_cast<double>(frame.elapsed_ms.value_or(0)) / 1000);
  };
  std::string contents;
  for (const auto* frame : frames) {
    contents += label_of(*frame) + frame->image.picture;
  }
  const auto index = context.data.pictures() / "sheets" / util::sha256_hex(contents);
  if (store::renew_file(index)) {
    auto known = util::read_file(index, k_hash_bytes);
    if (store::renew_file(context.pictures.path_of(known))) {
      return known;
    }
  }
  std::vector<image::Labelled> cells;
  cells.reserve(frames.size());
  for (const auto* frame : frames) {
    cells.push_back({label_of(*frame), context.pictures.get(frame->image.picture)});
  }
  auto hash = context.pictures.put(image::sheet_of(cells));
  util::make_private_folder(index.parent_path());
  util::write_file_atomically(index, hash);
  return hash;
}

void add_sheets(const Context& context, Turn& turn) {
  std::map<std::int64_t, std::vector<const annotation::Shot*>> recordings;
  for (const auto& shot : turn.shots) {
    if (shot.recording) {
      recordings[*shot.recording].push_back(&shot);
    }
  }
  turn.sheets.clear();
  try {
    for (const auto& [recording, frames] : recordings) {
      turn.sheets.push_back({recording, sheet_for(context, frames)});
    }
  } catch (const util::Failure& failure) {
    // The note matters more, and frames with no sheet are given one by one.
    util::log::error(failure.what());
  }
}

} // namespace

void complete_turn(Context& context, const store::Session& session, const std::string& revision,
                   Turn& turn) {
  establish_touched(context, session, revision, turn);
  complete_shots(context, session.id, turn);
  add_sheets(context, turn);
}

} // namespace vi::service
