# A Homebrew formula. The release workflow fills in the source's address and checksum.
class VisualIntent < Formula
  desc "Point at a live page and send notes to a coding agent"
  homepage "@HOMEPAGE@"
  url "@URL@"
  sha256 "@SHA256@"

  depends_on "boost" => :build
  depends_on "cli11" => :build
  depends_on "cmake" => :build
  depends_on "ninja" => :build
  depends_on "nlohmann-json" => :build
  depends_on "node" => :build
  depends_on "pkgconf" => :build
  depends_on "spdlog" => :build
  depends_on "tomlplusplus" => :build
  depends_on "utf8cpp" => :build
  depends_on "brotli"
  depends_on "cmark-gfm"
  depends_on "fmt"
  depends_on "openssl@3"
  depends_on "sqlite"
  depends_on "vips"
  depends_on "zstd"
  depends_on "zxing-cpp"

  uses_from_macos "curl"
  uses_from_macos "zlib"

  def install
    system "npm", "ci"
    system "cmake", "-S", ".", "-B", "build", "-G", "Ninja", "-DVISUAL_INTENT_TESTS=OFF", *std_cmake_args
    system "cmake", "--build", "build"
    system "cmake", "--install", "build"
  end

  def caveats
    "Pictures and checks need Chrome, Chromium, Edge or Brave."
  end

  test do
    ENV["VISUAL_INTENT_DATA_DIR"] = testpath/"data"
    assert_match '"running":false', shell_output("#{bin}/visual-intent status --json").delete(" ")
  end
end
