#pragma once

#include "annotation/subject.hpp"

namespace vi::annotation {

/// The adapter of a location that a search of the project gave.
constexpr const char* k_search_adapter = "search";

/// The name of the kept document that a target's location lies in.
std::optional<std::string> document_of(const PointedTarget& pointed);

/// What an agent is told of a target's SourceContext. Nothing if that would be empty.
std::optional<SourceContext> published_context(const PointedTarget& pointed);

/// The use that is particular to a target. Null if the target's own tag is.
const UsedAt* particular_use(const std::optional<std::vector<UsedAt>>& used_at);

} // namespace vi::annotation
