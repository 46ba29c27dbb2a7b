#pragma once

namespace vi::annotation {

/// In pixels. Models scale anything larger down. web/protocol/evidence.ts has it too.
constexpr int k_max_picture_edge = 1568;

} // namespace vi::annotation
