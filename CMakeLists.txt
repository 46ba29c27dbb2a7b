cmake_minimum_required(VERSION 3.25)
project(visual-intent VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(VISUAL_INTENT_TESTS "Build the unit tests" ON)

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
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 12.2)
  # From this release on, fmt/core.h declares fmt::format only when asked to.
  add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)
endif()
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
pkg_check_modules(Decoders REQUIRED IMPORTED_TARGET libbrotlidec libzstd zlib)
pkg_check_modules(Vips REQUIRED vips>=8.13)
find_library(VIPS_LIBRARY vips HINTS ${Vips_LIBRARY_DIRS} REQUIRED)
find_path(ZXING_INCLUDE_DIR ZXing/ReadBarcode.h REQUIRED)
find_library(ZXING_LIBRARY ZXing REQUIRED)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)

# Makes a library of every source file in src/FOLDER.
function(add_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS src/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main[.]cpp$")
  add_library(vi_${folder} STATIC ${sources})
  target_include_directories(vi_${folder} PUBLIC src)
  target_link_libraries(vi_${folder} PUBLIC ${ARGN})
endfunction()

add_folder(util fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto spdlog::spdlog Threads::Threads)
add_folder(net vi_util OpenSSL::SSL PkgConfig::Decoders)
target_include_directories(vi_net SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
add_folder(annotation vi_util)
add_folder(artifact vi_util Iconv::Iconv)
add_folder(resolution vi_annotation)
add_folder(evidence vi_resolution)
add_folder(check vi_annotation)
add_folder(gateway vi_artifact vi_net)
add_folder(store vi_evidence vi_check SQLite::SQLite3)
add_folder(browser vi_artifact vi_resolution vi_check)
add_folder(client vi_net vi_check)
add_folder(image vi_util ${CMAKE_DL_LIBS})
target_include_directories(vi_image SYSTEM PRIVATE ${Vips_INCLUDE_DIRS} ${ZXING_INCLUDE_DIR})
target_link_libraries(vi_image PRIVATE ${ZXING_LIBRARY})
target_compile_definitions(vi_image PRIVATE VIPS_LIBRARY_AT_BUILD="${VIPS_LIBRARY}")
add_folder(speech vi_artifact vi_net)
add_folder(service vi_speech vi_store vi_gateway vi_client vi_image vi_browser)
add_folder(http vi_service)
add_folder(mcp vi_client vi_annotation vi_browser)
add_folder(setup vi_util)
target_include_directories(vi_setup SYSTEM PRIVATE ${TOML_INCLUDE_DIR})
add_folder(cli vi_http vi_mcp vi_setup)

include(cmake/Generated.cmake)

add_executable(visual-intent src/cli/main.cpp ${GENERATED_SOURCES})
target_link_libraries(visual-intent PRIVATE vi_cli CLI11::CLI11)

include(cmake/Install.cmake)

add_executable(matching-driver EXCLUDE_FROM_ALL bench/matching_driver.cpp)
target_link_libraries(matching-driver PRIVATE vi_resolution)

if(VISUAL_INTENT_TESTS)
  enable_testing()
  add_subdirectory(tests/unit)
endif()
