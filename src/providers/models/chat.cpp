#include "providers/models/chat.hpp"

#include "providers/models/dialect.hpp"
#include "util/text.hpp"

#include <algorithm>

namespace vi::providers {
namespace {

constexpr double k_million = 1e6;
constexpr double k_seconds_in_minute = 60;

struct Error {
  std::string message;
};

/// Every provider words a complaint in `error.message`, and Ollama also in `error` itself.
struct Complaint {
  json::Raw error;
};

void describe(json::Object& object, Error& error) {
  object.field("message", error.message);
}

void describe(json::Object& object, Complaint& complaint) {
  object.field("error", complaint.error);
}

std::string complaint_in(std::string_view body) {
  try {
    const auto error = json::decode<Complaint>(body, "").error;
    return error.is_object() ? json::decode<Error>(error.text, "").message
                             : json::decode<std::string>(error.text, "");
  } catch (const util::Failure&) {
    return "";
  }
}

Dialect dialect_of(Provider provider) {
  constexpr std::array dialects{local_dialect, openai_dialect, gemini_dialect, anthropic_dialect};
  return dialects.at(static_cast<std::size_t>(provider))();
}

net::Response send(const Model& model, const Chat& chat, const Timeouts& timeouts) {
  auto request = dialect_of(model.provider).request_for(model, chat);
  request.headers.emplace_back("Content-Type", "application/json");
  try {
    return post(model.endpoint, std::move(request), timeouts);
  } catch (const util::Failure& failure) {
    throw failure_of(model, failure.what());
  }
}

/// Takes the pictures out. Says whether there were any.
bool remove_pictures(Chat& chat) {
  bool had_any = false;
  for (auto& message : chat.messages) {
    if (!message.pictures.empty()) {
      had_any = true;
      message.pictures.clear();
      message.text += "\nThe pictures were left out, since you cannot take any.";
    }
  }
  return had_any;
}

} // namespace

ChatReply ask(const Model& model, const Chat& chat, const Timeouts& timeouts) {
  auto answer = send(model, chat, timeouts);
  // A local model may lack tools or read only text, which its server reports with either status. A
  // judge is of no use without its pictures.
  bool is_blind = false;
  for (auto plain = chat; model.provider == Provider::local && !chat.answer_schema &&
                          (answer.status == 400 || answer.status == 500);) {
    if (!plain.tools.empty() && complaint_in(answer.body).find("tools") != std::string::npos) {
      plain.tools.clear();
    } else if (remove_pictures(plain)) {
      is_blind = true;
    } else {
      break;
    }
    answer = send(model, plain, timeouts);
  }
  if (answer.status / 100 != 2) {
    // The words of a refused key are left out, since they may repeat it.
    const auto complaint = answer.status == 401 || answer.status == 403
                               ? ""
                               : safe_to_show(model.endpoint, complaint_in(answer.body));
    throw failure_of(
        model,
        meaning_of(answer.status, model.variable) +
            (complaint.empty() ? "" : ", saying " + util::quote(complaint, complaint.size() + 2)));
  }
  if (const auto& key = model.endpoint.key;
      key.size() >= 8 && answer.body.find(key) != std::string::npos) {
    throw failure_of(model, "its reply repeated the key");
  }
  try {
    auto reply = dialect_of(model.provider).reply_in(answer.body);
    reply.is_blind = is_blind;
    return reply;
  } catch (const util::Failure& failure) {
    throw failure_of(model, "its reply was malformed (" +
                                safe_to_show(model.endpoint, failure.what()) + ")");
  }
}

std::optional<double> estimate_cost(const Settings& settings, const std::string& model,
                                    const protocol::Usage& usage) {
  const auto found = settings.prices.find(model);
  if (found == settings.prices.end()) {
    return std::nullopt;
  }
  const auto& price = found->second;
  const auto tokens = [](std::optional<std::int64_t> count) {
    return static_cast<double>(std::max<std::int64_t>(0, count.value_or(0))) / k_million;
  };
  const auto others = bounded(usage.cached.value_or(0)) + bounded(usage.audio_input.value_or(0)) +
                      bounded(usage.image_input.value_or(0));
  const std::array<std::pair<double, std::optional<double>>, 7> parts{{
      {tokens(bounded(usage.input) - others), price.input},
      {tokens(usage.cached), price.cached ? price.cached : price.input},
      {tokens(usage.image_input), price.image_input ? price.image_input : price.input},
      {tokens(usage.audio_input), price.audio_input},
      {tokens(bounded(usage.output) - bounded(usage.audio_output.value_or(0))), price.output},
      {tokens(usage.audio_output), price.audio_output},
      {usage.seconds.value_or(0) / k_seconds_in_minute, price.minute},
  }};
  double dollars = 0;
  for (const auto& [amount, each] : parts) {
    if (amount > 0 && !each) {
      return std::nullopt;
    }
    dollars += amount * each.value_or(0);
  }
  return dollars;
}

} // namespace vi::providers
