#pragma once

#include "protocol/tab.hpp"
#include "store/database/sqlite.hpp"

namespace vi::store {

/// A call that no tab takes within this time never runs, even after a restart of the service.
constexpr std::int64_t k_time_to_take_ms = 5000;

/// Also forgets the session's oldest calls.
void add_page_call(Transaction& transaction, std::string_view session_id, const PageCall& call);
std::optional<PageCall> find_page_call(Transaction& transaction, std::string_view id);
void remove_page_call(Transaction& transaction, std::string_view id);

/// The calls that a tab may still take.
std::vector<PageCall> asked_page_calls(Transaction& transaction, std::string_view session_id);
/// The calls of tools, oldest first.
std::vector<PageCall> traced_page_calls(Transaction& transaction, std::string_view session_id);

/// True for the first tab that asks in time, and never again.
bool take_page_call(Transaction& transaction, std::string_view session_id, std::string_view id);

/// Does nothing unless the call is in the state `from`.
void end_page_call(Transaction& transaction, std::string_view session_id, PageCallState from,
                   const protocol::PageAnswer& answer);

} // namespace vi::store
