# The sources that the build writes. Sets GENERATED_SOURCES.

find_program(NODE node REQUIRED)
set(generated ${PROJECT_BINARY_DIR}/generated)
set(embed ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
set(document_files artifact/saved_page/document_files.hpp)

file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS web/* plugins/*)
add_custom_command(
  OUTPUT ${generated}/assets.cpp ${generated}/probe.cpp ${generated}/document.cpp
         ${generated}/plugins.cpp
  COMMENT "Bundling the Review Surface"
  DEPENDS ${web_sources} scripts/build-web.mjs package-lock.json ${embed}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${generated}/web
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/scripts/build-web.mjs ${generated}/web
  COMMAND ${CMAKE_COMMAND} -DPATTERN=${generated}/web/* -DHEADER=http/assets.hpp
          -DFUNCTION=vi::http::embedded_assets -DOUTPUT=${generated}/assets.cpp -P ${embed}
  COMMAND ${CMAKE_COMMAND} -DPATTERN=${generated}/web/probe/* -DHEADER=browser/reading/probe.hpp
          -DFUNCTION=vi::browser::embedded_probe -DOUTPUT=${generated}/probe.cpp -P ${embed}
  COMMAND ${CMAKE_COMMAND} -DPATTERN=${generated}/web/document/* -DHEADER=${document_files}
          -DFUNCTION=vi::artifact::embedded_document_files -DOUTPUT=${generated}/document.cpp
          -P ${embed}
  COMMAND ${CMAKE_COMMAND} -DPATTERN=${generated}/web/plugins/* -DHEADER=setup/harnesses/plugins.hpp
          -DFUNCTION=vi::setup::embedded_plugins -DOUTPUT=${generated}/plugins.cpp -P ${embed}
  VERBATIM)

add_custom_command(
  OUTPUT ${generated}/mermaid.cpp
  DEPENDS package-lock.json ${embed}
  COMMAND ${CMAKE_COMMAND} -DPATTERN=${PROJECT_SOURCE_DIR}/node_modules/@mermaid-js/tiny/dist/*.js
          -DHEADER=${document_files} -DFUNCTION=vi::artifact::embedded_mermaid
          -DOUTPUT=${generated}/mermaid.cpp -P ${embed}
  VERBATIM)

add_custom_command(
  OUTPUT ${generated}/tool_list.cpp
  DEPENDS src/mcp/tools.json ${embed}
  COMMAND ${CMAKE_COMMAND} -DPATTERN=${PROJECT_SOURCE_DIR}/src/mcp/tools.json
          -DHEADER=mcp/tool_list.hpp -DFUNCTION=vi::mcp::embedded_tools
          -DOUTPUT=${generated}/tool_list.cpp -P ${embed}
  VERBATIM)

set(secrets ${PROJECT_SOURCE_DIR}/web/protocol/secret-patterns.json)
add_custom_command(
  OUTPUT ${generated}/secrets.cpp
  DEPENDS ${secrets} ${embed}
  COMMAND ${CMAKE_COMMAND} -DPATTERN=${secrets} -DHEADER=annotation/secret_patterns.hpp
          -DFUNCTION=vi::annotation::embedded_secret_patterns -DOUTPUT=${generated}/secrets.cpp
          -P ${embed}
  VERBATIM)

set(skill ${PROJECT_SOURCE_DIR}/skills/visual-intent/SKILL.md)
add_custom_command(
  OUTPUT ${generated}/skill.cpp
  DEPENDS ${skill} ${embed}
  COMMAND ${CMAKE_COMMAND} -DPATTERN=${skill} -DHEADER=setup/harnesses/skill.hpp
          -DFUNCTION=vi::setup::embedded_skill -DOUTPUT=${generated}/skill.cpp -P ${embed}
  VERBATIM)

# Written again whenever the program changes, so that a rebuilt one replaces a running service.
file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS src/*)
add_custom_command(
  OUTPUT ${generated}/build.cpp
  DEPENDS ${program_sources} ${generated}/assets.cpp CMakeLists.txt cmake/Stamp.cmake
  COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DOUTPUT=${generated}/build.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/Stamp.cmake
  VERBATIM)

# Each bundle is one string, far longer than the least that the standard asks a compiler to take.
set_source_files_properties(${generated}/assets.cpp ${generated}/probe.cpp ${generated}/mermaid.cpp
                            PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

# A library of its own, so that nothing else waits for the bundles before it compiles.
set(bundles assets probe document mermaid plugins tool_list secrets skill build)
list(TRANSFORM bundles REPLACE ".+" "${generated}/\\0.cpp")
add_library(vi_bundles STATIC ${bundles})
target_include_directories(vi_bundles PRIVATE src)
target_link_libraries(vi_bundles PRIVATE nlohmann_json::nlohmann_json)
target_link_libraries(vi_by_folder PRIVATE vi_bundles)
