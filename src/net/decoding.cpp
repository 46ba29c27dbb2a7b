#include "net/decoding.hpp"

#include "net/headers.hpp"

#include <brotli/decode.h>
#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>

namespace vi::net {
namespace {

using Block = std::array<char, std::size_t{32} * 1024>;

util::Failure corrupt(std::string_view encoding) {
  return util::unavailable(fmt::format("its answer is not valid {}", encoding));
}

class Unchanged final : public BodyFilter {
public:
  void add(std::string_view piece, const Sink& out) override {
    out(piece);
  }
};

class Chain final : public BodyFilter {
public:
  Chain(std::unique_ptr<BodyFilter> first, std::unique_ptr<BodyFilter> second)
      : m_first(std::move(first)), m_second(std::move(second)) {}

  void add(std::string_view piece, const Sink& out) override {
    m_first->add(piece, [&](std::string_view between) { m_second->add(between, out); });
  }

  void finish(const Sink& out) override {
    m_first->finish([&](std::string_view between) { m_second->add(between, out); });
    m_second->finish(out);
  }

private:
  std::unique_ptr<BodyFilter> m_first;
  std::unique_ptr<BodyFilter> m_second;
};

/// Reads gzip, and `deflate` with its wrapper or, as some servers send it, without.
class Inflater final : public BodyFilter {
public:
  ~Inflater() override {
    ::inflateEnd(&m_stream);
  }

  void add(std::string_view piece, const Sink& out) override {
    if (piece.empty() || m_ended) {
      return;
    }
    if (m_stream.state == nullptr) {
      start(static_cast<unsigned char>(piece.front()));
    }
    m_stream.next_in = reinterpret_cast<const Bytef*>(piece.data());
    m_stream.avail_in = static_cast<uInt>(piece.size());
    Block block;
    do {
      m_stream.next_out = reinterpret_cast<Bytef*>(block.data());
      m_stream.avail_out = block.size();
      const int result = ::inflate(&m_stream, Z_SYNC_FLUSH);
      m_ended = result == Z_STREAM_END;
      if (result != Z_OK && result != Z_BUF_ERROR && !m_ended) {
        throw corrupt("gzip or deflate");
      }
      out({block.data(), block.size() - m_stream.avail_out});
    } while (m_stream.avail_out == 0 && !m_ended);
  }

private:
  void start(unsigned char first) {
    constexpr int either_wrapper = 32;
    const bool is_wrapped = first == 0x1f || (first & 0x0fU) == Z_DEFLATED;
    if (inflateInit2(&m_stream, is_wrapped ? MAX_WBITS + either_wrapper : -MAX_WBITS) != Z_OK) {
      throw std::bad_alloc();
    }
  }

  z_stream m_stream{};
  bool m_ended = false;
};

class BrotliDecoder final : public BodyFilter {
public:
  ~BrotliDecoder() override {
    ::BrotliDecoderDestroyInstance(m_state);
  }

  void add(std::string_view piece, const Sink& out) override {
    const auto* input = reinterpret_cast<const std::uint8_t*>(piece.data());
    auto input_left = piece.size();
    Block block;
    std::size_t room = 0;
    while (room == 0) {
      auto* output = reinterpret_cast<std::uint8_t*>(block.data());
      room = block.size();
      if (::BrotliDecoderDecompressStream(m_state, &input_left, &input, &room, &output, nullptr) ==
          BROTLI_DECODER_RESULT_ERROR) {
        throw corrupt("Brotli");
      }
      out({block.data(), block.size() - room});
    }
  }

private:
  BrotliDecoderState* m_state = ::BrotliDecoderCreateInstance(nullptr, nullptr, nullptr);
};

class ZstdDecoder final : public BodyFilter {
public:
  ~ZstdDecoder() override {
    ::ZSTD_freeDStream(m_stream);
  }

  void add(std::string_view piece, const Sink& out) override {
    ZSTD_inBuffer input{piece.data(), piece.size(), 0};
    Block block;
    ZSTD_outBuffer output{block.data(), block.size(), 0};
    while (input.pos < input.size || output.pos == output.size) {
      output.pos = 0;
      if (::ZSTD_isError(::ZSTD_decompressStream(m_stream, &output, &input)) != 0) {
        throw corrupt("Zstandard");
      }
      out({block.data(), output.pos});
    }
  }

private:
  ZSTD_DStream* m_stream = ::ZSTD_createDStream();
};

std::unique_ptr<BodyFilter> decoder_for(std::string_view encoding) {
  if (encoding == "gzip" || encoding == "x-gzip" || encoding == "deflate") {
    return std::make_unique<Inflater>();
  }
  if (encoding == "br") {
    return std::make_unique<BrotliDecoder>();
  }
  if (encoding == "zstd") {
    return std::make_unique<ZstdDecoder>();
  }
  // Browsers pass over a name that they do not know, such as the common mistake `utf-8`.
  return std::make_unique<Unchanged>();
}

} // namespace

std::unique_ptr<BodyFilter> decoding(Headers& headers, std::unique_ptr<BodyFilter> next) {
  constexpr std::size_t max_encodings = 4;
  const auto encodings = header_items(headers, "Content-Encoding");
  if (encodings.size() > max_encodings) {
    throw util::unavailable(fmt::format("its answer has over {} encodings", max_encodings));
  }
  if (!next) {
    next = std::make_unique<Unchanged>();
  }
  for (const auto& encoding : encodings) {
    next = std::make_unique<Chain>(decoder_for(encoding), std::move(next));
  }
  remove_header(headers, "Content-Encoding");
  return next;
}

} // namespace vi::net
