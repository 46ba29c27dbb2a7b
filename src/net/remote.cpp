#include "net/remote.hpp"

#include "net/loopback.hpp"
#include "util/shared_library.hpp"
#include "util/system/environment_lock.hpp"
#include "util/system/process.hpp"
#include "util/text.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

#include <array>

namespace vi::net {
namespace {

/// libcurl is loaded on first use, since linking it would add 23 libraries to every command's
/// start.
const util::SharedLibrary& libcurl() {
  static const auto loaded = [] {
    const auto lock = util::lock_environment();
    const util::SharedLibrary library({"libcurl.so.4", "libcurl.4.dylib"},
                                      "libcurl is not installed (Debian: libcurl4)");
    library.find<decltype(curl_global_init)>("curl_global_init")(CURL_GLOBAL_DEFAULT);
    return library;
  }();
  return loaded;
}

#define LIBCURL(function) libcurl().find<decltype(function)>(#function)

/// The value of the first of these variables that is set, or the empty string.
std::string first_variable(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (auto value = util::environment_variable(name)) {
      return *value;
    }
  }
  return {};
}

struct Body {
  std::string bytes;
  std::uint64_t max_bytes = 0;
};

std::size_t append_to_body(char* piece, std::size_t /*one*/, std::size_t size, void* destination) {
  auto& body = *static_cast<Body*>(destination);
  return body.bytes.append(piece, size).size() > body.max_bytes ? 0 : size;
}

/// libcurl calls this at least once a second, and gives up if the result is not zero.
int should_give_up(void* is_abandoned, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return (*static_cast<std::function<bool()>*>(is_abandoned))() ? 1 : 0;
}

/// libcurl's `detail` is shown only for a certificate. Otherwise it may quote a proxy's password.
std::string clause_for(CURLcode code, const char* detail, std::uint64_t max_bytes) {
  switch (code) {
  case CURLE_COULDNT_RESOLVE_HOST:
    return "its name cannot be resolved";
  case CURLE_COULDNT_CONNECT:
    return "nothing answers at that address";
  case CURLE_PEER_FAILED_VERIFICATION:
    return fmt::format("its certificate is not trusted ({})", detail);
  case CURLE_SSL_CONNECT_ERROR:
    return "the TLS handshake failed, as it does if the server is plain http:// or its TLS is "
           "older than 1.2";
  case CURLE_GOT_NOTHING:
  case CURLE_SEND_ERROR:
  case CURLE_RECV_ERROR:
    return "it closed the connection without answering";
  case CURLE_OPERATION_TIMEDOUT:
    return "it took too long";
  case CURLE_ABORTED_BY_CALLBACK:
    return "it was called off";
  case CURLE_WRITE_ERROR:
    return "its answer is larger than " + util::megabytes(max_bytes);
  default:
    return LIBCURL(curl_easy_strerror)(code);
  }
}

} // namespace

Response post_remote(const std::string& host, const Request& request, std::uint64_t max_bytes,
                     std::chrono::seconds timeout, std::function<bool()> is_abandoned) {
  const bool is_loopback = is_localhost_name(host) || is_loopback_address(host);
  if (!is_loopback && !request.target.starts_with("https://")) {
    throw util::forbidden("plain HTTP reaches only loopback");
  }
  using List = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;
  const auto list_of = [](const std::vector<std::string>& lines) {
    curl_slist* list = nullptr;
    for (const auto& line : lines) {
      list = LIBCURL(curl_slist_append)(list, line.c_str());
    }
    return List(list, LIBCURL(curl_slist_free_all));
  };
  // A header with no value keeps libcurl from adding its own of that name.
  std::vector<std::string> lines{"Expect:", "Content-Type:"};
  for (const auto& [name, value] : request.headers) {
    lines.push_back(fmt::format("{}: {}", name, value));
  }
  const auto headers = list_of(lines);
  // Before release 7.85, libcurl would ask the resolver about a name under `localhost`.
  const auto connect_to = list_of({is_localhost_name(host) ? "::localhost:" : ":::"});
  const auto proxy =
      is_loopback ? "" : first_variable({"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"});
  Body body{.max_bytes = max_bytes};
  std::array<char, CURL_ERROR_SIZE> detail{};

  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(LIBCURL(curl_easy_init)(),
                                                                 LIBCURL(curl_easy_cleanup));
  const auto set = [&](CURLoption option, auto value) {
    if (const auto code = LIBCURL(curl_easy_setopt)(curl.get(), option, value); code != CURLE_OK) {
      throw util::unavailable(clause_for(code, "", max_bytes));
    }
  };
  set(CURLOPT_URL, request.target.c_str());
  set(CURLOPT_CONNECT_TO, connect_to.get());
  set(CURLOPT_PROXY, proxy.c_str());
  set(CURLOPT_NOPROXY, first_variable({"no_proxy", "NO_PROXY"}).c_str());
  set(CURLOPT_SSLVERSION, long{CURL_SSLVERSION_TLSv1_2});
  if (const auto file = util::environment_variable("SSL_CERT_FILE")) {
    set(CURLOPT_CAINFO, file->c_str());
  }
  if (const auto folder = util::environment_variable("SSL_CERT_DIR")) {
    set(CURLOPT_CAPATH, folder->c_str());
  }
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_USERAGENT, "visual-intent");
  set(CURLOPT_ACCEPT_ENCODING, "");
  set(CURLOPT_POSTFIELDS, request.body.data());
  set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
  set(CURLOPT_WRITEFUNCTION, append_to_body);
  set(CURLOPT_WRITEDATA, &body);
  set(CURLOPT_XFERINFOFUNCTION, should_give_up);
  set(CURLOPT_XFERINFODATA, &is_abandoned);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_TIMEOUT, static_cast<long>(timeout.count()));
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_ERRORBUFFER, detail.data());
  if (const auto code = LIBCURL(curl_easy_perform)(curl.get()); code != CURLE_OK) {
    throw util::unavailable(
        clause_for(code, detail.data(), max_bytes) +
        (proxy.empty() ? "" : ", or the proxy in HTTPS_PROXY or ALL_PROXY is at fault"));
  }
  long status = 0;
  const char* type = nullptr;
  LIBCURL(curl_easy_getinfo)(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  LIBCURL(curl_easy_getinfo)(curl.get(), CURLINFO_CONTENT_TYPE, &type);
  return {static_cast<unsigned>(status),
          {{"Content-Type", type != nullptr ? type : ""}},
          std::move(body.bytes)};
}

} // namespace vi::net
