#include "artifact/saved_page/page_gateway.hpp"

#include "catch.hpp"
#include "net/client.hpp"
#include "temporary_folder.hpp"

namespace vi::artifact {
namespace {

using namespace std::chrono_literals;

std::string header_of(const net::Response& response, std::string_view name) {
  return std::string(net::Request{.headers = response.headers}.header(name));
}

struct Served {
  Served()
      : file(folder.write("site/.my page.htm", "<p>Hello")),
        watcher(artifact::locate_saved_page(file, std::nullopt), [] {}),
        gateway(net::listen_on_loopback(0).value(), watcher,
                {.token = "secret",
                 .shell_port = 3742,
                 .layer_script = "layer()",
                 .take_storage_reset = [this] { return std::exchange(reset_due, false); },
                 .register_document =
                     [](const fs::path& path, std::string_view) {
                       return path.filename().string();
                     }}),
        port(std::stoi(gateway.origin().substr(gateway.origin().rfind(':') + 1))) {}

  net::Response send(const net::Request& request) const {
    return net::Client::connect(port).value().send(request, 30s).value();
  }

  net::Response enter(const std::string& suffix = "") const {
    return send({"GET", gateway.entry_url().substr(gateway.origin().size()) + suffix});
  }

  /// As the page itself would ask, unless `headers` say otherwise.
  net::Response get(const std::string& target, net::Headers headers = {}) const {
    headers.emplace_back("Cookie",
                         "a=b; visual-intent-gateway-" + std::to_string(port) + "=secret");
    headers.emplace_back("Sec-Fetch-Site", "same-origin");
    return send({"GET", target, headers});
  }

  net::Response navigate(const std::string& target) const {
    return get(target, {{"Sec-Fetch-Site", "same-site"},
                        {"Sec-Fetch-Mode", "navigate"},
                        {"Sec-Fetch-Dest", "iframe"}});
  }

  TemporaryFolder folder;
  fs::path file;
  bool reset_due = true;
  PageWatcher watcher;
  Gateway gateway;
  int port;
};

} // namespace

TEST_CASE_METHOD(Served, "The entry URL sets the cookie, and redirects within the origin") {
  CHECK(enter("x").status == 403);
  const auto first = enter();
  CHECK(header_of(first, "Location") == "/.my%20page.htm");
  CHECK_THAT(
      header_of(first, "Set-Cookie"),
      ContainsSubstring(std::to_string(port) + "=secret; Path=/; HttpOnly; SameSite=Strict"));
  CHECK(header_of(first, "Clear-Site-Data") == "\"storage\"");
  CHECK(header_of(enter(), "Clear-Site-Data").empty());

  const auto location = [&](const std::string& route) {
    return header_of(enter("&route=" + route), "Location");
  };
  CHECK(location("%2Fa%2520b.html%3Fq%3D1%23top") == "/a%20b.html?q=1#top");
  CHECK(location("//a.test") == "/.my%20page.htm");
  CHECK(location("http://a.test") == "/.my%20page.htm");
  CHECK(location("/%5Ca.test") == "/%5Ca.test");
  CHECK(location("/%09/a.test%0D%0A") == "/%09/a.test%0D%0A");
}

TEST_CASE_METHOD(Served, "A stranger is refused, and told why @own-address") {
  const auto refuses = [&](const net::Headers& headers, const std::string& cause) {
    const auto response = get("/.my%20page.htm", headers);
    CHECK(response.status == 403);
    CHECK_THAT(response.body, ContainsSubstring(cause));
  };
  refuses({{"Host", "a.test:" + std::to_string(port)}}, "Host");
  refuses({{"Origin", "http://localhost:3742"}}, "Origin");
  refuses({{"Cookie", "visual-intent-gateway-" + std::to_string(port) + "=guess"}}, "cookie");
  refuses({{"Sec-Fetch-Site", "same-site"}}, "Sec-Fetch-Site");
  refuses({{"Service-Worker", "script"}}, "service worker");
  CHECK(send({"POST", "/.my%20page.htm"}).status == 405);
}

TEST_CASE_METHOD(Served, "Only a navigation gets stamps and the layer") {
  const auto page = navigate("/.my%20page.htm");
  const auto revision = watcher.state().revision;
  CHECK(page.body ==
        R"(<script src="/.visual-intent/layer.js" data-shell="http://localhost:3742")"
        R"( data-revision=")" +
            revision + R"(" data-content=")" + revision +
            R"(" data-document=".my page.htm"></script><p data-vi-stamp="1:0:p">Hello)");
  CHECK(header_of(page, "Origin-Agent-Cluster") == "?1");
  CHECK_THAT(header_of(page, "Content-Security-Policy"),
             ContainsSubstring("frame-ancestors 'self' http://localhost:3742"));
  CHECK(get("/.my%20page.htm").body == "<p>Hello");
  CHECK(get("/.visual-intent/layer.js").body == "layer()");

  folder.write("site/docs/index.html", "<p>Docs");
  CHECK(header_of(navigate("//docs?a"), "Location") == "/docs/?a");
  CHECK_THAT(navigate("/docs/").body, ContainsSubstring(R"(data-document="index.html")"));
}

TEST_CASE_METHOD(Served, "Nothing hidden or outside the root is served") {
  const auto root = file.parent_path();
  fs::create_symlink(folder.write("outside", "private"), root / "out");
  fs::create_symlink(folder.write("site/.env", "private"), root / "env");
  fs::create_symlink(folder.path(), root / "up");
  fs::create_symlink(folder.write("site/public", "public"), root / "in");
  folder.write("site/.git/config", "private");
  fs::resize_file(folder.write("site/huge", ""), artifact::k_max_asset_bytes + 1);

  for (const auto* path :
       {"/out", "/env", "/.env", "/%2eenv", "/.git/config", "/up/outside", "/huge"}) {
    CAPTURE(path);
    CHECK(get(path).status == 403);
  }
  for (const auto* path : {"/../outside", "/%2e%2e%2foutside", "/..\\outside", "/up", "/"}) {
    CAPTURE(path);
    CHECK(get(path).status == 404);
  }
  CHECK(get("/public%00").status == 400);
  CHECK(get("/in").body == "public");
}

TEST_CASE_METHOD(Served, "An asset is served by range, and never from a cache") {
  folder.write("site/a.MP4", "0123456789");
  const auto ranged = [&](const std::string& range) {
    const auto response = get("/a.MP4", {{"Range", "bytes=" + range}});
    return std::to_string(response.status) + " " + header_of(response, "Content-Range") + " " +
           response.body;
  };
  CHECK(ranged("2-4") == "206 bytes 2-4/10 234");
  CHECK(ranged("8-") == "206 bytes 8-9/10 89");
  CHECK(ranged("-3") == "206 bytes 7-9/10 789");
  CHECK(ranged("9-9223372036854775807") == "206 bytes 9-9/10 9");
  CHECK(ranged("10-") == "416 bytes */10 ");
  CHECK(ranged("0-1,4-5") == "200  0123456789");
  CHECK(header_of(get("/a.MP4"), "Content-Type") == "video/mp4");
  CHECK(header_of(get("/a.MP4"), "Cache-Control") == "no-store");
}

TEST_CASE_METHOD(Served, "A missing page is answered with the reason") {
  fs::remove(file);
  const auto response = navigate("/.my%20page.htm");
  CHECK(response.status == 503);
  CHECK_THAT(response.body, ContainsSubstring(".my page.htm does not exist"));
}

} // namespace vi::artifact
