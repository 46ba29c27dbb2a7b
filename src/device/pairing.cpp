#include "device/pairing.hpp"

#include "util/crypto.hpp"
#include "util/failure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace vi::device {
namespace {

using protocol::DeviceState;

constexpr std::size_t k_most_waiting_acts = 200;

std::string random_number() {
  constexpr int hex = 16;
  return fmt::format("{:04}",
                     std::stoul(util::random_secret().substr(0, 8), nullptr, hex) % 10'000);
}

void check_points(const protocol::DeviceAct& act) {
  using Kind = protocol::DeviceActKind;
  const auto points = act.points.value_or(std::vector<double>());
  const std::size_t least = act.kind == Kind::scroll ? 6 : act.kind == Kind::line ? 3 : 0;
  if (points.size() < least || points.size() % 3 != 0 ||
      !std::ranges::all_of(points, [](double value) { return value >= 0 && value <= 1; })) {
    throw util::invalid("The points must be triples of numbers from 0 to 1.");
  }
  const auto is_of_word = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_';
  };
  if (act.id.empty() || !std::ranges::all_of(act.id, is_of_word)) {
    throw util::invalid("An act's id must be letters, digits and underscores.");
  }
}

} // namespace

Pairing::Pairing(std::string session_id, std::string origin, Clock::time_point now)
    : m_session_id(std::move(session_id)), m_origin(std::move(origin)), m_offered_at(now),
      m_code(util::random_secret()), m_credential(util::random_secret()), m_number(random_number()),
      m_without_desktop_since(now) {}

protocol::DeviceView Pairing::view() const {
  protocol::DeviceView view{.state = m_state, .origin = m_origin};
  if (m_state == DeviceState::offered) {
    view.code = m_code;
  } else {
    view.number = m_number;
    view.peer = m_peer;
    view.is_connected = m_connections > 0;
  }
  return view;
}

bool Pairing::has_expired(Clock::time_point now) const {
  return m_state == DeviceState::paired
             ? now - m_without_desktop_since.value_or(now) > k_time_without_desktop
             : now - m_offered_at > k_time_to_pair;
}

void Pairing::confirm(std::string_view number) {
  if (m_state == DeviceState::offered || number != m_number) {
    throw util::conflict("No device with that number is asking to be paired.");
  }
  m_state = DeviceState::paired;
}

std::int64_t Pairing::desktop_arrived() {
  m_without_desktop_since.reset();
  return ++m_turn;
}

void Pairing::desktop_left(std::int64_t turn, Clock::time_point now) {
  if (turn == m_turn) {
    m_without_desktop_since = now;
    // The device sends its lines again, and a button must not act long after it was pressed.
    m_acts.clear();
  }
}

std::deque<protocol::DeviceAct> Pairing::take_acts(std::int64_t turn) {
  return turn == m_turn ? std::exchange(m_acts, {}) : std::deque<protocol::DeviceAct>();
}

void Pairing::show_state(protocol::DesktopState state) {
  m_desktop = std::move(state);
}

void Pairing::show_picture(std::string id, std::string jpeg) {
  m_picture_id = std::move(id);
  m_picture = std::move(jpeg);
}

std::string Pairing::use_code(std::string_view code, std::string peer) {
  if (!util::secrets_match(code, m_code) || m_state != DeviceState::offered) {
    throw util::forbidden(
        "This code has been used, or is not the one on the desktop. Pair the device again there.");
  }
  m_state = DeviceState::asking;
  m_peer = std::move(peer);
  return m_credential;
}

void Pairing::require_credential(std::string_view credential) const {
  if (!util::secrets_match(credential, m_credential)) {
    throw util::forbidden("This device is not paired. Choose Pair a device on the desktop.");
  }
}

void Pairing::count_connection(int change) {
  m_connections += change;
}

protocol::DeviceUpdate Pairing::update() const {
  if (m_state != DeviceState::paired) {
    return {.number = m_number};
  }
  return {true, m_number, !m_without_desktop_since, m_session_id, m_picture_id, m_desktop};
}

const std::string& Pairing::picture() const {
  require_confirmed();
  if (!m_picture_id) {
    throw util::not_found("The desktop has not shown a picture yet.");
  }
  return m_picture;
}

void Pairing::add_act(protocol::DeviceAct act) {
  require_confirmed();
  check_points(act);
  if (m_without_desktop_since || m_acts.size() >= k_most_waiting_acts) {
    throw util::conflict("No tab on the desktop is showing the review just now.");
  }
  m_acts.push_back(std::move(act));
}

void Pairing::require_confirmed() const {
  if (m_state != DeviceState::paired) {
    throw util::forbidden("This device has not been confirmed on the desktop.");
  }
}

} // namespace vi::device
