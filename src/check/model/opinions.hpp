#pragma once

// What a model is asked about a page, and what is made of its answers. No opinion is a measurement.

#include "check/model/observation.hpp"
#include "protocol/tab.hpp"

namespace vi::check {

/// Whose words an opinion's evidence is. A claim that the model drew from the brief may have been
/// measured, and with `none` the evidence says why there is no answer.
enum class Basis { none, model, measurement };

constexpr auto names_of(Basis /*unused*/) {
  return std::array{"none", "model", "measurement"};
}

struct Opinion {
  std::string claim;
  Standing status = Standing::uncertain;
  /// The model's words, or else why there are none.
  std::string evidence;
  std::string model;
  Basis basis = Basis::none;
};

/// The evidence, with whose words it is.
std::string attributed_evidence(const Opinion& opinion);

/// How asking the model went.
struct Judging {
  std::optional<std::string> model;
  /// What the pictures that it was given show.
  std::vector<std::string> saw;
  std::optional<protocol::Usage> usage;
  std::optional<double> dollars;
  std::int64_t elapsed_ms = 0;
  /// Why it was not asked, or did not answer.
  std::vector<std::string> problems;
};

/// Asks for at most `most` claims that a brief makes.
protocol::Chat chat_on_brief(const std::string& brief, std::size_t most);

/// The claims, each after its importance, as `--expect` takes them. Fails, with a clause, unless
/// the reply is whole and well formed.
std::vector<std::string> claims_in(const protocol::ChatReply& reply, std::size_t most);

protocol::Chat chat_on_claims(const std::vector<std::string>& claims,
                              const std::vector<Picture>& pictures);

/// An opinion on each claim. One that lacks exactly one answer with evidence is uncertain. Fails,
/// with a clause, unless the reply is whole and well formed.
std::vector<Opinion> opinions_in(const protocol::ChatReply& reply,
                                 const std::vector<std::string>& claims, const std::string& model);

void describe(json::Object& object, Opinion& opinion);
void describe(json::Object& object, Judging& judging);

} // namespace vi::check
