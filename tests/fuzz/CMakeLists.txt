file(GLOB targets CONFIGURE_DEPENDS *.cpp)
list(FILTER targets EXCLUDE REGEX "/main[.]cpp$")

if(NOT VISUAL_INTENT_FUZZER)
  # The unit tests replay the inputs. Nothing links the entry point, which is here for clang-tidy.
  add_library(fuzz_targets OBJECT ${targets})
  target_link_libraries(fuzz_targets PUBLIC vi_by_folder)
  target_include_directories(fuzz_targets PUBLIC ..)
  target_compile_options(fuzz_targets PRIVATE -O0)
  add_library(fuzz_main OBJECT EXCLUDE_FROM_ALL main.cpp)
  target_link_libraries(fuzz_main PRIVATE fuzz_targets)
  return()
endif()

# The parsers and what they call: a third of the tree, since instrumenting a file takes seconds.
set(patterns
    annotation/import/* annotation/published_route annotation/requests annotation/subject
    annotation/turn annotation/note_text
    artifact/app/app_headers artifact/app/app_origins artifact/app/app_policy artifact/app/resource
    artifact/files/* artifact/serving/access artifact/serving/byte_range
    artifact/watching/ignore_rules artifact/watching/steady_digest
    browser/process/message
    check/model/arguments check/model/card_formats check/model/claim* check/model/opinions
    cli/hook_event
    evidence/model/breakage evidence/model/conditions evidence/model/still_head
    document/*
    image/declared_size image/media_type
    markup/*
    mcp/transport
    net/decoding net/headers net/message
    protocol/*
    provenance/*
    providers/endpoint providers/keywords providers/models/*dialect providers/settings
    providers/transcript
    resolution/*/*
    setup/config/*
    util/* util/system/*)
list(TRANSFORM patterns REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.cpp")
file(GLOB parsers CONFIGURE_DEPENDS ${patterns})

add_executable(fuzzer main.cpp ${targets} ${parsers})
target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(fuzzer SYSTEM PRIVATE ${TOML_INCLUDE_DIR} ${UTFCPP_INCLUDE_DIR}
                           ${CMARK_INCLUDE_DIR})
target_link_libraries(fuzzer PRIVATE fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto
                      spdlog::spdlog Iconv::Iconv PkgConfig::Decoders
                      ${CMARK_EXTENSIONS_LIBRARY} ${CMARK_LIBRARY})
target_compile_options(fuzzer PRIVATE -fsanitize=fuzzer-no-link
                       -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/uncovered.txt)
# Dropping unused functions spares building what only they call.
target_compile_options(fuzzer PRIVATE -ffunction-sections)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer -Wl,--gc-sections)
set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
