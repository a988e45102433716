#include "trace/PagedTable.h"

#include <atomic>
#include <cstring>
#include <memory>
#include <utility>
#include <zstd.h>

namespace irscope {
namespace {

constexpr size_t kCellSize = sizeof(uint32_t);
/// Without entropy coding, which is the slow part of unpacking.
constexpr int kCompressionLevel = -1;

/// What one thread packs and unpacks with.
struct Workspace {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacker{ZSTD_createDCtx(), ZSTD_freeDCtx};
  std::vector<uint32_t> differences;
  std::string frame;

  static Workspace &forRows(size_t bytes) {
    thread_local Workspace own;
    own.differences.resize(std::max(own.differences.size(), bytes / kCellSize));
    return own;
  }
};

} // namespace

// Ids rise evenly, so the differences along a column repeat where its cells do not.
PackedPage::PackedPage(std::span<const std::byte> rows, size_t rowSize) {
  static std::atomic<uint64_t> lastKey = 0;
  Workspace &own = Workspace::forRows(rows.size());
  uint32_t *difference = own.differences.data();
  for (size_t column = 0; column < rowSize; column += kCellSize)
    for (uint32_t at = column, last = 0; at < rows.size(); at += rowSize) {
      uint32_t cell = 0;
      std::memcpy(&cell, &rows[at], kCellSize);
      *difference++ = cell - std::exchange(last, cell);
    }
  own.frame.resize(std::max(own.frame.size(), ZSTD_compressBound(rows.size())));
  const size_t size = ZSTD_compressCCtx(own.packer.get(), own.frame.data(), own.frame.size(),
                                        own.differences.data(), rows.size(), kCompressionLevel);
  if (ZSTD_isError(size))
    throw std::bad_alloc();
  bytes_ = own.frame.substr(0, size);
  key_ = ++lastKey;
}

void PackedPage::unpack(std::span<std::byte> rows, size_t rowSize) const {
  Workspace &own = Workspace::forRows(rows.size());
  if (ZSTD_decompressDCtx(own.unpacker.get(), own.differences.data(), rows.size(), bytes_.data(),
                          bytes_.size()) != rows.size())
    throw std::bad_alloc();
  const uint32_t *difference = own.differences.data();
  for (size_t column = 0; column < rowSize; column += kCellSize)
    for (uint32_t at = column, cell = 0; at < rows.size(); at += rowSize) {
      cell += *difference++;
      std::memcpy(&rows[at], &cell, kCellSize);
    }
}

} // namespace irscope
