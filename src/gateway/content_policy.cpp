#include "gateway/content_policy.hpp"

#include "util/text.hpp"

namespace vi::gateway {

std::string content_policy(const std::string& shell_origin, const AllowedOrigins& allowed) {
  using artifact::Use;
  const std::string local = "'self' data: blob:";
  const auto sources = [&](Use use) {
    auto list = local;
    for (const auto& [origin, uses] : allowed) {
      list += uses.contains(use) ? " " + origin : "";
    }
    return list;
  };
  return util::join(
      {
          "default-src " + local,
          "script-src " + sources(Use::script) + " 'unsafe-inline' 'unsafe-eval'",
          "style-src " + sources(Use::style) + " 'unsafe-inline'",
          "font-src " + sources(Use::font),
          "img-src " + sources(Use::image),
          "connect-src data: blob:",
          "form-action 'none'",
          "frame-ancestors 'self' " + shell_origin,
      },
      "; ");
}

} // namespace vi::gateway
