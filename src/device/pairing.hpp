#pragma once

// One device's way from a QR code to a credential, and what passes between it and the desktop.

#include "protocol/tab.hpp"

#include <chrono>
#include <deque>

namespace vi::device {

using Clock = std::chrono::steady_clock;

/// The time to use the code and confirm the device.
constexpr std::chrono::minutes k_time_to_pair{2};
/// A pairing ends when no tab has shown its review for this long.
constexpr std::chrono::minutes k_time_without_desktop{10};

/// Not thread-safe.
class Pairing {
public:
  Pairing(std::string session_id, std::string origin, Clock::time_point now);

  protocol::DeviceView view() const;
  bool has_expired(Clock::time_point now) const;

  // The desktop's side

  /// Fails unless that is the number of the device that is asking.
  void confirm(std::string_view number);

  /// Makes a tab the one that gets the device's acts, in place of any other. Gives its turn.
  std::int64_t desktop_arrived();
  void desktop_left(std::int64_t turn, Clock::time_point now);
  /// Whether some tab takes the acts. When none does, the earlier ones must ask again.
  bool has_desktop() const {
    return !m_without_desktop_since;
  }
  /// The acts that have come, the oldest first. None for a tab whose turn is over.
  std::deque<protocol::DeviceAct> take_acts(std::int64_t turn);

  void show_state(protocol::DesktopState state);
  void show_picture(std::string id, std::string jpeg);

  // The device's side

  /// Exchanges the code for a credential, once.
  std::string use_code(std::string_view code, std::string peer);
  /// Fails unless it is the device's. Until the person confirms, it is good only for `update`.
  void require_credential(std::string_view credential) const;

  void count_connection(int change);
  protocol::DeviceUpdate update() const;
  const std::string& picture() const;
  void add_act(protocol::DeviceAct act);

private:
  void require_confirmed() const;

  const std::string m_session_id;
  const std::string m_origin;
  protocol::DeviceState m_state = protocol::DeviceState::offered;
  const Clock::time_point m_offered_at;
  const std::string m_code;
  const std::string m_credential;
  const std::string m_number;
  std::string m_peer;
  int m_connections = 0;

  std::int64_t m_turn = 0;
  /// Nothing while a tab takes the acts.
  std::optional<Clock::time_point> m_without_desktop_since;
  std::deque<protocol::DeviceAct> m_acts;
  std::optional<protocol::DesktopState> m_desktop;
  std::optional<std::string> m_picture_id;
  std::string m_picture;
};

} // namespace vi::device
