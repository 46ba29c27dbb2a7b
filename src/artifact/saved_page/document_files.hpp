#pragma once

#include "util/embedded.hpp"
#include <span>

namespace vi::artifact {

/// The stylesheet and the script of web/document.
std::span<const util::EmbeddedFile> embedded_document_files();

/// Mermaid, which only a Markdown file with a diagram loads.
std::span<const util::EmbeddedFile> embedded_mermaid();

} // namespace vi::artifact
