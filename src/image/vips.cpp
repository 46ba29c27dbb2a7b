#include "image/vips.hpp"

#include "util/shared_library.hpp"
#include "util/system/environment_lock.hpp"
#include <cstdlib>

namespace vi::image {
namespace {

Vips load() {
  // Homebrew's folder is not searched on Apple silicon, and its versioned one goes in an upgrade.
  const util::SharedLibrary library(
      {"libvips.so.42", "libvips.42.dylib", "/opt/homebrew/lib/libvips.42.dylib",
       VIPS_LIBRARY_AT_BUILD},
      "Images need libvips, which is not installed (Debian: libvips42).");
#define FIND(function) library.find<decltype(function)>(#function)
  // The environment is locked because `vips_init` sets VIPSHOME.
  const auto lock = util::lock_environment();
  // A damaged image is refused in our own words.
  setenv("VIPS_WARNING", "0", 0);
  if (FIND(vips_init)("visual-intent") != 0) {
    throw util::unavailable("libvips could not start.");
  }
  FIND(vips_block_untrusted_set)(TRUE);
  // The cache is turned off, since it would keep pointers into buffers that the callers free.
  FIND(vips_cache_set_max)(0);
  return {FIND(vips_image_new_from_buffer),
          FIND(vips_image_get_width),
          FIND(vips_image_get_height),
          FIND(vips_image_get_typeof),
          FIND(vips_image_hasalpha),
          FIND(vips_image_write_to_memory),
          FIND(vips_thumbnail_buffer),
          FIND(vips_colourspace),
          FIND(vips_flatten),
          FIND(vips_black),
          FIND(vips_invert),
          FIND(vips_insert),
          FIND(vips_text),
          FIND(vips_image_copy_memory),
          FIND(vips_draw_rect),
          FIND(vips_draw_mask),
          FIND(vips_jpegsave_buffer),
          FIND(vips_array_double_new),
          FIND(vips_area_unref),
          FIND(vips_error_clear),
          FIND(g_object_unref),
          FIND(g_free)};
#undef FIND
}

} // namespace

const Vips& vips() {
  static const Vips loaded = load();
  return loaded;
}

} // namespace vi::image
