// Generated from schema/tab.schema.json. To update it: node scripts/generate-types.mjs

#pragma once

#include <cstddef>

namespace vi::annotation {

constexpr std::size_t k_max_note_characters = 20000;

constexpr std::size_t k_max_annotations_in_envelope = 500;

/// The most adjustments in an Annotation, and the most relations.
constexpr std::size_t k_max_requests = 50;

} // namespace vi::annotation

namespace vi::protocol {

constexpr std::size_t k_max_supplied_files = 2000;

constexpr std::size_t k_max_page_tools = 50;

/// The most bytes of a call's arguments or result, and the most characters of a tool's schema.
constexpr std::size_t k_max_page_tool_bytes = 16000;

} // namespace vi::protocol

namespace vi::annotation {

constexpr std::size_t k_max_targets = 100;

constexpr std::size_t k_max_images = 20;

constexpr std::size_t k_max_enclosed = 50;

/// The most classes that a stamp's traits name.
constexpr std::size_t k_max_classes = 32;

/// The most uses that a stamp names.
constexpr std::size_t k_max_uses = 6;

/// The most elements in the lineage of a stamp's traits.
constexpr std::size_t k_max_lineage = 12;

/// The most attributes of a stamp's traits, or of one of its uses.
constexpr std::size_t k_max_attributes = 12;

constexpr std::size_t k_max_neighbour_classes = 8;

/// The most components that a stamp's chain names.
constexpr std::size_t k_max_chain = 12;

constexpr std::size_t k_max_strokes = 50;

/// Frames and pictures of ink count as shots.
constexpr std::size_t k_max_shots = 40;

/// A recording's frames fit on one sheet.
constexpr std::size_t k_max_frames = 12;

constexpr std::size_t k_max_steps = 200;

constexpr std::size_t k_max_log_bytes = 524288;

constexpr std::size_t k_max_ink_bytes = 2097152;

} // namespace vi::annotation

namespace vi::image {

constexpr std::size_t k_max_bytes = 5242880;

} // namespace vi::image

namespace vi::evidence {

constexpr std::size_t k_max_still_bytes = 67108864;

} // namespace vi::evidence

namespace vi::annotation {

/// In pixels. Models scale any larger picture down.
constexpr int k_max_picture_edge = 1568;

} // namespace vi::annotation
