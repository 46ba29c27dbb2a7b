#pragma once

#include "check/model/report.hpp"
#include "check/runner/check_job.hpp"
#include "control/check_control.hpp"
#include "providers/settings.hpp"
#include "store/database/store.hpp"

namespace vi::check {

/// The model's part in one check, in three steps around the measuring. None of them fails, and
/// without `judge` none does anything.
class SecondOpinion {
public:
  /// `store` has the agreements, and may be null.
  SecondOpinion(const control::CheckOrder& order, const fs::path& settings_file,
                store::Store* store, providers::IsAbandoned is_abandoned);

  /// The job with the brief's claims to look for too, and with pictures for the model.
  CheckJob widen(CheckJob job);

  /// Takes what `widen` added out of the observation, so that nothing measured depends on it.
  void take_own(Observation& seen);

  /// Asks about what is still uncertain, and adds the opinions.
  void add_to(Report& report);

private:
  protocol::ChatReply ask(const protocol::Chat& chat, int share_of_time);

  const Request m_request;
  const providers::IsAbandoned m_is_abandoned;
  const std::chrono::steady_clock::time_point m_deadline;
  providers::Settings m_settings;
  /// Nothing unless a model may be asked.
  std::optional<providers::Model> m_model;
  std::vector<GradedClaim> m_brief_claims;
  std::vector<Picture> m_pictures;
  Judging m_judging;
};

} // namespace vi::check
