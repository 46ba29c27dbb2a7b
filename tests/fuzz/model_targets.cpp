#include "../unit/temporary_folder.hpp"
#include "check/model/opinions.hpp"
#include "providers/models/dialect.hpp"
#include "target.hpp"

#include <algorithm>

namespace vi::fuzz {
namespace {

bool is_one_line(std::string_view text) {
  return text.find_first_of("\n\r\x1b") == std::string::npos;
}

/// Every provider's parser reads each body, and what it keeps is then sent back in a later turn.
void model_reply(std::string_view body) {
  using namespace providers;
  for (const auto& dialect :
       {local_dialect(), openai_dialect(), gemini_dialect(), anthropic_dialect()}) {
    const auto reply = unless_refused([&] { return dialect.reply_in(body); });
    if (!reply) {
      continue;
    }
    const auto usage = reply->usage.value_or(protocol::Usage());
    require(usage.input >= 0 && usage.output >= 0, "no count of tokens is negative");
    const protocol::ChatMessage turn{.said = reply->said};
    const auto request =
        unless_refused([&] { return dialect.request_for({}, {.messages = {turn}}); });
    require(!request || !checked_json(request->body).empty(), "a later request is JSON");
  }
}

void opinions(std::string_view text) {
  const protocol::ChatReply reply{.text = std::string(text), .ending = protocol::Ending::whole};
  if (const auto claims = unless_refused([&] { return check::claims_in(reply, 3); })) {
    require(claims->size() <= 3 && std::ranges::all_of(*claims, is_one_line),
            "a brief gives a few claims, each on one line");
  }
  const auto given = unless_refused([&] { return check::opinions_in(reply, {"a", "b"}, "m"); });
  require(!given || given->size() == 2, "each claim gets one opinion");
  for (const auto& opinion : given.value_or(std::vector<check::Opinion>())) {
    require(!opinion.evidence.empty() && is_one_line(opinion.evidence), "an opinion has a reason");
    require(opinion.basis == check::Basis::model || opinion.status == check::Standing::uncertain,
            "a claim that the model did not answer is uncertain");
  }
}

void provider_settings(std::string_view bytes) {
  static const TemporaryFolder folder;
  const auto path = folder.write("speech.json", bytes);
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  constexpr const char* key = "sk-a-key-that-no-input-holds";
  const auto settings = providers::read_settings(path, {{"OPENAI_API_KEY", key}});
  require(!contains(settings.problem.value_or("") + settings.model_problem.value_or(""), key),
          "no complaint quotes a key");
  require(!settings.problem ||
              std::ranges::none_of(settings.engines, [](auto& one) { return !!one.endpoint; }),
          "refused settings configure no engine");
}

const std::array k_targets{Target("model-reply", model_reply), Target("opinions", opinions),
                           Target("provider-settings", provider_settings)};

} // namespace
} // namespace vi::fuzz
