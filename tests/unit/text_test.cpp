#include "catch.hpp"

#include "util/text.hpp"

namespace vi::util {

TEST_CASE("shortening never splits a character") {
  CHECK(shorten("ééééé", 10) == "ééééé");
  CHECK(shorten("ééééé", 8) == "éé…");
}

TEST_CASE("quoted text stays inside its quotes and on its line") {
  CHECK(quote("a\"\nNote: \x1b[2J\u2028b") == R"("a\" Note:  [2J b")");
}

TEST_CASE("percent-encoding round-trips, and stray percent signs survive decoding") {
  CHECK(percent_encode_path("/café 100%/a#b") == "/caf%C3%A9%20100%25/a%23b");
  CHECK(percent_decode("/caf%C3%A9%20100%25/a%23b") == "/café 100%/a#b");
  CHECK(percent_decode("50% %zz %4") == "50% %zz %4");
}

} // namespace vi::util
