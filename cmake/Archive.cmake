# The executable for the archive and the npm package, which should run on any current glibc Linux.
#
# The system's libcurl and libvips are loaded later, and would be given our copy of any shared
# library that they use too, however old. So those are linked statically. The rest go along.

set(archives ssl crypto sqlite3 brotlidec brotlicommon zstd z)
list(TRANSFORM archives REPLACE ".+" "-l:lib\\0.a")
add_executable(portable EXCLUDE_FROM_ALL $<TARGET_OBJECTS:program>)
target_link_libraries(portable PRIVATE vi_by_folder ${archives})
target_link_options(portable PRIVATE LINKER:--as-needed,--disable-new-dtags)
# Unlike a RUNPATH, an RPATH also serves the libraries that ours need.
set_target_properties(portable PROPERTIES OUTPUT_NAME visual-intent RUNTIME_OUTPUT_DIRECTORY portable
                      INSTALL_RPATH "$ORIGIN/../lib/visual-intent")

install(TARGETS portable COMPONENT archive EXCLUDE_FROM_ALL)
install(CODE [[
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES $<TARGET_FILE:portable> RESOLVED_DEPENDENCIES_VAR ours
       PRE_INCLUDE_REGEXES "^lib(fmt|ZXing)[.]" PRE_EXCLUDE_REGEXES ".")
  file(INSTALL ${ours} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/visual-intent FOLLOW_SYMLINK_CHAIN)
]] COMPONENT archive EXCLUDE_FROM_ALL)

string(REPLACE x86_64 x64 npm_cpu ${CMAKE_SYSTEM_PROCESSOR})
string(REPLACE aarch64 arm64 npm_cpu ${npm_cpu})
configure_file(packaging/package.json.in portable/package.json @ONLY)
