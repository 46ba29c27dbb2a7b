#include "cli/interruption.hpp"

#include <array>
#include <atomic>
#include <csignal>

namespace vi::cli {
namespace {

constexpr std::array k_ending_signals{SIGINT, SIGTERM, SIGHUP};

std::atomic<const util::Wakeup*> current_flag = nullptr;
std::atomic<int> received_signal = 0;

void interrupt(int signal) {
  received_signal = signal;
  if (const auto* flag = current_flag.load()) {
    flag->raise();
  }
}

} // namespace

Interruption::Interruption() {
  current_flag = &m_flag;
  for (const int signal : k_ending_signals) {
    static_cast<void>(std::signal(signal, interrupt));
  }
}

Interruption::~Interruption() {
  for (const int signal : k_ending_signals) {
    static_cast<void>(std::signal(signal, SIG_DFL));
  }
  current_flag = nullptr;
  if (received_signal != 0) {
    static_cast<void>(std::raise(received_signal));
  }
}

} // namespace vi::cli
