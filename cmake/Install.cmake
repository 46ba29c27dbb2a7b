# What is installed, and the Debian package. scripts/install lists the same files, to remove them.

include(GNUInstallDirs)

set(notices ${PROJECT_BINARY_DIR}/third-party-notices.txt)
# It has no OUTPUT and so always runs: a library can be upgraded behind the build's back.
add_custom_target(notices ALL
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/scripts/write-notices.mjs ${notices}
          ${PROJECT_BINARY_DIR}/generated/web/meta/packages.json
          "$<TARGET_PROPERTY:visual-intent,INCLUDE_DIRECTORIES>"
          ${BOOST_INCLUDE_DIR} ${TOML_INCLUDE_DIR} ${Vips_INCLUDE_DIRS} ${ZXING_INCLUDE_DIR}
          ${CURL_INCLUDE_DIR} ${CMARK_INCLUDE_DIR} ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
  COMMENT "Writing the third-party notices"
  COMMAND_EXPAND_LISTS VERBATIM)
add_dependencies(notices visual-intent)

# For libraries outside the loader's own folders, such as Homebrew's.
set_target_properties(visual-intent PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS visual-intent COMPONENT program)
install(FILES ${notices} DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(FILES completions/visual-intent.bash DESTINATION ${share}/bash-completion/completions
        RENAME visual-intent COMPONENT program)
install(FILES completions/visual-intent.fish DESTINATION ${share}/fish/vendor_completions.d
        COMPONENT program)
install(FILES completions/visual-intent.zsh DESTINATION ${share}/zsh/site-functions
        RENAME _visual-intent COMPONENT local)
# Debian's zsh does not look in /usr/share/zsh/site-functions.
install(FILES completions/visual-intent.zsh DESTINATION ${share}/zsh/vendor-completions
        RENAME _visual-intent COMPONENT debian EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS
    ${PROJECT_BINARY_DIR} ${PROJECT_NAME} program /
    ${PROJECT_BINARY_DIR} ${PROJECT_NAME} debian /)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "point at a live page and send notes to a coding agent")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "The agent gets each note, its target, its source line and a picture over MCP.
Run \"visual-intent setup\" in a project to connect the coding agents.")
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The visual-intent project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded with dlopen, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvips42 (>= 8.13), libcurl4")
set(browsers chromium-headless-shell chromium google-chrome-stable microsoft-edge-stable
    brave-browser)
list(JOIN browsers " | " any_browser)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "${any_browser}, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, tesseract-ocr")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
