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

set(coverage -fsanitize=fuzzer-no-link
    -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/uncovered.txt)
target_compile_options(vi_by_folder PUBLIC ${coverage})

add_executable(fuzzer main.cpp ${targets})
target_link_libraries(fuzzer PRIVATE vi_by_folder)
target_include_directories(fuzzer PRIVATE ..)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
