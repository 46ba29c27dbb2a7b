#include "delivery/trace.hpp"

#include "image/jpeg_size.hpp"
#include "store/delivery/page_calls.hpp"
#include "store/tables/annotations.hpp"
#include "store/tables/envelopes.hpp"
#include "store/tables/models.hpp"
#include "util/system/log.hpp"
#include "util/text.hpp"

namespace vi::delivery {
namespace {

protocol::TracedPicture measure(const store::Storage& storage, std::string hash) {
  try {
    const auto jpeg = storage.pictures.get(hash);
    const auto size = image::size_of_jpeg(jpeg);
    return {std::move(hash), size.width, size.height, std::ssize(jpeg)};
  } catch (const util::Failure&) {
    return {std::move(hash)};
  }
}

} // namespace

void keep_result(store::Storage& storage, const std::string& agent_id, store::ContactKind kind,
                 const control::ToolAnswer& answer, const std::vector<Given>& given) {
  if (given.empty()) {
    return;
  }
  try {
    auto transaction = storage.store.begin();
    for (const auto& each : given) {
      const auto& kept = each.own_part ? *each.own_part : answer;
      store::Result result{
          .agent_id = agent_id, .kind = kind, .text = kept.text, .at = util::now()};
      if (each.own_part) {
        result.whole_bytes = std::ssize(answer.text);
      }
      for (const auto& path : kept.pictures) {
        result.pictures += fs::path(path).stem().string() + " ";
      }
      store::add_result(transaction, each.session_id, each.envelope_id, result);
    }
    transaction.commit();
  } catch (const util::Failure& failure) {
    util::log::error(failure.what());
  }
}

protocol::Trace trace_of(store::Storage& storage, const std::string& session_id,
                         const std::string& envelope_id) {
  auto transaction = storage.store.begin();
  const auto head = store::find_envelope(transaction, envelope_id);
  if (!head || head->session_id != session_id) {
    throw util::not_found("This session has no envelope " + util::quote(envelope_id) + ".");
  }
  protocol::Trace trace{.envelope = store::body_of(transaction, *head),
                        .contacts = store::contacts_for(transaction, session_id, envelope_id),
                        .page_calls = store::traced_page_calls(transaction, session_id),
                        .model_uses = store::latest_model_uses(transaction, session_id)};
  for (const auto& each : store::annotations_in(transaction, envelope_id)) {
    trace.annotations.push_back(
        {each.subject, each.id, each.number, each.note, each.images, each.turn});
  }
  const auto results = store::results_for(transaction, envelope_id);
  for (const auto& result : results) {
    const auto agent = store::find_agent(transaction, result.agent_id);
    trace.results.push_back(
        {result.kind, agent ? agent->host_name : "", result.at, result.text, result.whole_bytes});
  }
  transaction.commit();
  for (std::size_t at = 0; at < results.size(); ++at) {
    for (const auto hash : util::split(results[at].pictures, ' ')) {
      if (!hash.empty()) {
        trace.results[at].pictures.push_back(measure(storage, std::string(hash)));
      }
    }
  }
  return trace;
}

} // namespace vi::delivery
