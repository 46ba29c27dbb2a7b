#include "provenance/source_file.hpp"

#include "markup/characters.hpp"
#include <array>

namespace vi::provenance {
namespace {

std::string_view extension_of(std::string_view path) {
  const auto dot = path.find_last_of("./");
  return dot != std::string_view::npos && path[dot] == '.' ? path.substr(dot + 1) : "";
}

} // namespace

std::optional<Syntax> syntax_of(std::string_view path) {
  const auto extension = extension_of(path);
  if (markup::is_one_of(extension, {"js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "mdx",
                                    "py", "rb", "go", "cs", "ex"})) {
    return Syntax::script;
  }
  if (markup::is_one_of(extension,
                        {"vue", "svelte", "astro", "html",   "htm",   "jinja",      "jinja2",
                         "j2",  "njk",    "twig",  "liquid", "hbs",   "handlebars", "mustache",
                         "erb", "ejs",    "eex",   "heex",   "php",   "phtml",      "tmpl",
                         "tpl", "gohtml", "templ", "cshtml", "razor", "jsp"})) {
    return Syntax::markup;
  }
  return std::nullopt;
}

bool is_data_file(std::string_view path) {
  return markup::is_one_of(extension_of(path), {"json", "yaml", "yml", "toml", "po", "properties",
                                                "csv", "md", "xml", "resx", "xlf", "arb", "ftl"});
}

bool is_searched(std::string_view path) {
  const auto whole = "/" + std::string(path);
  const std::array left_out{"/.",      "/node_modules/", "/vendor/", "/site-packages/",
                            "/tests/", "/__tests__/",    ".test.",   ".spec.",
                            "_test.",  ".min.",          "-lock."};
  return (syntax_of(path) || is_data_file(path)) &&
         std::ranges::none_of(
             left_out, [&](const char* part) { return whole.find(part) != std::string::npos; });
}

SourceFile::SourceFile(std::string path, std::string_view bytes)
    : m_path(std::move(path)), m_text(markup::as_utf8(bytes)) {}

std::string_view SourceFile::stem() const {
  const auto name = std::string_view(m_path).substr(m_path.rfind('/') + 1);
  return name.substr(0, name.find('.'));
}

const std::vector<WrittenTag>& SourceFile::tags() const {
  std::call_once(m_read, [this] {
    if (const auto syntax = syntax_of(m_path)) {
      m_tags = written_tags(m_text, *syntax);
    }
  });
  return m_tags;
}

const WrittenTag* SourceFile::parent_of(const WrittenTag& tag) const {
  return tag.parent == k_no_tag ? nullptr : &tags()[tag.parent];
}

annotation::SourcePlace SourceFile::place_of(std::string_view part) const {
  const auto position =
      markup::PositionCounter(m_text).at(static_cast<std::size_t>(part.data() - m_text.data()));
  return {m_path, position.line, position.column};
}

} // namespace vi::provenance
