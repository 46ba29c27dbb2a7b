#pragma once

// Tells that a server sent one of the project's HTML files as it is, but for scripts and styles
// that it may have added. web/probe/sources/served-document.ts is the other side.

#include "provenance/source_file.hpp"

namespace vi::provenance {

/// The tag behind a `parsed` stamp. It is found only if just one HTML file lies at the document's
/// path and has the same tags in the same order.
std::optional<TagInFile> tag_in_served_file(const SourceFiles& files,
                                            const annotation::Stamp& stamp);

} // namespace vi::provenance
