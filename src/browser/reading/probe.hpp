#pragma once

// Calls into a bundled probe, and the parts of the DevTools protocol that need its elements.

#include "browser/process/chromium.hpp"
#include "util/embedded.hpp"

namespace vi::browser {

/// The bundled probes. The build generates its definition.
std::span<const util::EmbeddedFile> embedded_probe();

/// The two probes, web/probe/inspector.ts and web/probe/check/main.ts, load a page alike.
/// `voice` is web/trial/voice.ts, which reads no page.
enum class Probe { inspector, check, voice };

std::string_view script_of(Probe probe);

void run_in_each_document(Tab& tab, const std::string& script);

/// Has the probe take over each document's clock before the document's own scripts run.
void prepare_each_document(Tab& tab, Probe probe, std::string_view arguments = {});

/// An expression that calls a method of the probe. `arguments` are JSON, between commas.
std::string probe_call(std::string_view method, std::string_view arguments = {});

/// Calls a method of the probe, and returns its result as JSON.
std::string ask_probe(Tab& tab, std::string_view method, std::string_view arguments = {});

template <class Answer>
Answer ask_probe_for(Tab& tab, std::string_view method, std::string_view arguments = {}) {
  return json::decode<Answer>(ask_probe(tab, method, arguments), "The page's answer");
}

/// Like `ask_probe`, for a method that takes one node, which is given by its backend id.
std::string ask_probe_about(Tab& tab, std::string_view method, std::int64_t backend_node);

/// The protocol's ids for the elements that a method lists. `DOM.getDocument` must have been
/// called.
std::vector<std::int64_t> nodes_from_probe(Tab& tab, std::string_view method,
                                           std::string_view arguments = {});

} // namespace vi::browser
