#pragma once

namespace vi::annotation {

/// In pixels. Models scale anything larger down. web/protocol/evidence.ts has it too.
constexpr int k_max_picture_edge = 1568;

/// How many a tool attaches unless it is told otherwise.
constexpr int k_default_max_images = 3;

} // namespace vi::annotation
