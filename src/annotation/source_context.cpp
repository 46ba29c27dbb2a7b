#include "annotation/source_context.hpp"
#include "util/lists.hpp"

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
  return json::encode(context) == "{}" ? std::nullopt : std::optional(std::move(context));
}

const UsedAt* particular_use(const std::optional<std::vector<UsedAt>>& used_at) {
  const auto uses = util::items_of(used_at);
  const auto found = std::ranges::find(uses, std::optional(true), &UsedAt::is_particular);
  return found == uses.end() ? nullptr : &*found;
}

} // namespace vi::annotation
