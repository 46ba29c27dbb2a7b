#include "catch.hpp"
#include "evidence/model/side_effects.hpp"

using namespace vi::evidence;

namespace {

SideEffect recoloured(const std::string& selector, const std::string& before,
                      const std::string& after) {
  return {{.selector = selector, .label = selector, .changes = {{"color", before, after}}}};
}

std::vector<std::string> selectors_of(const SideEffects& effects) {
  std::vector<std::string> selectors;
  for (const auto& entry : effects.listed()) {
    selectors.push_back(entry.change.selector);
  }
  return selectors;
}

} // namespace

TEST_CASE("a side effect outlasts its base only while it is unseen") {
  SideEffects effects{"/", "first"};
  effects.replace({recoloured("nav", "red", "blue"), recoloured("footer", "red", "blue")});
  effects.entries.front().notice = SideEffect::Notice::seen;
  effects.replace({recoloured("nav", "red", "blue"), recoloured("footer", "red", "blue")});
  CHECK(selectors_of(effects) == std::vector<std::string>{"nav", "footer"});

  effects.move_to("second");
  effects.replace({recoloured("h1", "red", "blue")});
  CHECK(selectors_of(effects) == std::vector<std::string>{"h1", "footer"});
}

TEST_CASE("a side effect that has been undone is no longer listed") {
  SideEffects effects{"/", "first"};
  effects.replace({recoloured("nav", "red", "blue")});
  effects.replace({});
  CHECK(effects.listed().empty());

  effects.replace({recoloured("nav", "red", "blue")});
  effects.move_to("second");
  effects.replace({recoloured("nav", "blue", "red")});
  CHECK(effects.listed().empty());
}
