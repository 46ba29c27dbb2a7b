# Writes a C++ source that holds files.
#
#   cmake -DPATTERN=dir/* -DHEADER=x/y.hpp -DFUNCTION=vi::x::f -DOUTPUT=out.cpp -P Embed.cmake
#
# HEADER declares FUNCTION as returning a span of util::EmbeddedFile.

file(GLOB paths LIST_DIRECTORIES false ${PATTERN})
set(entries "")
foreach(path IN LISTS paths)
  get_filename_component(name ${path} NAME)
  file(SIZE ${path} size)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"${HEADER}\"

std::span<const vi::util::EmbeddedFile> ${FUNCTION}() {
  static constexpr vi::util::EmbeddedFile files[] = {
${entries}  };
  return files;
}
")
