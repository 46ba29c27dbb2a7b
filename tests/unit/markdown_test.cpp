#include "catch.hpp"
#include "document/markdown.hpp"

namespace vi::document {
namespace {

/// The line of the words in the first paragraph, or 0 if that is not certain.
std::int64_t certain_line(std::string_view text, std::string_view words) {
  const auto found = MarkdownBlocks(text).find_words({1, 0}, "p", words);
  return found && found->is_certain ? found->position.line : 0;
}

TEST_CASE("Words in a Markdown paragraph have their own line, unless two lines show them") {
  CHECK(certain_line("Please wait,\r\nthen **retry** it.", "retry it") == 2);
  CHECK(certain_line("Please **re**try once\nthen stop.", "retry") == 1);
  CHECK(certain_line("Please **re**try once\nthen retry again.", "retry") == 0);
  CHECK(certain_line("Caf&eacute; opens\nand Café shuts.", "Café") == 0);
  CHECK(certain_line("Press <kbd\nclass=key>Enter</kbd> now.", "Enter") == 0);
}

TEST_CASE("A paragraph directly above a table has its line, and the table its own") {
  const MarkdownBlocks blocks("Owners are:\n| A | B |\n|---|---|\n| x | y |");
  CHECK(blocks.find_block({1, 0}, "p", "Owners are:").value().position.line == 1);
  CHECK(blocks.find_block({1, 0}, "table", "A B").value().position.line == 2);
}

} // namespace
} // namespace vi::document
