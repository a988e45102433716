#include "session/Chunks.h"

#include "support/Text.h"

#include <flatbuffers/base.h>
#include <zstd.h>

#include <cstring>
#include <memory>

namespace irscope::session {
namespace {

constexpr std::string_view kMagic = "\x89IRSCOPE\r\n\x1a\n";
constexpr size_t kFileHeaderSize = kMagic.size() + 4;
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
  // Weights gain nothing from a longer search.
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel,
                         type == ChunkType::Piece ? 1 : kCompressionLevel);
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

std::optional<ChunkHeader> ChunkHeader::read(std::string_view bytes) {
  if (bytes.size() < kSize || wordAt(bytes, 8) != headerCheck(wordAt(bytes, 0), wordAt(bytes, 4)))
    return std::nullopt;
  return ChunkHeader{ChunkType{wordAt(bytes, 0)}, kSize + wordAt(bytes, 4)};
}

std::string Chunk::payload() const {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  ZSTD_DCtx_reset(context.get(), ZSTD_reset_session_only);
  const std::string_view frame = bytes.substr(ChunkHeader::kSize);
  ZSTD_inBuffer in{frame.data(), frame.size(), 0};
  // The size that a frame declares is not trusted: the buffer grows with what really comes out.
  std::string payload(
      std::min<size_t>(ZSTD_getFrameContentSize(frame.data(), frame.size()), frame.size() * 16) + 1,
      '\0');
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
      throw NewerFormat(concat("the session has format version ", version,
                               ", from a newer irscope; this one reads up to version ",
                               kFormatVersion));
    offset_ = kFileHeaderSize;
    version_ = version;
  }
  const std::string_view rest = bytes.substr(offset_);
  if (rest.size() < ChunkHeader::kSize)
    return std::nullopt;
  const std::optional<ChunkHeader> header = ChunkHeader::read(rest);
  if (!header)
    throw FormatError(concat("the session is damaged: bad chunk header at byte ", offset_));
  if (rest.size() < header->chunkSize)
    return std::nullopt;
  offset_ += header->chunkSize;
  return Chunk{header->type, rest.substr(0, header->chunkSize)};
}

std::vector<Chunk> chunksOf(std::string_view bytes) {
  std::vector<Chunk> chunks;
  ChunkScanner scanner;
  while (const std::optional<Chunk> chunk = scanner.next(bytes))
    chunks.push_back(*chunk);
  return chunks;
}

std::string withoutChunks(std::string_view bytes, ChunkType type) {
  // The chunks stay as they are, and so does their version.
  std::string rest(bytes.substr(0, kFileHeaderSize));
  rest.reserve(bytes.size());
  for (const Chunk &chunk : chunksOf(bytes))
    if (chunk.type != type)
      rest += chunk.bytes;
  return rest;
}

} // namespace irscope::session
