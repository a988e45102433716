#pragma once

#include "session/Batches.h"
#include "session/Recording.h"
#include "session/Stripped.h"

namespace irscope::session {

/// Plays the chunks of a file or a pipe into a Recording. It runs no pass and loads no plugin.
class Reader {
public:
  explicit Reader(Recording &recording,
                  std::shared_ptr<BlobStoreReader> store = std::make_shared<BlobStoreReader>())
      : recording_(recording), store_(std::move(store)) {}

  /// Takes in the next whole chunk of `bytes`, which must begin with all bytes passed earlier, and
  /// says whether there was one. Throws FormatError.
  bool readChunk(std::string_view bytes);
  /// How many bytes it has taken in.
  [[nodiscard]] size_t consumed() const { return scanner_.consumed(); }

private:
  Batch readSteps(std::string_view payload);

  Recording &recording_;
  std::shared_ptr<BlobStoreReader> store_;
  ChunkScanner scanner_;
  BatchDecoder decoder_;
  uint32_t legacyBatches_ = 0;
};

/// Reads a whole session. One that was cut off has no outcome. Throws FormatError.
Recording readSession(std::string_view bytes);
/// With a `last` step, it ends with the chunk that holds that.
Recording readSession(const Stripped &session, StepIndex last = kNever);

/// For any reader: takes in a chunk of the store or of weights, and passes over others.
void readStored(const Chunk &chunk, const std::shared_ptr<BlobStoreReader> &store, Trace &trace);
/// Throws FormatError.
void appendStored(Batch batch, Trace &trace);

/// Whether someone has written in a session. One from a newer irscope may have been written in.
bool mayHaveNotes(std::string_view bytes);

/// The whole chunks of `bytes`, with `annotations` in place of those they had.
std::string withAnnotations(std::string_view bytes, const Annotations &annotations);

} // namespace irscope::session
