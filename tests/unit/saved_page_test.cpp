#include "artifact/files/saved_page.hpp"

#include "catch.hpp"
#include "temporary_folder.hpp"

#include <sys/stat.h>
#include <unistd.h>

namespace vi::artifact {

using namespace std::string_literals;

TEST_CASE("Every spelling of a path is the same page") {
  const TemporaryFolder folder;
  const auto file = folder.write(".cache/my site/café.HTM", "<p>Hello");
  fs::create_symlink(file, folder.path() / "link.html");

  const auto page = locate_saved_page(file, std::nullopt);
  CHECK(page == SavedPage{file, file.parent_path()});
  CHECK(locate_saved_page(folder.path() / ".cache/../link.html", std::nullopt) == page);
  CHECK(route_of(locate_saved_page(file, folder.path() / ".cache/")) == "/my%20site/caf%C3%A9.HTM");
}

TEST_CASE("Text is a page in any encoding, even with a stray control character") {
  const TemporaryFolder folder;
  const auto bytes = GENERATE(""s, "\xff\xfe<\0p\0>\0\x01\x04"s, "\0<\0p\0>"s, "<p>a\0b"s);
  CHECK_NOTHROW(locate_saved_page(folder.write("page.html", bytes), std::nullopt));
}

TEST_CASE("What is not a page is refused with its cause") {
  const TemporaryFolder folder;
  const auto refuses = [&](const fs::path& name, const std::string& cause) {
    const auto path = folder.path() / name;
    CHECK_THROWS_WITH(locate_saved_page(path, std::nullopt),
                      ContainsSubstring(path.string()) && ContainsSubstring(cause));
  };
  refuses("missing.html", "does not exist");
  refuses(folder.write("site/index.html", "<p>").parent_path(), "site/index.html?");
  refuses(folder.write("bare/a.txt", "").parent_path(), "is a folder");
  refuses(folder.write("png.html", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01"s), "binary");
  refuses(folder.write("pdf.html", "%PDF-1.7\n"), "binary");

  fs::resize_file(folder.write("large.html", "<p>"), k_max_page_bytes + 1);
  refuses("large.html", "limit of 25 MB");
  REQUIRE(::mkfifo((folder.path() / "pipe.html").c_str(), 0600) == 0);
  refuses("pipe.html", "pipe");
  fs::create_symlink("loop.html", folder.path() / "loop.html");
  refuses("loop.html", "symbolic links");
  if (::geteuid() != 0) {
    fs::permissions(folder.write("locked.html", "<p>"), fs::perms::none);
    refuses("locked.html", "Permission denied");
  }
}

TEST_CASE("The root must be a folder that holds the page") {
  const TemporaryFolder folder;
  const auto file = folder.write("site-two/index.html", "<p>");
  const auto other = folder.write("site/a.txt", "");
  CHECK_THROWS_WITH(locate_saved_page(file, folder.path() / "gone"),
                    ContainsSubstring("gone does not exist"));
  CHECK_THROWS_WITH(locate_saved_page(file, other), ContainsSubstring("is not a folder"));
  CHECK_THROWS_WITH(locate_saved_page(file, other.parent_path()),
                    ContainsSubstring("outside the root"));
}

} // namespace vi::artifact
