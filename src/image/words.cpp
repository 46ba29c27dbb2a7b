#include "image/words.hpp"

#include "image/picture.hpp"
#include "util/failure.hpp"
#include "util/system/process.hpp"

namespace vi::image {
namespace {

constexpr std::chrono::seconds k_timeout{30};
/// A larger image is scaled down to this many pixels each way.
constexpr int k_max_edge = 6000;

} // namespace

std::optional<std::string> read_words(std::string_view bytes) {
  const auto program = util::find_program("tesseract");
  if (!program) {
    return std::nullopt;
  }
  // Tesseract is given a JPEG, since it reads neither AVIF nor an image's orientation.
  const auto jpeg = picture_of(bytes, k_max_edge);
  try {
    // Mode 11 looks for scattered words, as on a screen, rather than for a column of text.
    auto result = util::run_program({program->string(), "stdin", "stdout", "--psm", "11"},
                                    {.timeout = k_timeout, .input = jpeg});
    return result.succeeded ? std::optional(std::move(result.output)) : std::nullopt;
  } catch (const util::Failure&) {
    return std::nullopt;
  }
}

} // namespace vi::image
