#include "setup/toml_parser.hpp"

#include "util/text.hpp"

#include <nlohmann/json.hpp>

// toml++ asserts things that invalid input makes false, just before it reports that input. With
// NDEBUG it has the compiler assume them instead.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace vi::setup {
namespace {

Value to_value(const toml::node& node);

Value to_object(const toml::table& table) {
  std::multimap<toml::source_position, std::pair<std::string_view, const toml::node*>> in_order;
  for (const auto& [key, node] : table) {
    in_order.emplace(key.source().begin, std::pair(key.str(), &node));
  }
  auto object = Value::object();
  auto& members = object.get_ref<Value::object_t&>();
  members.reserve(in_order.size());
  for (const auto& [position, member] : in_order) {
    members.emplace_back(std::string(member.first), to_value(*member.second));
  }
  return object;
}

Value to_value(const toml::node& node) {
  if (const auto* table = node.as_table()) {
    return to_object(*table);
  }
  if (const auto* array = node.as_array()) {
    auto elements = Value::array();
    for (const auto& element : *array) {
      elements.push_back(to_value(element));
    }
    return elements;
  }
  if (const auto* string = node.as_string()) {
    return string->get();
  }
  if (const auto* integer = node.as_integer()) {
    return integer->get();
  }
  if (const auto* boolean = node.as_boolean()) {
    return boolean->get();
  }
  if (const auto* real = node.as_floating_point(); real != nullptr && std::isfinite(real->get())) {
    return real->get();
  }
  std::ostringstream spelled;
  spelled << toml::toml_formatter(node);
  return spelled.str();
}

} // namespace

Value parse_toml(const Source& source) {
  check_limits(source);
  try {
    return to_object(toml::parse(source.text));
  } catch (const toml::parse_error& error) {
    auto reason = util::one_line(util::shorten(error.description(), 200));
    if (reason.starts_with("Error ")) {
      reason.front() = 'e';
    }
    throw Flaw(error.source().begin.line, "not valid TOML: " + reason);
  }
}

KeyPath read_toml_key(std::string_view spelled) {
  const auto document = toml::parse(std::string(spelled) + "=0");
  KeyPath key;
  for (const auto* table = &document; table != nullptr;) {
    const auto only = table->begin();
    key.emplace_back(only->first.str());
    table = only->second.as_table();
  }
  return key;
}

} // namespace vi::setup
