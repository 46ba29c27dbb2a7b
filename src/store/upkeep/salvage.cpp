#include "store/upkeep/salvage.hpp"

#include "annotation/lifecycle.hpp"
#include "store/database/damage.hpp"
#include "util/json.hpp"

#include <algorithm>
#include <limits>
#include <set>

namespace vi::store {
namespace {

/// SQLite's default, which every store has. It is not read from the header, which may be damaged.
constexpr std::size_t k_page_bytes = 4096;
constexpr std::size_t k_log_header_bytes = 32;
constexpr std::size_t k_frame_header_bytes = 24;
constexpr char k_table_leaf = 13;
constexpr std::size_t k_max_row_bytes = std::size_t{16} << 20U;

/// The places of columns in the tables `annotations`, `sessions` and `messages`.
namespace column {
constexpr std::size_t k_id = 0;
constexpr std::size_t k_session_id = 1;
constexpr std::size_t k_number = 2;
constexpr std::size_t k_progress = 3;
constexpr std::size_t k_verdict = 4;
constexpr std::size_t k_discarded = 5;
constexpr std::size_t k_note = 6;
constexpr std::size_t k_version = 7;
constexpr std::size_t k_subject = 10;
constexpr std::size_t k_change = 16;
constexpr std::size_t k_artifact_id = 1;
constexpr std::size_t k_location = 3;
constexpr std::size_t k_annotation_id = 1;
constexpr std::size_t k_text = 3;
constexpr std::size_t k_at = 4;
constexpr std::size_t k_reply_state = 5;
} // namespace column

/// Each `take` function takes what it reads off the front, and stops at the end of the bytes.
std::string_view take(std::string_view& bytes, std::size_t count) {
  const auto taken = bytes.substr(0, count);
  bytes.remove_prefix(taken.size());
  return taken;
}

std::uint64_t take_number(std::string_view& bytes, std::size_t count) {
  std::uint64_t number = 0;
  for (const char byte : take(bytes, count)) {
    number = number << 8U | static_cast<unsigned char>(byte);
  }
  return number;
}

std::uint64_t take_varint(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (std::uint64_t byte = 0x80; byte >= 0x80 && !bytes.empty();) {
    byte = take_number(bytes, 1);
    number = number << 7U | (byte & 0x7fU);
  }
  return number;
}

struct Value {
  std::string text;
  std::int64_t number = 0;
  bool is_whole = true;
};

std::vector<Value> values_in(std::string_view row) {
  const auto size = row.size();
  const auto header_bytes = take_varint(row);
  auto types = take(row, header_bytes - (size - row.size()));
  std::vector<Value> values;
  while (!types.empty()) {
    constexpr std::array<std::size_t, 12> widths{0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0};
    constexpr std::uint64_t one = 9;
    const auto type = take_varint(types);
    const auto width = type < widths.size() ? widths.at(type) : (type - widths.size()) / 2;
    auto& value = values.emplace_back(Value{.is_whole = width <= row.size()});
    if (type < widths.size()) {
      value.number = type == one ? 1 : static_cast<std::int64_t>(take_number(row, width));
    } else {
      value.text = take(row, width);
    }
  }
  return values;
}

class Pages {
public:
  Pages(std::string_view store, std::string_view log) {
    for (std::uint64_t number = 1; !store.empty(); ++number) {
      m_all.push_back(m_latest[number] = take(store, k_page_bytes));
    }
    constexpr std::size_t salt_bytes = 8;
    const auto header = take(log, k_log_header_bytes);
    while (log.size() > k_frame_header_bytes) {
      auto frame = take(log, k_frame_header_bytes);
      const auto number = take_number(frame, 4);
      m_all.push_back(take(log, k_page_bytes));
      // A frame from before the log was last restarted has another salt.
      if (frame.substr(4, salt_bytes) == header.substr(16, salt_bytes)) {
        m_latest[number] = m_all.back();
      }
    }
  }

  /// Calls `visit` with every row of every table, in each version that is still there.
  template <class Visit>
  void for_each_row(const Visit& visit) const {
    for (const auto page : m_all) {
      auto header = page;
      if (take(header, 3).starts_with(k_table_leaf)) {
        const auto count = take_number(header, 2);
        take(header, 3);
        for (std::uint64_t cell = 0; cell < count && !header.empty(); ++cell) {
          visit(values_in(row_in(page.substr(std::min(take_number(header, 2), page.size())))));
        }
      }
    }
  }

private:
  /// Reads a cell's row, following its chain of pages. The row ends early if one of them is lost.
  std::string row_in(std::string_view cell) const {
    constexpr std::size_t most_in_cell = k_page_bytes - 35;
    constexpr std::size_t least_in_cell = (k_page_bytes - 12) * 32 / 255 - 23;
    const std::size_t size = take_varint(cell);
    take_varint(cell);
    if (size <= most_in_cell || size > k_max_row_bytes) {
      return std::string(take(cell, size));
    }
    const auto fitting = least_in_cell + (size - least_in_cell) % (k_page_bytes - 4);
    std::string row(take(cell, fitting <= most_in_cell ? fitting : least_in_cell));
    for (auto next = m_latest.find(take_number(cell, 4));
         next != m_latest.end() && row.size() < size;) {
      auto page = next->second;
      const auto following = take_number(page, 4);
      const auto part = take(page, size - row.size());
      // Stop at a wiped page, which is all zero bytes. No stored text has a zero byte.
      if (part.empty() || part.find_first_not_of('\0') == std::string_view::npos) {
        break;
      }
      row += part;
      next = m_latest.find(following);
    }
    return row;
  }

  std::vector<std::string_view> m_all;
  std::map<std::uint64_t, std::string_view> m_latest;
};

std::string read_if_there(const fs::path& file) {
  return fs::exists(file) ? util::read_file(file, std::numeric_limits<std::uint32_t>::max()) : "";
}

bool is_annotation(const std::vector<Value>& row) {
  return row.size() > column::k_change && row[column::k_session_id].text.starts_with("ses_") &&
         json::enum_named<annotation::State>(row[column::k_progress].text);
}

bool is_reply(const std::vector<Value>& row) {
  return row.size() > column::k_reply_state &&
         row[column::k_annotation_id].text.starts_with("ann_") &&
         json::enum_named<annotation::State>(row[column::k_reply_state].text);
}

auto recency_of(const std::vector<Value>& row) {
  return std::tuple(row[column::k_note].is_whole, row[column::k_version].number,
                    row[column::k_change].number);
}

} // namespace

std::vector<SalvagedNote> salvage_notes(const fs::path& file) {
  const auto store = read_if_there(file);
  const auto log = read_if_there(log_of(file));
  std::map<std::string, std::vector<Value>> annotations;
  std::map<std::string, std::string> artifacts;
  std::map<std::string, std::set<std::pair<std::int64_t, std::string>>> replies;
  Pages(store, log).for_each_row([&](std::vector<Value> row) {
    if (is_annotation(row)) {
      auto& known = annotations[row[column::k_id].text];
      if (known.empty() || recency_of(row) > recency_of(known)) {
        known = std::move(row);
      }
    } else if (is_reply(row)) {
      replies[row[column::k_annotation_id].text].emplace(row[column::k_at].number,
                                                         row[column::k_text].text);
    } else if (row.size() > column::k_location && row[column::k_id].text.starts_with("ses_") &&
               row[column::k_artifact_id].text.starts_with("art_")) {
      artifacts[row[column::k_id].text] = row[column::k_location].text;
    }
  });

  std::vector<SalvagedNote> notes;
  for (const auto& [id, row] : annotations) {
    const auto& note = row[column::k_note];
    const auto& verdict = row[column::k_verdict].text;
    const auto& subject = row[column::k_subject];
    if (!note.text.empty() && row[column::k_discarded].number == 0) {
      notes.push_back({id, row[column::k_number].number,
                       verdict.empty() ? row[column::k_progress].text : verdict, note.text,
                       !note.is_whole, artifacts[row[column::k_session_id].text],
                       subject.is_whole ? std::optional(subject.text) : std::nullopt});
      for (const auto& [at, text] : replies[id]) {
        notes.back().replies.push_back(text);
      }
    }
  }
  std::ranges::sort(notes, {},
                    [](const SalvagedNote& one) { return std::tie(one.artifact, one.number); });
  return notes;
}

} // namespace vi::store
