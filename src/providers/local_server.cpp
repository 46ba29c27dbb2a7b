#include "providers/local_server.hpp"

#include "net/headers.hpp"
#include "util/crypto.hpp"
#include "util/text.hpp"

#include <fmt/core.h>

namespace vi::providers {
namespace {

/// The timeout is long, since a large model on a CPU is slower than speech.
constexpr std::chrono::seconds k_timeout{300};

using Fields = std::vector<std::pair<std::string, std::string>>;

net::Request form_of(const Endpoint& endpoint, const Fields& fields, std::string_view wav) {
  const auto boundary = util::random_secret();
  net::Request request{.target = endpoint.path,
                       .headers = {{"Content-Type", "multipart/form-data; boundary=" + boundary}}};
  if (!endpoint.key.empty()) {
    request.headers.emplace_back("Authorization", "Bearer " + endpoint.key);
  }
  const auto start = fmt::format("--{}\r\nContent-Disposition: form-data; name=", boundary);
  for (const auto& [name, value] : fields) {
    request.body += fmt::format("{}\"{}\"\r\n\r\n{}\r\n", start, name, value);
  }
  request.body += start + "\"file\"; filename=\"speech.wav\"\r\nContent-Type: audio/wav\r\n\r\n";
  request.body += wav;
  request.body += fmt::format("\r\n--{}--\r\n", boundary);
  return request;
}

net::Response ask(const Engine& engine, const Endpoint& endpoint, const Upload& upload) {
  const auto send = [&](Fields fields) {
    fields.emplace_back("model", engine.model);
    if (upload.language) {
      fields.emplace_back("language", *upload.language);
    }
    if (!upload.keywords.empty()) {
      fields.emplace_back("prompt", util::join(upload.keywords, ", "));
    }
    return post(endpoint, form_of(endpoint, fields, upload.wav), {k_timeout, upload.is_abandoned});
  };
  const Fields with_words{{"response_format", "verbose_json"},
                          {"timestamp_granularities[]", "word"}};
  // Without these fields, whisper.cpp breaks words between its segments, and takes all speech for
  // English.
  auto for_whisper_cpp = with_words;
  for_whisper_cpp.emplace_back("split_on_word", "true");
  if (!upload.language) {
    for_whisper_cpp.emplace_back("language", "auto");
  }
  const auto lacks_that_form = [](const net::Response& answer) {
    return answer.status == 400 || answer.status == 422 || answer.status == 501;
  };
  auto answer = send(for_whisper_cpp);
  // A server that takes `auto` for the name of a language may fail on it.
  if (lacks_that_form(answer) || (answer.status == 500 && !upload.language)) {
    answer = send(with_words);
  }
  return lacks_that_form(answer) ? send({{"response_format", "json"}}) : answer;
}

Transcript read(const Endpoint& endpoint, const net::Response& answer) {
  if (answer.status == 404) {
    throw util::unavailable(
        fmt::format("it has nothing at {}. Put the whole path in its URL, such as /inference for "
                    "whisper.cpp",
                    endpoint.path));
  }
  const bool is_fine = answer.status / 100 == 2;
  if (auto transcript = transcript_of_json(answer.body); transcript && is_fine) {
    return *transcript;
  }
  const bool is_text = net::media_type_in(answer.headers) == "text/plain" &&
                       !util::trim(answer.body).starts_with('{');
  if (is_fine && is_text) {
    return transcript_of_text(answer.body);
  }
  throw util::unavailable(fmt::format("it gave no transcript, but status {}: {}", answer.status,
                                      safe_to_show(endpoint, answer.body)));
}

} // namespace

Transcript transcribe(const Engine& engine, const Endpoint& endpoint, const Upload& upload) {
  try {
    return read(endpoint, ask(engine, endpoint, upload));
  } catch (const util::Failure& failure) {
    throw failure_of(engine, failure.what());
  }
}

} // namespace vi::providers
