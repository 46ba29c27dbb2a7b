#pragma once

#include "annotation/subject.hpp"

namespace vi::annotation {

/// The name of the kept document that a target's location lies in.
std::optional<std::string> document_of(const PointedTarget& pointed);

/// What an agent is told of a target's SourceContext. Nothing if that would be empty.
std::optional<SourceContext> published_context(const PointedTarget& pointed);

} // namespace vi::annotation
