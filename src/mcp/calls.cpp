#include "mcp/calls.hpp"

#include "mcp/stateless.hpp"

#include <algorithm>
#include <cstdlib>

namespace vi::mcp {
namespace {

using namespace std::chrono_literals;

constexpr auto k_progress_interval = 1s;
constexpr auto k_time_to_finish = 10s;
constexpr std::size_t k_most_calls = 200;

} // namespace

Calls::~Calls() {
  std::unique_lock lock(m_mutex);
  m_closing = true;
  m_changed.notify_all();
  for (const auto& call : m_calls) {
    call.abandoned.raise();
  }
  if (!m_changed.wait_for(lock, k_time_to_finish, [this] { return !is_busy(); })) {
    // The service is stuck, and the host is waiting for this process to exit.
    std::_Exit(EXIT_SUCCESS);
  }
  lock.unlock();
  for (auto& call : m_calls) {
    call.thread.join();
  }
  if (m_reporter.joinable()) {
    m_reporter.join();
  }
}

void Calls::start(const json::Raw& id, CallParams params, Host host, Reply reply) {
  const std::lock_guard lock(m_mutex);
  m_calls.remove_if([](Call& call) {
    if (call.finished) {
      call.thread.join();
    }
    return call.finished;
  });
  if (m_calls.size() >= k_most_calls) {
    const auto* text = "The limit of 200 calls at once is reached. Wait for one to return.";
    reply(result_message(id, completed(tool_result(text, ToolOutcome::failure), params.era)));
    return;
  }
  auto& call = m_calls.emplace_back();
  call.id = id;
  call.progress_token = params.progress_token;
  call.thread = std::thread([this, &call, params = std::move(params), host = std::move(host),
                             reply = std::move(reply)] { run(call, params, host, reply); });
  if (!m_reporter.joinable()) {
    m_reporter = std::thread([this] { report_progress(); });
  }
  m_changed.notify_all();
}

void Calls::cancel(const json::Raw& id) {
  const std::lock_guard lock(m_mutex);
  for (auto& call : m_calls) {
    if (call.id == id) {
      call.cancelled = true;
      call.abandoned.raise();
    }
  }
}

void Calls::run(Call& call, const CallParams& params, const Host& host, const Reply& reply) {
  const CallContext context{.host = host,
                            .thread = params.thread,
                            .sends_progress = params.progress_token.has_value(),
                            .abandoned = call.abandoned,
                            .report = [&](const std::string& text) {
                              const std::lock_guard lock(m_mutex);
                              call.progress_text = text;
                            }};
  std::optional<control::ToolAnswer> answer;
  auto outcome = ToolOutcome::success;
  try {
    m_workspace.await_answer();
    answer = m_results.of(params.name, params.arguments, host, [&](const json::Raw& known) {
      return m_agent.call(params.name, known, context);
    });
  } catch (const std::exception& error) {
    answer = {error.what()};
    outcome = ToolOutcome::failure;
  }

  const std::lock_guard lock(m_mutex);
  if (answer && !call.cancelled) {
    m_agent.conversation_of(context).note_given(*answer);
    const auto result = tool_result(answer->text, outcome, answer->pictures);
    reply(result_message(call.id, completed(result, params.era)));
  } else {
    reply(std::nullopt);
  }
  call.finished = true;
  m_changed.notify_all();
}

void Calls::report_progress() {
  std::unique_lock lock(m_mutex);
  while (!m_closing) {
    m_changed.wait(lock, [this] { return m_closing || is_busy(); });
    if (m_changed.wait_for(lock, k_progress_interval, [this] { return m_closing || !is_busy(); })) {
      continue;
    }
    for (auto& call : m_calls) {
      if (call.progress_token && !call.finished && !call.cancelled) {
        m_output.write(progress_message(*call.progress_token, ++call.progress, call.progress_text));
      }
    }
  }
}

bool Calls::is_busy() const {
  return !std::ranges::all_of(m_calls, &Call::finished);
}

} // namespace vi::mcp
