#include "annotation/source_context.hpp"

namespace vi::annotation {

std::optional<std::string> document_of(const PointedTarget& pointed) {
  if (pointed.source_context) {
    return pointed.source_context->document;
  }
  return pointed.stamp ? std::optional(pointed.stamp->document) : std::nullopt;
}

std::optional<SourceContext> published_context(const PointedTarget& pointed) {
  auto context = pointed.source_context.value_or(SourceContext());
  context.document.reset();
  const bool says_something = context.doubt || context.drawn_by || context.chain || context.key;
  return says_something ? std::optional(std::move(context)) : std::nullopt;
}

} // namespace vi::annotation
