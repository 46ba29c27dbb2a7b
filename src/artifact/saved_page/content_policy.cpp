#include "artifact/saved_page/content_policy.hpp"

#include "util/blake3.hpp"
#include "util/text.hpp"

namespace vi::artifact {

std::string content_policy(const std::string& shell_origin, const markup::OriginUses& allowed) {
  using Use = markup::OriginUse;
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
          "media-src " + sources(Use::media),
          "connect-src " + local,
          "form-action 'none'",
          "frame-ancestors 'self' " + shell_origin,
      },
      "; ");
}

std::string connection_allowlist(const markup::OriginUses& allowed) {
  std::string list = "(response-origin";
  for (const auto& [origin, uses] : allowed) {
    list += " \"" + origin + "\"";
  }
  // CDNs redirect, to a version or a mirror. The content policy judges where each redirect leads.
  return list + ");redirects=allow";
}

std::string content_under(const std::string& content, const markup::OriginUses& allowed) {
  constexpr std::size_t mark_digits = 16;
  if (allowed.empty()) {
    return content;
  }
  return content + "+" + util::blake3_hex(content_policy("", allowed)).substr(0, mark_digits);
}

} // namespace vi::artifact
