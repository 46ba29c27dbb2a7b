#include "image/sheet.hpp"

#include "annotation/picture_limit.hpp"
#include "image/operations.hpp"

#include <algorithm>

namespace vi::image {
namespace {

using annotation::k_max_picture_edge;

constexpr int k_gap = 16;
constexpr int k_label_height = 28;
constexpr int k_most_columns = 3;
constexpr int k_cell_width = (k_max_picture_edge - k_gap) / k_most_columns - k_gap;

Image inverted(const Image& image) {
  return result_of([&](VipsImage** result) { return vips().invert(image.get(), result, nullptr); });
}

Image label_of(const std::string& words) {
  return inverted(result_of([&](VipsImage** result) {
    return vips().text(result, words.c_str(), "font", "sans bold 17", nullptr);
  }));
}

Image fitted(const std::string& jpeg, int height) {
  return result_of([&](VipsImage** result) {
    return vips().thumbnail_buffer(const_cast<char*>(jpeg.data()), jpeg.size(), result,
                                   k_cell_width, "height", height, "size", VIPS_SIZE_DOWN, nullptr);
  });
}

Image with(const Image& sheet, const Image& part, int x, int y) {
  return result_of([&](VipsImage** result) {
    return vips().insert(sheet.get(), part.get(), result, x, y, nullptr);
  });
}

} // namespace

std::string sheet_of(const std::vector<Labelled>& pictures) {
  const auto count = static_cast<int>(pictures.size());
  // Two columns keep a before beside its after.
  const int columns = count <= 4 * 2 ? std::min(count, 2) : k_most_columns;
  const int rows = (count + columns - 1) / columns;
  const int room = (k_max_picture_edge - k_gap) / rows - k_gap - k_label_height;

  std::vector<Image> cells;
  int widest = k_cell_width / 2;
  int tallest = 0;
  for (const auto& picture : pictures) {
    cells.push_back(fitted(picture.jpeg, room));
    widest = std::max(widest, vips().image_get_width(cells.back().get()));
    tallest = std::max(tallest, vips().image_get_height(cells.back().get()));
  }
  const int across = widest + k_gap;
  const int down = k_label_height + tallest + k_gap;
  auto sheet = inverted(result_of([&](VipsImage** result) {
    return vips().black(result, columns * across + k_gap, rows * down + k_gap, "bands", 3, nullptr);
  }));
  for (int index = 0; index < count; ++index) {
    const auto at = static_cast<std::size_t>(index);
    const int x = k_gap + index % columns * across;
    const int y = k_gap + index / columns * down;
    sheet = with(sheet, label_of(pictures[at].label), x, y);
    sheet = with(sheet, cells[at], x, y + k_label_height);
  }
  return as_jpeg(sheet);
}

} // namespace vi::image
