#pragma once

#include "provenance/source_file.hpp"

namespace vi::provenance {

/// The lines that have an element's classes: those of its tags, in the order given, and then lists
/// of classes elsewhere, such as a component's variants, the shortest first.
std::vector<annotation::WrittenClasses> search_classes(const SourceFiles& project,
                                                       const std::vector<TagInFile>& tags,
                                                       std::vector<std::string> classes);

} // namespace vi::provenance
