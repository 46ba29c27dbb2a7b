#include "providers/settings.hpp"

#include "markup/characters.hpp"
#include "util/json.hpp"
#include "util/key_variables.hpp"
#include "util/system/process.hpp"
#include "util/text.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

namespace vi::providers {

void describe(json::Object& object, Price& price) {
  for (const auto& [name, value] : {std::pair{"input", &price.input},
                                    {"output", &price.output},
                                    {"cached", &price.cached},
                                    {"audioInput", &price.audio_input},
                                    {"audioOutput", &price.audio_output},
                                    {"imageInput", &price.image_input},
                                    {"minute", &price.minute}}) {
    object.field(name, *value);
    object.require(value->value_or(0) >= 0, name, "must not be negative");
  }
  object.close();
}

namespace {

using Text = std::optional<std::string>;

constexpr std::uint64_t k_max_file_bytes = std::uint64_t{1} << 20U;

struct Section {
  Text key;
  Text url;
  Text model;
};

struct OpenAiSection : Section {
  Text whisper_model;
};

struct ModelSection {
  Provider provider = Provider::local;
  Text name;
  /// Only a local server's. A vendor's are in its own section.
  Text url;
  Text key;
};

struct Written {
  std::optional<EngineId> engine;
  Text language;
  Keywords keywords;
  Section elevenlabs;
  OpenAiSection openai;
  Section local;
  Section gemini;
  Section anthropic;
  std::optional<ModelSection> model;
  std::optional<ModelSection> voice;
  std::map<std::string, Price> prices;
};

void describe(json::Object& object, Section& section) {
  object.field("key", section.key);
  object.field("url", section.url);
  object.field("model", section.model);
  object.close();
}

void describe(json::Object& object, OpenAiSection& section) {
  object.field("whisperModel", section.whisper_model);
  describe(object, static_cast<Section&>(section));
}

void describe(json::Object& object, ModelSection& section) {
  object.defaulted("provider", section.provider);
  object.field("name", section.name);
  object.field("url", section.url);
  object.field("key", section.key);
  object.close();
}

void describe(json::Object& object, Written& written) {
  object.field("engine", written.engine);
  object.field("language", written.language);
  object.defaulted("keywords", written.keywords);
  object.defaulted("elevenlabs", written.elevenlabs);
  object.defaulted("openai", written.openai);
  object.defaulted("local", written.local);
  object.defaulted("gemini", written.gemini);
  object.defaulted("anthropic", written.anthropic);
  object.field("model", written.model);
  object.field("voice", written.voice);
  object.defaulted("prices", written.prices);
  object.close();
}

/// Hides long words, since a complaint may quote a field's name or a choice, where a key may have
/// been pasted.
std::string without_long_words(std::string_view complaint) {
  constexpr std::size_t longest = 16;
  std::string kept;
  std::string word;
  for (const char byte : complaint) {
    if (markup::is_letter(byte) || markup::is_digit(byte) || byte == '_' || byte == '-') {
      word += byte;
      continue;
    }
    kept += (word.size() > longest ? "…" : word) + byte;
    word.clear();
  }
  return kept + (word.size() > longest ? "…" : word);
}

Written read_written(const fs::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) {
    return {};
  }
  if (!S_ISREG(status.st_mode) || status.st_uid != ::geteuid()) {
    throw util::invalid(fmt::format("{} must be a plain file of your own.", file.string()));
  }
  if ((status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
    throw util::invalid(fmt::format(
        "speech.json is refused, since other users have access to it. Run: chmod 600 {}",
        util::quote(file.string(), k_max_file_bytes)));
  }
  const auto text = util::read_file(file, k_max_file_bytes);
  try {
    json::refuse_duplicate_keys(text, "speech.json");
    return json::decode<Written>(text, "speech.json");
  } catch (const util::Failure& failure) {
    throw util::invalid(without_long_words(failure.what()));
  }
}

/// Requires a setting to be one word, since settings go into headers and forms, where a line break
/// would start another.
Text one_word(const Text& given, std::string_view what) {
  const std::string word(util::trim(given.value_or("")));
  if (!std::ranges::all_of(word, [](char byte) { return byte > ' ' && byte <= '~'; })) {
    throw util::invalid(fmt::format("The {} must be one word of ASCII characters.", what));
  }
  return word.empty() ? Text() : word;
}

std::optional<Endpoint> vendor_endpoint(const Section& section, const Text& environment_key,
                                        std::string_view name, const char* default_url) {
  auto endpoint = parse_endpoint(section.url.value_or(default_url),
                                 fmt::format("`{}.url` in speech.json", name));
  const auto what = fmt::format("key for `{}`", name);
  const auto written_key = one_word(section.key, what);
  const auto key = written_key ? written_key : one_word(environment_key, what);
  if (!key) {
    return std::nullopt;
  }
  endpoint.key = *key;
  // Gemini's version differs from one request to another.
  if (name != "gemini" && !endpoint.path.ends_with("/v1")) {
    endpoint.path += "/v1";
  }
  return endpoint;
}

std::optional<Endpoint> local_endpoint(const Section& section, const Text& environment_url) {
  const auto& url = section.url ? section.url : environment_url;
  if (!url) {
    return std::nullopt;
  }
  auto endpoint =
      parse_endpoint(*url, section.url ? "`local.url` in speech.json" : "VISUAL_INTENT_STT_URL");
  endpoint.key = one_word(section.key, "key for `local`").value_or("");
  if (endpoint.path.empty()) {
    endpoint.path = "/v1";
  }
  if (endpoint.path.ends_with("/v1")) {
    endpoint.path += "/audio/transcriptions";
  }
  return endpoint;
}

KeywordUse keyword_use_of_openai(std::string_view model) {
  if (model.starts_with("gpt-realtime-whisper")) {
    return KeywordUse::none;
  }
  const bool is_older = model.starts_with("gpt-4o") || model.starts_with("whisper");
  return is_older ? KeywordUse::prompt : KeywordUse::keywords;
}

using Variables = control::ProviderVariables;

Text value_of(const Variables& variables, const std::string& name) {
  const auto found = variables.find(name);
  return found == variables.end() ? Text() : found->second;
}

Model local_model(const ModelSection& section, const Variables& variables) {
  const auto url = section.url ? section.url : value_of(variables, "VISUAL_INTENT_MODEL_URL");
  if (!url) {
    throw util::invalid("A local model needs its server's URL: `model.url` in speech.json, or "
                        "VISUAL_INTENT_MODEL_URL.");
  }
  auto endpoint =
      parse_endpoint(*url, section.url ? "`model.url` in speech.json" : "VISUAL_INTENT_MODEL_URL");
  endpoint.key = one_word(section.key, "key for `model`").value_or("");
  if (constexpr std::string_view whole = "/chat/completions"; endpoint.path.ends_with(whole)) {
    endpoint.path.resize(endpoint.path.size() - whole.size());
  } else if (endpoint.path.empty()) {
    endpoint.path = "/v1";
  }
  const auto name = section.name ? section.name : value_of(variables, "VISUAL_INTENT_MODEL");
  return {Provider::local, util::one_line(util::trim(name.value_or(""))), endpoint};
}

Model vendor_model(const Written& written, const ModelSection& section, std::string_view role,
                   const Variables& variables) {
  struct Vendor {
    const Section& own;
    const char* variable;
    const char* url;
  };
  const auto [own, variable, url] =
      section.provider == Provider::openai
          ? Vendor{written.openai, "OPENAI_API_KEY", "https://api.openai.com"}
      : section.provider == Provider::gemini
          ? Vendor{written.gemini, "GEMINI_API_KEY", "https://generativelanguage.googleapis.com"}
          : Vendor{written.anthropic, "ANTHROPIC_API_KEY", "https://api.anthropic.com"};
  const auto vendor = json::name_of(section.provider);
  if (section.url || section.key) {
    throw util::invalid(fmt::format(
        "In speech.json, a vendor's `url` and `key` go under `{}`, not `{}`.", vendor, role));
  }
  const auto name = one_word(section.name, fmt::format("`{}.name` in speech.json", role));
  if (!name) {
    throw util::invalid(fmt::format("`{}.name` is missing in speech.json.", role));
  }
  const auto endpoint = vendor_endpoint(own, value_of(variables, variable), vendor, url);
  if (!endpoint) {
    throw util::invalid(
        fmt::format("`{}` needs a key: `{}.key` in speech.json, or {}.", role, vendor, variable));
  }
  return {section.provider, *name, *endpoint, variable};
}

/// A key alone sets up no model, since it may be in the environment for another program.
void add_models(Settings& settings, const Written& written, const Variables& variables) {
  try {
    const auto section = written.model.value_or(ModelSection());
    if (section.provider != Provider::local) {
      settings.model = vendor_model(written, section, "model", variables);
    } else if (written.model || variables.contains("VISUAL_INTENT_MODEL_URL") ||
               variables.contains("VISUAL_INTENT_MODEL")) {
      settings.model = local_model(section, variables);
    }
    if (const auto& voice = written.voice) {
      if (voice->provider != Provider::openai && voice->provider != Provider::gemini) {
        throw util::invalid("`voice.provider` in speech.json must be openai or gemini.");
      }
      settings.voice = vendor_model(written, *voice, "voice", variables);
    }
  } catch (const util::Failure& failure) {
    settings.model.reset();
    settings.model_problem = failure.what();
  }
}

std::vector<Engine> engines_of(const Written& written, const Variables& variables) {
  const auto older_key = value_of(variables, "ELEVEN_LABS_API_KEY");
  const auto model = [](const Text& given, const char* otherwise) {
    return one_word(given, "model in speech.json").value_or(otherwise);
  };
  const auto elevenlabs = vendor_endpoint(
      written.elevenlabs, older_key ? older_key : value_of(variables, "ELEVENLABS_API_KEY"),
      "elevenlabs", "https://api.elevenlabs.io");
  const auto openai = vendor_endpoint(written.openai, value_of(variables, "OPENAI_API_KEY"),
                                      "openai", "https://api.openai.com");
  const auto gpt = model(written.openai.model, "gpt-live-transcribe");
  const auto whisper = model(written.openai.whisper_model, "gpt-realtime-whisper");
  return {
      {EngineId::elevenlabs, "ElevenLabs Scribe", "ELEVENLABS_API_KEY",
       model(written.elevenlabs.model, "scribe_v2_realtime"), KeywordUse::keyterms, elevenlabs},
      {EngineId::openai, "OpenAI " + gpt, "OPENAI_API_KEY", gpt, keyword_use_of_openai(gpt),
       openai},
      {EngineId::openai_whisper, "OpenAI Whisper", "OPENAI_API_KEY", whisper,
       keyword_use_of_openai(whisper), openai},
      {EngineId::local, "Local server", "VISUAL_INTENT_STT_URL",
       model(written.local.model, "whisper-1"), KeywordUse::prompt,
       local_endpoint(written.local, value_of(variables, "VISUAL_INTENT_STT_URL"))},
  };
}

} // namespace

control::ProviderVariables own_variables() {
  Variables variables;
  const auto take = [&](const char* name) {
    if (const auto value = util::environment_variable(name)) {
      variables[name] = *value;
    }
  };
  std::ranges::for_each(util::k_key_variables, take);
  std::ranges::for_each(
      std::array{"VISUAL_INTENT_STT_URL", "VISUAL_INTENT_MODEL_URL", "VISUAL_INTENT_MODEL"}, take);
  return variables;
}

Settings read_settings(const fs::path& file, const Variables& variables) {
  try {
    const auto written = read_written(file);
    auto engines = engines_of(written, variables);
    const auto first = engines.begin() + static_cast<int>(written.engine.value_or(EngineId{}));
    std::rotate(engines.begin(), first, first + 1);
    Settings settings{.engines = std::move(engines),
                      .preferred = written.engine,
                      .language = one_word(written.language, "language in speech.json"),
                      .keywords = tidy_keywords(written.keywords),
                      .prices = written.prices};
    add_models(settings, written, variables);
    return settings;
  } catch (const util::Failure& failure) {
    // No engine is configured, since the file may have been meant to keep audio from a vendor whose
    // key is in the environment.
    return {
        .engines = engines_of({}, {}), .model_problem = failure.what(), .problem = failure.what()};
  }
}

util::Failure failure_of(const Engine& engine, std::string_view clause) {
  const auto host = engine.endpoint ? engine.endpoint->host() : "";
  return util::unavailable(fmt::format("{} at {} failed: {}.", engine.name, host, clause));
}

util::Failure failure_of(const Model& model, std::string_view clause) {
  return util::unavailable(
      fmt::format("{} at {} failed: {}.", model.title(), model.endpoint.host(), clause));
}

} // namespace vi::providers
