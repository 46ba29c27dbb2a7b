#include "check/runner/finding_pictures.hpp"

#include "check/model/picture_plan.hpp"
#include "image/jpeg_size.hpp"
#include "image/marks.hpp"
#include "image/sheet.hpp"
#include "util/failure.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <set>

namespace vi::check {
namespace {

/// More marks than this would hide the page. The worst findings' marks are kept.
constexpr std::size_t k_max_marks = 20;
/// About as wide as a picture is on a sheet.
constexpr std::int64_t k_cell_pixels = 560;

image::Tone tone_of(Severity severity) {
  return severity == Severity::error ? image::Tone::alarm : image::Tone::caution;
}

Picture picture_from(std::string label, std::string jpeg, const std::set<std::size_t>& findings) {
  const auto size = image::size_of_jpeg(jpeg);
  return {.label = std::move(label),
          .jpeg = std::move(jpeg),
          .width = size.width,
          .height = size.height,
          .findings = {findings.begin(), findings.end()}};
}

class PictureMaker {
public:
  PictureMaker(const std::vector<Finding>& findings, const std::vector<std::string>& jpegs)
      : m_findings(findings), m_jpegs(jpegs) {}

  Picture with_findings(const Shot& shot, int weight = 1) const {
    const auto marks = marks_of(shot);
    std::set<std::size_t> marked;
    for (const auto& mark : marks) {
      marked.insert(mark.number - 1);
    }
    return picture_from(shot.label, image::with_marks(jpeg_of(shot), marks, weight), marked);
  }

  Picture plain(const Shot& shot) const {
    return picture_from(shot.label, jpeg_of(shot), {});
  }

  Picture sheet(const std::vector<Shot>& shots, const PlannedPicture& planned) const {
    std::vector<image::Labelled> cells;
    std::vector<std::string> labels;
    std::set<std::size_t> marked;
    for (const auto at : planned) {
      const auto size = image::size_of_jpeg(jpeg_of(shots[at]));
      const auto shrinking = std::max(size.width, size.height) / k_cell_pixels;
      auto cell = with_findings(shots[at], static_cast<int>(shrinking) + 1);
      marked.insert(cell.findings.begin(), cell.findings.end());
      labels.push_back(cell.label);
      const auto count = util::count_of(cell.findings.size(), "finding");
      cells.push_back(
          {cell.findings.empty() ? cell.label : cell.label + ": " + count, std::move(cell.jpeg)});
    }
    return picture_from("A sheet of " + util::join(labels, "; "), image::sheet_of(cells), marked);
  }

private:
  const std::string& jpeg_of(const Shot& shot) const {
    if (shot.picture < 0 || shot.picture >= std::ssize(m_jpegs)) {
      throw util::unavailable("The page named a picture that was not taken.");
    }
    return m_jpegs[static_cast<std::size_t>(shot.picture)];
  }

  std::vector<image::Mark> marks_of(const Shot& shot) const {
    std::vector<image::Mark> marks;
    for (const auto& mark : shot.marks) {
      const auto at = static_cast<std::size_t>(mark.subject);
      if (m_findings[at].severity != Severity::info) {
        marks.push_back({mark.box.x, mark.box.y, mark.box.width, mark.box.height, at + 1,
                         tone_of(m_findings[at].severity)});
      }
    }
    std::ranges::sort(marks, {}, &image::Mark::number);
    marks.resize(std::min(marks.size(), k_max_marks));
    return marks;
  }

  const std::vector<Finding>& m_findings;
  const std::vector<std::string>& m_jpegs;
};

} // namespace

void add_pictures(Observation& observation, const std::vector<Shot>& shots,
                  const std::vector<std::string>& jpegs, std::size_t max_images) {
  const PictureMaker maker(observation.findings, jpegs);
  std::map<std::size_t, Picture> swept;
  for (std::size_t at = 0; at < shots.size(); ++at) {
    if (shots[at].role != ShotRole::swept) {
      continue;
    }
    const auto& picture = swept[at] = maker.with_findings(shots[at]);
    for (const auto finding : picture.findings) {
      observation.swept_pictures.try_emplace(finding, picture);
    }
  }

  std::vector<std::future<Picture>> pictures;
  for (const auto& planned : plan_pictures(shots, max_images, image::k_max_on_sheet)) {
    pictures.push_back(std::async(std::launch::async, [&, planned] {
      if (planned.size() > 1) {
        return maker.sheet(shots, planned);
      }
      const auto made = swept.find(planned.front());
      return made == swept.end() ? maker.with_findings(shots[planned.front()]) : made->second;
    }));
  }
  for (auto& picture : pictures) {
    observation.pictures.push_back(picture.get());
  }
}

void add_plain_pictures(Observation& observation, const std::vector<Shot>& shots,
                        const std::vector<std::string>& jpegs, std::size_t most) {
  const PictureMaker maker(observation.findings, jpegs);
  for (const auto role : {ShotRole::whole, ShotRole::first, ShotRole::further, ShotRole::fault}) {
    for (const auto& shot : shots) {
      if (shot.role == role && observation.plain_pictures.size() < most) {
        observation.plain_pictures.push_back(maker.plain(shot));
      }
    }
  }
}

} // namespace vi::check
