#include "matching_rules.hpp"
#include "target.hpp"
#include "util/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vi::fuzz {
namespace {

using namespace resolution;

/// Two outlines as the probe writes them, with a form feed between them.
void outline(std::string_view input) {
  const auto before = unless_refused([&] { return read_outline(take_field(input, '\f')); });
  const auto after = unless_refused([&] { return read_outline(input); });
  if (before) {
    check_comparison(*before, after.value_or(*before));
  }
}

/// Writes the probe's format from one in which any text is a tree, so that no mutation is wasted.
/// An element is a line, indented a space for each level:
///
///   TAG|TEXT|TAIL|NAME=VALUE|DISPLAY|COLOR|FONT-SIZE|X Y WIDTH HEIGHT
class Sketch {
public:
  explicit Sketch(std::string_view text) {
    add("body", 0);
    while (!text.empty()) {
      const auto line = take_field(text);
      const auto depth = std::min(line.find_first_not_of(' '), line.size());
      add(line.substr(depth), depth + 1);
    }
  }

  Outline read() const {
    return read_outline(fmt::format("1 3 {0} {0} 0 1 2{1}{2}\n{3}", m_children.size(), m_styles,
                                    m_nodes, m_strings));
  }

private:
  std::string number_of(std::string_view text) {
    m_strings.append("\n").append(text);
    return fmt::format(" {}", m_string_count++);
  }

  void add(std::string_view line, std::size_t depth) {
    auto [tag, text, tail, attribute, display, color, size, box] = fields_of<8>(line, '|');
    const auto index = m_children.size();
    m_children.push_back(0);
    m_open.resize(std::min(depth, m_open.size()));
    m_nodes += m_open.empty()
                   ? " 0 1"
                   : fmt::format(" {} {}", m_open.back() + 1, ++m_children[m_open.back()]);
    m_open.push_back(index);
    m_nodes += display == "none" ? " 0" : " 4";
    for (const auto part : {tag.empty() ? "div" : tag, text, tail}) {
      m_nodes += number_of(part);
    }
    for (const auto pixels : fields_of<4>(box, ' ')) {
      m_nodes += fmt::format(" {}", util::parse_integer(pixels).value_or(0) % 100'000 * 16);
    }
    m_nodes += fmt::format(" {} 0 1", index);
    for (const auto part : fields_of<2>(attribute, '=')) {
      m_nodes += number_of(part);
    }
    for (const auto part : {display, color, size}) {
      m_styles += number_of(part);
    }
  }

  std::string m_strings = "display\ncolor\nfont-size";
  std::size_t m_string_count = 3;
  std::string m_styles;
  std::string m_nodes;
  std::vector<std::size_t> m_open;
  /// How many each element has so far.
  std::vector<int> m_children;
};

/// Two sketches, with a form feed between them.
void matcher(std::string_view input) {
  const auto before = Sketch(take_field(input, '\f')).read();
  check_matches_itself(before);
  check_comparison(before, Sketch(input).read());
}

const std::array k_targets{Target("outline", outline), Target("matcher", matcher)};

} // namespace
} // namespace vi::fuzz
