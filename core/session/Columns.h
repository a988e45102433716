#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// Tables of 32-bit cells as bytes that compress well. docs/session-format.md has both codings.

namespace irscope::session {

inline constexpr size_t kCellBytes = sizeof(uint32_t);

/// The memory of some rows, each `width` cells.
template <class Byte> struct Cells {
  std::span<Byte> bytes;
  size_t width = 1;

  [[nodiscard]] size_t rowCount() const { return bytes.size() / kCellBytes / width; }
  [[nodiscard]] Byte *at(size_t row, size_t column) const {
    return bytes.data() + (row * width + column) * kCellBytes;
  }
};

std::string packColumns(Cells<const std::byte> cells);

// These fill the columns that `cells` and the stored table, `width` wide, have in common.

/// Throws FormatError.
void unpackColumns(std::string_view packed, size_t width, Cells<std::byte> cells);
/// For format version 1. `planes` must have four bytes for each stored cell.
void unpackPlanes(std::string_view planes, size_t width, Cells<std::byte> cells);

} // namespace irscope::session
