// libFuzzer's entry point. FUZZ_TARGET names the target, so that one link serves them all.

#include "target.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

vi::fuzz::Run chosen_target() {
  const char* name = std::getenv("FUZZ_TARGET");
  const auto found = vi::fuzz::targets().find(name != nullptr ? name : "");
  if (found == vi::fuzz::targets().end()) {
    std::fputs("Set FUZZ_TARGET to the name of a folder in tests/fuzz/inputs.\n", stderr);
    std::_Exit(2);
  }
  return found->second;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto run = chosen_target();
  run({reinterpret_cast<const char*>(data), size});
  return 0;
}
