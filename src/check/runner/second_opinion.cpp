#include "check/runner/second_opinion.hpp"

#include "check/model/handoff.hpp"
#include "providers/models/chat.hpp"
#include "providers/models/models.hpp"
#include "util/lists.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vi::check {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

constexpr std::size_t k_most_brief_claims = 12;
constexpr std::int64_t k_pictures_for_model = 4;
constexpr std::chrono::milliseconds k_longest_for_tool = 110s;
constexpr auto k_time_to_answer = 3s;

steady_clock::duration time_for(const control::CheckOrder& order) {
  if (order.variables) {
    return control::k_time_to_judge;
  }
  const std::chrono::milliseconds timeout(order.timeout_ms.value_or(k_longest_for_tool.count()));
  return std::min(timeout, k_longest_for_tool) - k_time_to_answer;
}

/// Typing `--judge` is the person's agreement, for that check, to a model on this machine. For any
/// other they also name its origin. A tool or a request can do neither.
bool is_agreed(const control::CheckOrder& order, store::Store* store,
               const providers::Endpoint& endpoint) {
  const auto& origin = endpoint.origin;
  const auto names_it = [&](const std::string& given) {
    return markup::parse_origin(given).text == origin.text;
  };
  if (order.variables &&
      (origin.is_loopback() || std::ranges::any_of(order.agreed_origins, names_it))) {
    return true;
  }
  if (store == nullptr) {
    return false;
  }
  auto transaction = store->begin();
  return store::has_agreement(transaction, origin.text, store::Cover::everything);
}

} // namespace

SecondOpinion::SecondOpinion(const control::CheckOrder& order, const fs::path& settings_file,
                             store::Store* store, providers::IsAbandoned is_abandoned)
    : m_request(order.arguments.request), m_is_abandoned(std::move(is_abandoned)),
      m_deadline(steady_clock::now() + time_for(order)) {
  if (!m_request.judge) {
    return;
  }
  m_settings =
      providers::read_settings(settings_file, order.variables.value_or(providers::own_variables()));
  const auto& model = m_settings.model;
  if (!model) {
    m_judging.problems.push_back(m_settings.model_problem.value_or(providers::k_no_model));
  } else if (!is_agreed(order, store, model->endpoint)) {
    m_judging.problems.push_back(fmt::format(
        "The person has not agreed to send pictures to {0}. They can, with `visual-intent models "
        "--agree {0}`.",
        model->endpoint.origin.text));
  } else {
    m_model = model;
  }
}

protocol::ChatReply SecondOpinion::ask(const protocol::Chat& chat, int share_of_time) {
  const auto& model = m_model.value();
  const auto began = steady_clock::now();
  const auto limit = std::chrono::floor<std::chrono::seconds>((m_deadline - began) / share_of_time);
  if (limit < 1s) {
    throw util::unavailable(fmt::format("{} was not asked, since the time was up.", model.title()));
  }
  m_judging.model = model.title();
  auto reply = providers::ask(model, chat, {limit, m_is_abandoned});
  m_judging.elapsed_ms += (steady_clock::now() - began) / 1ms;
  if (reply.usage) {
    const auto before = m_judging.usage.value_or(protocol::Usage());
    m_judging.usage = {before.input + reply.usage->input, before.output + reply.usage->output};
    if (const auto dollars = providers::estimate_cost(m_settings, model.name, *reply.usage)) {
      m_judging.dollars = m_judging.dollars.value_or(0) + *dollars;
    }
  }
  return reply;
}

CheckJob SecondOpinion::widen(CheckJob job) {
  if (!m_model) {
    return job;
  }
  job.plain_pictures = k_pictures_for_model;
  if (!m_request.brief) {
    return job;
  }
  const auto began = steady_clock::now();
  std::optional<protocol::ChatReply> reply;
  try {
    reply = ask(chat_on_brief(*m_request.brief, k_most_brief_claims), 4);
    std::ranges::move(claims_in(*reply, k_most_brief_claims),
                      std::back_inserter(job.request.expect));
  } catch (const util::Failure& failure) {
    util::add_once(
        m_judging.problems,
        std::string(reply ? failure_of(*m_model, failure.what()).what() : failure.what()));
  }
  // The sweep keeps all its time, so that a slow model changes no finding.
  job.sweep_deadline += steady_clock::now() - began;
  return job;
}

void SecondOpinion::take_own(Observation& seen) {
  const auto own =
      seen.claims.begin() + std::min(std::ssize(seen.claims), std::ssize(m_request.expect));
  m_brief_claims.assign(own, seen.claims.end());
  seen.claims.erase(own, seen.claims.end());
  m_pictures = std::move(seen.plain_pictures);
}

void SecondOpinion::add_to(Report& report) {
  if (!m_request.judge) {
    return;
  }
  std::vector<std::string> claims;
  std::vector<Opinion> opinions;
  for (const auto& claim : report.claims) {
    if (claim.status == Standing::uncertain) {
      claims.push_back(claim.text);
    }
  }
  const auto name = m_model ? m_model->title() : "";
  for (const auto& claim : m_brief_claims) {
    // Such a claim is still the model's reading of the brief.
    if (claim.status == Standing::uncertain) {
      claims.push_back(claim.text);
    } else {
      opinions.push_back({claim.text, claim.status, claim.evidence, name, Basis::measurement});
    }
  }
  if (m_request.brief && m_brief_claims.empty()) {
    claims.push_back(*m_request.brief);
  }
  if (m_model && claims.empty() && opinions.empty()) {
    m_judging.problems.emplace_back("There is no brief and no uncertain claim to ask about.");
  } else if (m_model && !claims.empty()) {
    std::optional<protocol::ChatReply> reply;
    try {
      if (m_pictures.empty()) {
        throw util::unavailable("No picture could be taken for the model.");
      }
      std::ranges::transform(m_pictures, std::back_inserter(m_judging.saw), &Picture::label);
      reply = ask(chat_on_claims(claims, m_pictures), 1);
      std::ranges::move(opinions_in(*reply, claims, name), std::back_inserter(opinions));
    } catch (const util::Failure& failure) {
      util::add_once(
          m_judging.problems,
          std::string(reply ? failure_of(*m_model, failure.what()).what() : failure.what()));
      for (const auto& claim : claims) {
        opinions.push_back({claim, Standing::uncertain, "The model gave no answer.", name});
      }
    }
  }
  add_opinions(report, std::move(opinions), std::move(m_judging));
}

} // namespace vi::check
