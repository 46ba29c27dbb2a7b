# shellcheck shell=bash
# What start, test and lint share. Source it. It writes only to standard error and never reads
# standard input, since both may belong to an MCP host.

repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

# Every system package: what needs it, its Debian name, and a test of whether it is here. The tests
# look for the thing itself, so a Node.js or a library from elsewhere is left in peace. A
# library also has a row in write-notices.mjs.
readonly PACKAGES='
build  g++                         has_compiler
build  cmake                       has_program cmake
build  ninja-build                 has_program ninja
build  ccache                      has_program ccache
build  pkg-config                  has_program pkg-config
build  nodejs                      has_program node
build  npm                         has_program npm
build  libboost-dev                has_header boost/beast.hpp
build  nlohmann-json3-dev          has_header nlohmann/json.hpp
build  libtomlplusplus-dev         has_header toml++/toml.h
build  libutfcpp-dev               has_header utf8cpp/utf8.h
build  libcli11-dev                has_header CLI/CLI.hpp
build  libspdlog-dev               has_header spdlog/spdlog.h
build  libfmt-dev                  has_header fmt/core.h
build  libsqlite3-dev              has_header sqlite3.h
build  libssl-dev                  has_header openssl/evp.h
build  libcurl4-openssl-dev        has_header curl/curl.h
build  zlib1g-dev                  has_package zlib
build  libbrotli-dev               has_package libbrotlidec
build  libzstd-dev                 has_package libzstd
build  libvips-dev                 has_package vips
build  libzxing-dev                has_header ZXing/ReadBarcode.h
build  libcmark-gfm-dev            has_header cmark-gfm.h
build  libcmark-gfm-extensions-dev has_header cmark-gfm-core-extensions.h
build  catch2                      has_header catch2/catch.hpp catch2/catch_all.hpp
start  xdg-utils                   has_opener
start  chromium-headless-shell     has_chromium
test   chromium-headless-shell     has_chromium
test   chromium                    has_program chromium chromium-browser google-chrome
test   b3sum                       has_program b3sum
test   libvips-tools               has_program vips
test   tesseract-ocr               has_program tesseract
test   sqlite3                     has_program sqlite3
test   git                         has_program git
test   openssl                     has_program openssl
test   procps                      has_program ps
test   fonts-dejavu-core           has_font DejaVuSans.ttf
test   fonts-noto-color-emoji      has_font NotoColorEmoji
stacks python3-jinja2              has_python_module jinja2
stacks python3-django              has_python_module django
stacks ruby                        has_program ruby
stacks php-cli                     has_program php
stacks php-illuminate-view         has_folder /usr/share/php/Illuminate/View
stacks golang-go                   has_program go
readme imagemagick                 has_program convert
deb    dpkg-dev                    has_program dpkg-shlibdeps
deb    file                        has_program file
clang  clang                       has_program clang++
clang  libclang-rt-dev             has_fuzzer_runtime
clang  llvm                        has_program llvm-symbolizer
libcxx clang-19                    has_program clang++-19
libcxx libc++-19-dev               has_folder /usr/lib/llvm-19/include/c++
lint   clang-format                has_program clang-format
lint   clang-tidy                  has_program clang-tidy
lint   shellcheck                  has_program shellcheck
'
readonly OLDEST_NODE=18

die() {
  printf '%s\n' "$@" >&2
  exit 2
}

# Any one of the arguments will do, here and in has_header.
has_program() {
  local name
  for name; do
    command -v "$name" >/dev/null && return
  done
  return 1
}

has_compiler() {
  has_program "${CXX:-c++}"
}

has_header() {
  local name
  for name; do
    printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$name" |
      "${CXX:-c++}" -E -x c++ - >/dev/null 2>&1 && return
  done
  return 1
}

has_package() {
  pkg-config --exists "$1" >/dev/null 2>&1
}

has_python_module() {
  /usr/bin/python3 -c "import $1" >/dev/null 2>&1
}

has_folder() {
  [[ -d $1 ]]
}

has_font() {
  local folders=(/usr{,/local}/share/fonts ~/.local/share/fonts ~/Library/Fonts)
  [[ -n $(find "${folders[@]}" -name "$1*" 2>/dev/null) ]]
}

has_fuzzer_runtime() {
  compgen -G "$(clang++ --print-runtime-dir 2>/dev/null)/libclang_rt.fuzzer*" >/dev/null
}

has_opener() {
  [[ $OSTYPE == darwin* ]] || has_program xdg-open wslview
}

has_chromium() {
  [[ -n ${VISUAL_INTENT_CHROMIUM:-} ]] ||
    has_program chromium-headless-shell chromium chromium-browser google-chrome
}

# Prints the packages that the given purposes lack, on one line.
missing_packages() {
  local row names=()
  while read -r -a row; do
    if [[ ${#row[@]} -gt 0 && " $* " == *" ${row[0]} "* ]] && ! "${row[@]:2}"; then
      names+=("${row[1]}")
    fi
  done <<<"$PACKAGES"
  echo "${names[*]:-}"
}

as_root() {
  if [[ $(id -u) == 0 ]]; then
    "$@"
  else
    has_program sudo && sudo "$@"
  fi
}

install_packages() {
  local names
  read -r -a names <<<"$1"
  has_program apt-get || return
  as_root true || return
  echo "Installing $1"
  # One unreachable source fails the update, though the others may have all that is needed.
  as_root apt-get update -q || true
  if ! apt-cache show chromium-headless-shell >/dev/null 2>&1; then
    names=("${names[@]/chromium-headless-shell/chromium}")
  fi
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -q -y --no-install-recommends -o DPkg::Lock::Timeout=120 "${names[@]}"
}

ensure_packages() {
  local missing
  missing=$(missing_packages "$@")
  if [[ -z $missing ]] || install_packages "$missing"; then
    return
  fi
  # What only `start` wants is optional: with no opener the URL is still printed, and with no
  # Chromium the review says why pictures are missing.
  if [[ -n $(missing_packages "${@/start/}") ]]; then
    die "Could not install what is missing. Install these packages, or your system's equivalents," \
      "and run this again. On Debian, as root:" "" "  apt-get install $missing"
  fi
}

ensure_node_modules() {
  local version
  version=$(node --version)
  if [[ ! $version =~ ^v([0-9]+) || ${BASH_REMATCH[1]} -lt $OLDEST_NODE ]]; then
    die "$(command -v node) is Node.js $version. Put version $OLDEST_NODE or later first on PATH."
  fi
  ensure_modules_of .
}

# ensure_modules_of FOLDER: installs what the folder's lock asks for.
ensure_modules_of() {
  # `npm ci` empties the folder, and a link's folder belongs to another checkout.
  if [[ -L $1/node_modules ]]; then
    return
  fi
  node scripts/modules-match-lock.mjs "$1" || (cd "$1" && npm ci --include=dev)
}

# prepare_fixtures NAME: installs the packages of the apps in fixtures/NAME.
prepare_fixtures() (
  cd "$repository" || exit
  take_turn
  local major minor
  IFS=. read -r major minor _ < <(node --version | tr -d v)
  if ! ((major > 22 || (major == 22 && minor >= 12) || (major == 20 && minor >= 19))); then
    die "The tests run dev servers that need Node.js 20.19, or 22.12 or later." \
      "$(command -v node) is $(node --version). Put a later one first on PATH."
  fi
  ensure_modules_of "fixtures/$1"
) >&2 </dev/null

# prepare PRESET PURPOSE...: installs what the purposes need and configures build/PRESET.
prepare() (
  local preset=$1
  shift
  cd "$repository" || exit
  take_turn
  ensure_packages build "$@"
  ensure_node_modules
  [[ -f build/$preset/build.ninja ]] || cmake --preset "$preset"
) >&2 </dev/null

# build PRESET [TARGET]
build() (
  cd "$repository" || exit
  take_turn
  cmake --build --preset "$1" --target "${2:-all}"
) >&2 </dev/null

# Waits until no other script is installing or building here: several agents may start at once. The
# turn ends with the subshell that took it.
take_turn() {
  mkdir -p build
  if has_program flock; then
    exec 9>build/.lock
    flock 9
  fi
}
