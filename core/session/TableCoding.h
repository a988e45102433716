#pragma once

// Rows as the tables of a FlatBuffer.

#include "session/Columns.h"
#include "session/Wire.h"

namespace irscope::session {

template <class Row> inline constexpr uint32_t kWidth = sizeof(Row) / kCellBytes;

template <class Row>
flatbuffers::Offset<wire::Table> createTable(Builder &builder, std::span<const Row> rows,
                                             uint32_t id = 0, uint32_t firstRow = 0) {
  const auto columns = createBytes(builder, packColumns({std::as_bytes(rows), kWidth<Row>}));
  return wire::CreateTable(builder, kWidth<Row>, {}, static_cast<uint32_t>(rows.size()), columns,
                           id, firstRow);
}

/// Throws FormatError.
template <class Row> std::vector<Row> decodeTable(const wire::Table *table) {
  if (!table)
    return {};
  const std::string_view planes = bytesOf(table->planes());
  const std::string_view columns = bytesOf(table->columns());
  const size_t width = table->width();
  if (planes.empty() && table->row_count() == 0)
    return {};
  // A cell takes a byte at least, so a small chunk cannot ask for all memory.
  if (width == 0 || planes.size() % (kCellBytes * width) ||
      table->row_count() > columns.size() / width)
    throw FormatError("the session is damaged: a table is not rectangular");
  std::vector<Row> rows(planes.empty() ? table->row_count() : planes.size() / (kCellBytes * width));
  const Cells<std::byte> cells{std::as_writable_bytes(std::span(rows)), kWidth<Row>};
  if (planes.empty())
    unpackColumns(columns, width, cells);
  else
    unpackPlanes(planes, width, cells);
  return rows;
}

} // namespace irscope::session
