#pragma once

#include "markup/origins.hpp"

/// What a served page may contact. Every origin in `allowed` has been through `parse_origin`.
namespace vi::artifact {

/// The `Content-Security-Policy` of every response. The page's own files and whatever it makes in
/// memory work. Form posts, remote data and remote origins beyond `allowed` do not.
std::string content_policy(const std::string& shell_origin, const markup::OriginUses& allowed = {});

/// The `Connection-Allowlist` of every response. Chrome connects ahead of a navigation, before the
/// content policy refuses it, unless this header leaves the origin out.
std::string connection_allowlist(const markup::OriginUses& allowed);

/// `PageState::content` with a mark of `allowed` after a `+`. A document keeps the policy that it
/// was served with, so the stage must reload when either part changes.
std::string content_under(const std::string& content, const markup::OriginUses& allowed);

} // namespace vi::artifact
