#include "review/sending.hpp"

#include "annotation/compose.hpp"
#include "briefing/briefing_inputs.hpp"
#include "review/writing.hpp"
#include "store/tables/annotations.hpp"
#include "store/tables/envelopes.hpp"
#include "util/crypto.hpp"

#include <fmt/core.h>

#include "artifact/factory/kinds.hpp"
#include <algorithm>

namespace vi::review {
namespace {

using annotation::Act;
using annotation::Annotation;
using annotation::Intent;

/// The wait for evidence is short, since a page may write to the clipboard only just after a click.
constexpr std::chrono::seconds k_copy_timeout{3};

/// The Annotations with these ids that allow the act, each once.
std::vector<Annotation> allowing(Act act, store::Transaction& transaction,
                                 const std::string& session_id,
                                 const std::vector<std::string>& ids) {
  std::vector<Annotation> annotations;
  std::set<std::string> seen;
  for (const auto& id : ids) {
    auto found = find_in_session(transaction, session_id, id);
    if (found && found->lifecycle.allows(act) && seen.insert(id).second) {
      annotations.push_back(std::move(*found));
    }
  }
  return annotations;
}

/// Supersedes an amended Annotation, unless another tab has given a verdict on it meanwhile.
void supersede(store::Transaction& transaction, const std::string& id) {
  auto amended = store::find_annotation(transaction, id);
  if (amended && amended->lifecycle.allows(Act::supersede)) {
    amended->lifecycle.apply(Act::supersede);
    store::save_annotation(transaction, *amended);
  }
}

void post(store::Transaction& transaction, const store::Session& session,
          std::vector<Annotation> annotations, Intent intent, const std::string& key) {
  const auto is_amendment = intent == Intent::steering;
  std::erase_if(annotations, [&](const Annotation& annotation) {
    return annotation.supersedes.has_value() != is_amendment;
  });
  if (annotations.empty()) {
    return;
  }
  const annotation::EnvelopeHeader header{.envelope_id = util::random_id("env"),
                                          .artifact = artifact::identity_of(session),
                                          .intent = intent,
                                          .idempotency_key = is_amendment ? key + "-steering" : key,
                                          .time = util::format_time(util::now())};
  store::add_envelope(transaction, compose_envelope(header, annotations), session.id);
  std::int64_t position = 0;
  for (auto& annotation : annotations) {
    annotation.lifecycle.apply(Act::send);
    annotation.envelope_id = header.envelope_id;
    annotation.position = position++;
    store::save_annotation(transaction, annotation);
    if (annotation.supersedes) {
      supersede(transaction, *annotation.supersedes);
    }
  }
}

} // namespace

bool send_queued(store::Transaction& transaction, const store::Session& session,
                 const std::vector<std::string>& annotation_ids, const std::string& key) {
  if (annotation_ids.size() > annotation::k_max_annotations_in_envelope) {
    throw util::too_large(fmt::format("One Send is limited to {} Annotations, and this has {}.",
                                      annotation::k_max_annotations_in_envelope,
                                      annotation_ids.size()));
  }
  const auto queued = allowing(Act::send, transaction, session.id, annotation_ids);
  post(transaction, session, queued, Intent::steering, key);
  post(transaction, session, queued, Intent::next_pass, key);
  return !queued.empty();
}

void reorder_queue(store::Transaction& transaction, const std::string& session_id,
                   const std::vector<std::string>& annotation_ids) {
  auto annotations = allowing(Act::queue, transaction, session_id, annotation_ids);
  std::set<std::int64_t> ranks;
  for (const auto& annotation : annotations) {
    ranks.insert(annotation.rank);
  }
  for (auto& annotation : annotations) {
    const auto rank = ranks.extract(ranks.begin()).value();
    if (std::exchange(annotation.rank, rank) != rank) {
      store::save_annotation(transaction, annotation);
    }
  }
}

std::string brief_queue(store::Storage& storage, evidence::EvidenceSource& source,
                        const std::string& session_id, const std::optional<std::string>& only) {
  const auto inputs =
      briefing::gather_inputs(storage, session_id, source.await(session_id, k_copy_timeout, {}));
  auto transaction = storage.store.begin();
  auto queue = store::open_annotations(transaction, session_id);
  std::erase_if(queue, [&](const auto& each) {
    return only ? each.id != *only : !each.lifecycle.allows(Act::send);
  });
  std::ranges::sort(queue, {}, &Annotation::rank);
  return briefing::brief_queue(
      briefing::for_briefing(storage, transaction, session_id, inputs, std::move(queue)));
}

} // namespace vi::review
