#include "check/card_formats.hpp"

namespace vi::check {

std::vector<CardFormat> card_formats() {
  return {};
}

void require_card_format(const std::string& /*id*/) {}

} // namespace vi::check
