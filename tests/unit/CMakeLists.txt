find_package(Catch2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(unit-tests ${sources})
target_link_libraries(unit-tests PRIVATE fuzz_targets Catch2::Catch2WithMain)
target_compile_definitions(unit-tests PRIVATE FIXTURES_DIR="${PROJECT_SOURCE_DIR}/fixtures"
                           FUZZ_INPUTS_DIR="${PROJECT_SOURCE_DIR}/tests/fuzz/inputs")
# Catch2's macros take several times longer to compile with optimisation.
target_compile_options(unit-tests PRIVATE -O0)
set_target_properties(unit-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_test(NAME unit COMMAND unit-tests)
