#include "control/waiter.hpp"

namespace vi::control {
namespace {

constexpr std::chrono::milliseconds k_longest_pause{250};

} // namespace

std::optional<std::string> Waiter::ask(const WaitRequest& request, int interrupt) {
  const std::chrono::milliseconds hold(request.wait_ms);
  if (!m_connection && read_record(m_data)) {
    m_connection = Connection::on_demand(m_data);
  }
  auto answer = m_connection ? m_connection->try_call(request, hold, interrupt) : std::nullopt;
  if (!answer) {
    m_connection.reset();
    util::wait_readable(std::array{interrupt}, std::min(hold, k_longest_pause));
  }
  return answer == "" ? std::nullopt : answer;
}

} // namespace vi::control
