#pragma once

#include "protocol/shared.hpp"
#include "store/tables/agents.hpp"

namespace vi::store {

/// A tool's result that gave an envelope.
struct Result {
  std::string agent_id;
  /// `check-in` or `status`.
  ContactKind kind = ContactKind::check_in;
  std::string text;
  /// The hashes of the result's image blocks, each followed by a space.
  std::string pictures;
  /// The whole result's size, if `text` is only this envelope's part and the rest was of other
  /// sessions.
  std::optional<std::int64_t> whole_bytes;
  util::Timestamp at = 0;
};

/// Adds a result unless it repeats the last, and makes its pictures the session's. Of many results,
/// the first and the latest are kept.
void add_result(Transaction& transaction, std::string_view session_id, std::string_view envelope_id,
                const Result& result);

/// Oldest first.
std::vector<Result> results_for(Transaction& transaction, std::string_view envelope_id);

/// The contacts about the envelope, and those about no envelope since it was sent. Oldest first.
std::vector<TimedContact> contacts_for(Transaction& transaction, std::string_view session_id,
                                       std::string_view envelope_id);

} // namespace vi::store
