#include "markup/references.hpp"

#include "markup/characters.hpp"
#include "markup/source_text.hpp"
#include "markup/tokenizer.hpp"
#include "util/text.hpp"

namespace vi::markup {
namespace {

constexpr std::size_t k_max_references = 100'000;
constexpr std::size_t k_max_url_bytes = 4096;
constexpr int k_max_followed_srcdoc_depth = 3;

void add_all(References& found, const References& more) {
  for (const auto& reference : more.list) {
    found.add(reference.url, reference.use);
  }
}

void add_srcset(References& found, std::string_view srcset) {
  constexpr std::string_view separators = " \t\n\f\r,";
  for (auto begin = srcset.find_first_not_of(separators); begin != std::string_view::npos;) {
    const auto end = skip_to(srcset, begin, k_spaces);
    const auto url = srcset.substr(begin, end - begin);
    found.add(url.substr(0, url.find_last_not_of(',') + 1), Use::image);
    begin = srcset.find_first_not_of(separators, url.ends_with(',') ? end : srcset.find(',', end));
  }
}

/// Adds every string of an import map that is a value, and names a file rather than a folder.
void add_import_map(References& found, std::string_view json) {
  const auto parts = util::split(json, '"');
  for (std::size_t index = 1; index < parts.size(); index += 2) {
    if (util::trim(parts[index - 1]) == ":" && !parts[index].ends_with('/') &&
        parts[index].find('/') != std::string_view::npos) {
      found.add(parts[index], Use::module);
    }
  }
}

std::optional<Use> use_of_link(const Tag& link) {
  std::optional<Use> use;
  for (const auto& relation : keywords_of(link.value("rel"))) {
    const auto as = relation == "preload" ? link.keyword("as") : std::string();
    if (relation == "stylesheet" || as == "style") {
      return Use::style;
    }
    if (relation == "modulepreload") {
      use = Use::module;
    } else if (as == "script") {
      use = Use::script;
    } else if (as == "font") {
      use = Use::font;
    } else if (as == "image" || relation.ends_with("icon")) {
      use = Use::image;
    } else if (is_one_of(relation, {"preload", "manifest", "preconnect", "dns-prefetch"})) {
      use = Use::other;
    }
  }
  return use;
}

void add_script(References& found, const Tag& script) {
  const auto type = script.keyword("type");
  if (type == "importmap") {
    add_import_map(found, script.content);
  } else if (type == "module") {
    found.add(script.value("src"), Use::module);
    add_all(found, references_in_module(script.content));
  } else {
    found.add(script.value(script.foreign ? "href" : "src"), Use::script);
  }
}

void add_element(References& found, const Tag& tag) {
  const auto& name = tag.name;
  if (name == "link") {
    if (const auto use = use_of_link(tag)) {
      found.add(tag.value("href"), *use);
      add_srcset(found, tag.value("imagesrcset"));
    }
  } else if (name == "script") {
    add_script(found, tag);
  } else if (name == "style") {
    add_all(found, references_in_css(tag.content));
  } else if (tag.foreign && is_one_of(name, {"image", "use", "feimage"})) {
    found.add(tag.value(tag.find("href") != nullptr ? "href" : "xlink:href"), Use::image);
  } else if (name == "img" || (name == "input" && tag.keyword("type") == "image")) {
    found.add(tag.value("src"), Use::image);
    add_srcset(found, tag.value("srcset"));
  } else if (is_one_of(name, {"video", "audio", "source", "track"})) {
    found.add(tag.value("src"), Use::media);
    found.add(tag.value("poster"), Use::image);
    add_srcset(found, tag.value("srcset"));
  } else if (is_one_of(name, {"iframe", "frame", "embed", "object"})) {
    found.add(tag.value(name == "object" ? "data" : "src"), Use::frame);
  } else if (is_one_of(name, {"body", "table", "tr", "td", "th"})) {
    found.add(tag.value("background"), Use::image);
  } else if (name == "base" && !found.base && !tag.in_template && tag.find("href") != nullptr) {
    found.base = tag.value("href");
  }
  if (tag.find("style") != nullptr) {
    add_all(found, references_in_css(tag.value("style")));
  }
}

References references_in_markup(std::string_view text, int depth) { // NOLINT(misc-no-recursion)
  References found;
  Tokenizer tokenizer(text);
  while (const auto* tag = tokenizer.next()) {
    if (tag->is_end) {
      found.wholeness = tag->name == "html" ? Wholeness::closed : found.wholeness;
      continue;
    }
    add_element(found, *tag);
    if (tag->name == "iframe" && depth < k_max_followed_srcdoc_depth) {
      add_all(found, references_in_markup(tag->value("srcdoc"), depth + 1));
    }
  }
  if (tokenizer.unfinished()) {
    found.wholeness = Wholeness::cut_short;
  }
  return found;
}

/// Whether the text before a string is `import` or `from`, outside a line of comment.
bool introduces_import(std::string_view before) {
  constexpr std::size_t look_back = 200;
  before.remove_prefix(before.size() - std::min(before.size(), look_back));
  before = util::trim(before);
  const auto line = util::trim(before.substr(before.rfind('\n') + 1));
  return (line.ends_with("import") || line.ends_with("from")) && !line.starts_with("//") &&
         !line.starts_with('*') && !line.starts_with("/*");
}

} // namespace

void References::add(std::string_view url, Use use) {
  url = util::trim(url);
  if (!url.empty() && url.front() != '#' && !matches_at(url, 0, "data:") &&
      url.size() <= k_max_url_bytes && list.size() < k_max_references) {
    list.push_back({std::string(url), use});
  }
}

References references_in_html(std::string_view bytes) {
  return references_in_markup(SourceText(bytes).text(), 0);
}

References references_in_module(std::string_view script) {
  References found;
  for (auto quote = skip_to(script, 0, "\"'"); quote < script.size();) {
    const auto end = skip_to(script, quote + 1, "\"'");
    const auto text = script.substr(quote + 1, end - quote - 1);
    const bool is_url = text.starts_with("./") || text.starts_with("../") ||
                        text.starts_with('/') || text.starts_with("http://") ||
                        text.starts_with("https://");
    if (is_url && introduces_import(script.substr(0, quote))) {
      found.add(text, Use::module);
    }
    quote = end;
  }
  return found;
}

} // namespace vi::markup
