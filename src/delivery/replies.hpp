#pragma once

#include "briefing/check_in_result.hpp"
#include "store/tables/sessions.hpp"

namespace vi::delivery {

/// Whether the session has a reply that no agent has been given.
bool has_unread_reply(store::Transaction& transaction, const std::string& session_id);

/// Whether the session has a reply that this agent, which has `received`, has not been given.
bool has_new_reply(store::Transaction& transaction, const std::string& session_id,
                   const std::set<std::string>& received);

/// Adds the sessions' pending replies to the result, and marks them as delivered. A briefing takes
/// as many as fit, the new ones first. Returns their names, for `ToolAnswer::given`.
std::vector<std::string> deliver_replies(store::Transaction& transaction,
                                         const std::vector<store::Session>& sessions,
                                         const std::set<std::string>& received,
                                         control::Format format, briefing::CheckInResult& result);

/// Whether the thread's last question has no reply after it.
bool awaits_answer(const std::vector<store::Message>& thread);

} // namespace vi::delivery
