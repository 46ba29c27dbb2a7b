// What a tab, a paired device and a harness's hook send.

#include "../unit/temporary_folder.hpp"
#include "annotation/requests.hpp"
#include "cli/hook_event.hpp"
#include "evidence/model/still_head.hpp"
#include "protocol/tab.hpp"
#include "target.hpp"
#include "util/system/descriptor.hpp"

#include <fcntl.h>

namespace vi::fuzz {
namespace {

template <class Message>
std::optional<Message> read_back(std::string_view text) {
  auto message = unless_refused([&] { return json::decode<Message>(text, "The message"); });
  if (message) {
    const auto written = json::encode(*message);
    require(json::encode(json::decode<Message>(written, "The message")) == written,
            "a message that was accepted reads back the same");
  }
  return message;
}

void tab_message(std::string_view text) {
  read_back<protocol::DeviceAct>(text);
  read_back<protocol::Chat>(text);
  auto command = read_back<protocol::Command>(text);
  auto* write = command ? std::get_if<protocol::Write>(&command->action) : nullptr;
  if (write != nullptr && write->subject) {
    unless_refused([&] {
      annotation::check_requests(*write->subject);
      return true;
    });
  }
}

void still_head(std::string_view text) {
  const auto head = unless_refused([&] { return evidence::head_of(text); });
  require(!head || head->page_digest.empty() || head->page_digest.size() == 64,
          "a page is known by its digest");
}

void hook_event(std::string_view input) {
  static const TemporaryFolder folder;
  const util::Descriptor file(::open(folder.write("input", input).c_str(), O_RDONLY | O_CLOEXEC));
  const auto event = unless_refused([&] { return cli::read_hook_event(file.get()); });
  require(!event || event->name.size() <= input.size(), "an event's name comes from the input");
}

const std::array k_targets{Target("tab-message", tab_message), Target("still-head", still_head),
                           Target("hook-event", hook_event)};

} // namespace
} // namespace vi::fuzz
