#include "session/Chunks.h"

#include "trace/Text.h"

#include <flatbuffers/base.h>
#include <zstd.h>

#include <cstring>
#include <memory>

namespace irscope::session {
namespace {

constexpr std::string_view kMagic = "\x89IRSCOPE\r\n\x1a\n";
constexpr size_t kFileHeaderSize = kMagic.size() + 4;
constexpr size_t kChunkHeaderSize = 12;
constexpr int kCompressionLevel = 3;

void appendWord(std::string &bytes, uint32_t word) {
  word = flatbuffers::EndianScalar(word);
  bytes.append(reinterpret_cast<const char *>(&word), sizeof word);
}

uint32_t wordAt(std::string_view bytes, size_t offset) {
  uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return flatbuffers::EndianScalar(word);
}

uint32_t headerCheck(uint32_t type, uint32_t size) { return ~(type * 0x9E3779B1U + size); }

} // namespace

std::string fileHeader() {
  std::string header(kMagic);
  appendWord(header, kFormatVersion);
  return header;
}

bool looksLikeSession(std::string_view bytes) { return bytes.starts_with(kMagic.substr(0, 8)); }

std::string frameChunk(ChunkType type, std::string_view payload) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kCompressionLevel);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(payload.size()), '\0');
  const size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), payload.data(), payload.size());
  if (ZSTD_isError(size))
    throw FormatError(concat("the session cannot be compressed: ", ZSTD_getErrorName(size)));
  std::string chunk;
  appendWord(chunk, static_cast<uint32_t>(type));
  appendWord(chunk, static_cast<uint32_t>(size));
  appendWord(chunk, headerCheck(static_cast<uint32_t>(type), static_cast<uint32_t>(size)));
  return chunk.append(frame, 0, size);
}

std::string Chunk::payload() const {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  ZSTD_DCtx_reset(context.get(), ZSTD_reset_session_only);
  const std::string_view frame = bytes.substr(kChunkHeaderSize);
  ZSTD_inBuffer in{frame.data(), frame.size(), 0};
  // The size that a frame declares is not trusted: the buffer grows with what really comes out.
  std::string payload(std::max<size_t>(frame.size() * 16, 1U << 12), '\0');
  size_t filled = 0;
  while (true) {
    ZSTD_outBuffer out{payload.data(), payload.size(), filled};
    const size_t missing = ZSTD_decompressStream(context.get(), &out, &in);
    filled = out.pos;
    if (missing == 0)
      break;
    if (ZSTD_isError(missing) || filled < payload.size() || filled >= FLATBUFFERS_MAX_BUFFER_SIZE)
      throw FormatError("the session is damaged: a chunk fails its checksum");
    payload.resize(std::min<size_t>(payload.size() * 2, FLATBUFFERS_MAX_BUFFER_SIZE));
  }
  payload.resize(filled);
  return payload;
}

std::optional<Chunk> ChunkScanner::next(std::string_view bytes) {
  if (offset_ == 0) {
    if (!kMagic.starts_with(bytes.substr(0, kMagic.size())))
      throw FormatError(looksLikeSession(bytes)
                            ? "the session is damaged: it was probably transferred as text"
                            : "this is not an irscope session");
    if (bytes.size() < kFileHeaderSize)
      return std::nullopt;
    const uint32_t version = wordAt(bytes, kMagic.size());
    if (version == 0)
      throw FormatError("the session is damaged: it has no format version");
    if (version > kFormatVersion)
      throw FormatError(concat("the session has format version ", version,
                               ", from a newer irscope; this one reads up to version ",
                               kFormatVersion));
    offset_ = kFileHeaderSize;
    version_ = version;
  }
  const std::string_view rest = bytes.substr(offset_);
  if (rest.size() < kChunkHeaderSize)
    return std::nullopt;
  const uint32_t type = wordAt(rest, 0);
  const uint32_t size = wordAt(rest, 4);
  if (wordAt(rest, 8) != headerCheck(type, size))
    throw FormatError(concat("the session is damaged: bad chunk header at byte ", offset_));
  if (rest.size() - kChunkHeaderSize < size)
    return std::nullopt;
  offset_ += kChunkHeaderSize + size;
  return Chunk{ChunkType{type}, rest.substr(0, kChunkHeaderSize + size)};
}

} // namespace irscope::session
