#pragma once

#include "session/Migration.h"
#include "trace/Batch.h"

#include <array>
#include <string_view>

// Rows as chunks. Each table of a chunk says which it is and where its rows belong, so a chunk can
// be read without those before it.

namespace irscope::session {

/// How many strings, and how many rows of each table, a session has had so far.
struct RowCounts {
  uint32_t strings = 0;
  std::array<uint32_t, kTableCount> rows{};
};

class BatchEncoder {
public:
  /// Rows chunks for the batch's large strings and its definitions, and then its Steps chunk.
  std::string encode(const Batch &batch);

private:
  RowCounts counts_;
};

class BatchDecoder {
public:
  /// Takes in the payload of the next Rows or Steps chunk. Throws FormatError.
  void decode(std::string_view payload);
  /// The rows since the last call. They are whole after a Steps chunk.
  Batch take();

private:
  RowCounts counts_;
  Batch pending_;
};

/// How many steps a Steps chunk has, without reading them. Throws FormatError.
uint32_t decodeStepCount(std::string_view payload);
/// For a Steps chunk of format 1 or 2. Throws FormatError.
LegacyBatch decodeLegacyBatch(std::string_view payload, uint32_t expectedSequence);

} // namespace irscope::session
