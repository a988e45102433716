#pragma once

#include "session/Index.h"
#include "session/Migration.h"

// Rows as chunks. Each table of a chunk says which it is and where its rows belong, so a chunk can
// be read without those before it.

namespace irscope::session {

class BatchEncoder {
public:
  /// Rows chunks for the batch's strings and definitions, and for the IR of a large batch; then its
  /// Steps chunk. Throws FormatError for a batch that no chunk can hold.
  std::string encode(const Batch &batch);
  /// Of all chunks so far.
  Index index() { return indexer_.finish(counts_); }

private:
  std::string encodeDefinitions(const Batch &batch);

  RowCounts counts_;
  Indexer indexer_;
};

/// What one Rows or Steps chunk holds.
struct RowChunk {
  Batch rows;
  RowCounts before; ///< Only for the tables that it has rows of.

  /// Throws FormatError.
  static RowChunk decode(std::string_view payload);
};

class BatchDecoder {
public:
  /// Takes in the next chunk. Throws FormatError if one is missing.
  void add(RowChunk chunk);
  /// The rows since the last call. They are whole after a Steps chunk.
  Batch take();

private:
  RowCounts counts_;
  std::vector<Batch> pending_;
};

/// How many steps a Steps chunk has, without reading them. Throws FormatError.
uint32_t decodeStepCount(std::string_view payload);
/// For a Steps chunk of format 1 or 2. Throws FormatError.
LegacyBatch decodeLegacyBatch(std::string_view payload, uint32_t expectedSequence);

} // namespace irscope::session
