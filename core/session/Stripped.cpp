#include "session/Stripped.h"

namespace irscope::session {
namespace {

void forEachPiece(const ReadAt &read, uint64_t size,
                  const std::function<void(uint64_t offset, size_t size)> &visit) {
  const std::string start = fileHeader();
  if (!looksLikeSession(read(0, start.size())))
    return;
  for (uint64_t offset = start.size();;) {
    const std::optional<ChunkHeader> header = ChunkHeader::read(read(offset, ChunkHeader::kSize));
    if (!header || offset + header->chunkSize > size)
      return;
    if (header->type == ChunkType::Piece)
      visit(offset, header->chunkSize);
    offset += header->chunkSize;
  }
}

} // namespace

uint64_t storeSizeOf(const ReadAt &read, uint64_t size) {
  uint64_t total = 0;
  forEachPiece(read, size, [&](uint64_t /*offset*/, size_t piece) { total += piece; });
  return total;
}

Stripped strip(const ReadAt &read, uint64_t size) {
  Stripped stripped;
  uint64_t done = 0;
  forEachPiece(read, size, [&](uint64_t offset, size_t piece) {
    stripped.bytes += read(done, offset - done);
    stripped.store->add([read, offset, piece] { return read(offset, piece); });
    done = offset + piece;
  });
  stripped.bytes += read(done, size - done);
  return stripped;
}

Stripped strip(const std::shared_ptr<const std::string> &bytes) {
  return strip(
      [bytes](uint64_t offset, size_t size) {
        return bytes->substr(std::min(offset, bytes->size()), size);
      },
      bytes->size());
}

} // namespace irscope::session
