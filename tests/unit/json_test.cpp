#include "catch.hpp"

#include "util/json.hpp"

#include <array>

namespace vi {
namespace {

enum class Side { left, right };

constexpr auto names_of(Side /*unused*/) {
  return std::array{"left", "right"};
}

struct Shelf {
  Side side = Side::left;
  double width = 0;
  std::optional<std::int64_t> books;
};

void describe(json::Object& object, Shelf& shelf) {
  object.field("side", shelf.side);
  object.field("width", shelf.width);
  object.field("books", shelf.books);
  object.close();
}

std::vector<Shelf> decode(const std::string& text) {
  return json::decode<std::vector<Shelf>>(text, "The list");
}

} // namespace

TEST_CASE("a description reads and writes the same document") {
  const std::string text = R"([{"side":"right","width":2,"books":3},{"side":"left","width":0.5}])";
  CHECK(json::encode(decode(text)) == text);
}

TEST_CASE("a decoding failure names the field") {
  CHECK_THROWS_WITH(decode(R"([{"side":"left"}])"), "The list: `[0].width` is missing.");
  CHECK_THROWS_WITH(decode(R"([{"side":"up","width":1}])"),
                    ContainsSubstring("`[0].side` must be one of left, right"));
  CHECK_THROWS_WITH(decode(R"([{"side":"left","width":1,"books":1.5}])"),
                    ContainsSubstring("`[0].books` must be a whole number"));
  CHECK_THROWS_WITH(decode(R"([{"side":"left","width":1,"colour":1}])"),
                    ContainsSubstring("`[0].colour` is not known"));
  CHECK_THROWS_WITH(decode("[\n{]"), ContainsSubstring("line 2"));
}

TEST_CASE("nesting is limited to 128 levels, and brackets in strings do not count") {
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '[') + R"("\"[[[")" + std::string(depth, ']');
  };
  CHECK(json::decode<json::Raw>(nested(128), "It").text == nested(128));
  CHECK_THROWS_WITH(json::decode<json::Raw>(nested(129), "It"), ContainsSubstring("128 levels"));
}

} // namespace vi
