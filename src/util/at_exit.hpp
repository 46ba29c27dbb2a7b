#pragma once

#include <utility>

namespace vi::util {

/// Calls a function, which must not throw, when its scope ends.
template <class Function>
class AtExit {
public:
  explicit AtExit(Function function) : m_function(std::move(function)) {}
  AtExit(const AtExit&) = delete;
  AtExit& operator=(const AtExit&) = delete;
  ~AtExit() {
    m_function();
  }

private:
  Function m_function;
};

} // namespace vi::util
