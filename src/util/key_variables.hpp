#pragma once

#include <array>

namespace vi::util {

/// The environment variables that hold a provider's key. No program that we start gets them.
inline constexpr std::array k_key_variables{"ELEVENLABS_API_KEY", "ELEVEN_LABS_API_KEY",
                                            "OPENAI_API_KEY", "GEMINI_API_KEY",
                                            "ANTHROPIC_API_KEY"};

/// The key variables, and the other variables of ours that a host may take for secrets by name.
inline constexpr std::array k_secret_like_variables{
    k_key_variables[0], k_key_variables[1], k_key_variables[2], k_key_variables[3],
    k_key_variables[4], "XAUTHORITY",       "SSL_CERT_FILE",    "SSL_CERT_DIR"};

} // namespace vi::util
