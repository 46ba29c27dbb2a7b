cmake_minimum_required(VERSION 3.25)
project(visual-intent VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(VISUAL_INTENT_TESTS "Build the unit tests" ON)
option(VISUAL_INTENT_FUZZER "Build the fuzzer instead, with Clang" OFF)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base directory, every checkout shares one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/beast.hpp REQUIRED)
# Only its headers, so that no command loads one more shared library.
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8cpp/utf8.h REQUIRED)
# Only its headers: the library is loaded on first use.
find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 12.2)
  # From this release on, fmt/core.h declares fmt::format only when asked to.
  add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)
endif()
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
# Only its headers, like toml++.
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
pkg_check_modules(Decoders REQUIRED IMPORTED_TARGET libbrotlidec libzstd zlib)
pkg_check_modules(Vips REQUIRED vips>=8.13)
find_library(VIPS_LIBRARY vips HINTS ${Vips_LIBRARY_DIRS} REQUIRED)
find_path(ZXING_INCLUDE_DIR ZXing/ReadBarcode.h REQUIRED)
find_library(ZXING_LIBRARY ZXing REQUIRED)
find_path(CMARK_INCLUDE_DIR cmark-gfm-core-extensions.h REQUIRED)
# The archives come first, so that no command loads two more shared libraries.
find_library(CMARK_LIBRARY NAMES libcmark-gfm.a cmark-gfm REQUIRED)
find_library(CMARK_EXTENSIONS_LIBRARY NAMES libcmark-gfm-extensions.a cmark-gfm-extensions REQUIRED)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)

# All of src/ but `main`. scripts/check-layers.mjs keeps its folders apart.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/main[.]cpp$")
# `vi` compiles each file by itself, for clang-tidy and for editors. Programs link `vi_by_folder`,
# which compiles each folder as one file, since most of a file's time goes into its headers. So a
# name in an unnamed namespace must be unique in its folder.
add_library(vi OBJECT EXCLUDE_FROM_ALL ${sources})
add_library(vi_by_folder STATIC ${sources})
set_target_properties(vi_by_folder PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
# GCC takes an included source for a header, where an unnamed namespace would be a mistake.
target_compile_options(vi_by_folder PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
foreach(source IN LISTS sources)
  # Each dialect has the same names for its provider's messages.
  if(NOT source MATCHES "_dialect[.]cpp$")
    file(RELATIVE_PATH file ${PROJECT_SOURCE_DIR}/src ${source})
    get_filename_component(folder ${file} DIRECTORY)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()
foreach(library vi vi_by_folder)
  target_include_directories(${library} PUBLIC src)
  target_include_directories(${library} SYSTEM PRIVATE ${BOOST_INCLUDE_DIR} ${TOML_INCLUDE_DIR}
                             ${UTFCPP_INCLUDE_DIR} ${CURL_INCLUDE_DIR} ${Vips_INCLUDE_DIRS}
                             ${ZXING_INCLUDE_DIR} ${CMARK_INCLUDE_DIR})
  target_compile_definitions(${library} PRIVATE VIPS_LIBRARY_AT_BUILD="${VIPS_LIBRARY}")
  target_link_libraries(${library} PUBLIC fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto OpenSSL::SSL
                        spdlog::spdlog_header_only Threads::Threads PkgConfig::Decoders Iconv::Iconv
                        SQLite::SQLite3 ${ZXING_LIBRARY} ${CMARK_EXTENSIONS_LIBRARY} ${CMARK_LIBRARY}
                        ${CMAKE_DL_LIBS})
endforeach()

include(cmake/Generated.cmake)

add_library(program OBJECT src/cli/main.cpp)
target_link_libraries(program PUBLIC vi_by_folder CLI11::CLI11)
add_executable(visual-intent)
target_link_libraries(visual-intent PRIVATE program)

if(LINUX)
  include(cmake/Archive.cmake)
endif()
include(cmake/Install.cmake)

add_executable(matching-driver EXCLUDE_FROM_ALL bench/matching_driver.cpp)
target_link_libraries(matching-driver PRIVATE vi_by_folder)

if(VISUAL_INTENT_FUZZER)
  add_subdirectory(tests/fuzz)
elseif(VISUAL_INTENT_TESTS)
  enable_testing()
  add_subdirectory(tests/fuzz)
  add_subdirectory(tests/unit)
endif()
