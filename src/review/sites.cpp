#include "review/sites.hpp"

#include "artifact/factory/kinds.hpp"
#include "artifact/files/project.hpp"
#include "control/agent_locks.hpp"
#include "control/pairing.hpp"
#include "review/ownership.hpp"
#include "util/text.hpp"

#include <algorithm>

namespace vi::review {
namespace {

constexpr std::int64_t k_most_agents = 100;
constexpr std::size_t k_most_projects = 8;

std::vector<store::Agent> living_agents(const control::DataDirectory& data,
                                        store::Transaction& transaction) {
  auto agents = store::latest_agents(transaction, k_most_agents);
  std::erase_if(agents,
                [&](const auto& agent) { return !control::is_agent_alive(data, agent.id); });
  return agents;
}

/// The agent that the person must mean, if there is no doubt: the one whose app the stage could not
/// show, or else the only one in the project.
std::optional<std::string> agent_for(const control::DataDirectory& data,
                                     store::Transaction& transaction, const store::Session& site) {
  const auto app =
      store::find_session_at(transaction, artifact::names_of(site).source_uri, site.project);
  if (app && has_living_owner(data, *app)) {
    return app->owner_id;
  }
  auto agents = living_agents(data, transaction);
  std::erase_if(
      agents, [&](const auto& agent) { return !artifact::works_in(agent.project, site.project); });
  return agents.size() == 1 ? std::optional(agents.front().id) : std::nullopt;
}

} // namespace

std::vector<protocol::ProjectChoice> projects_for_sites(const OpeningParts& parts) {
  auto transaction = parts.store.begin();
  const auto agents = living_agents(parts.data, transaction);
  auto sessions = store::all_sessions(transaction);
  transaction.commit();

  std::vector<protocol::ProjectChoice> choices;
  const auto offer = [&](protocol::ProjectChoice choice) {
    std::error_code missing;
    if (choices.size() < k_most_projects && fs::is_directory(choice.path, missing) &&
        !artifact::is_top_or_home(choice.path) &&
        std::ranges::count(choices, choice.path, &protocol::ProjectChoice::path) == 0) {
      choices.push_back(std::move(choice));
    }
  };
  for (const auto& agent : agents) {
    offer({agent.project, agent.host_name});
  }
  offer({control::require_pairing(parts.data).project});
  std::ranges::reverse(sessions);
  for (const auto& session : sessions) {
    offer({session.project});
  }
  return choices;
}

protocol::SiteOpened open_site(const OpeningParts& parts, const protocol::SiteRequest& request) {
  const auto opened = open_session(
      parts, {.site = request.origin, .root = std::string(util::trim(request.project))});
  auto transaction = parts.store.begin();
  auto session = store::get_session(transaction, opened.session_id);
  if (!session.owner_id) {
    session.owner_id = agent_for(parts.data, transaction, session);
    store::save_session(transaction, session);
  }
  transaction.commit();
  return {session.id, parts.access.credential_of(session)};
}

} // namespace vi::review
