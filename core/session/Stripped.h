#pragma once

#include "session/BlobStore.h"

namespace irscope::session {

/// Gives a stretch of a session's file, or as much of it as there is.
using ReadAt = std::function<std::string(uint64_t offset, size_t size)>;

/// A session whose store stays in its file until a piece of it is asked for.
struct Stripped {
  std::string bytes; ///< All other chunks.
  std::shared_ptr<BlobStoreReader> store = std::make_shared<BlobStoreReader>();
};

/// How many of the `size` bytes of a file are the store of a session. It reads only headers.
uint64_t storeSizeOf(const ReadAt &read, uint64_t size);
/// What is not a chunk is kept, for a reader to refuse.
Stripped strip(const ReadAt &read, uint64_t size);
Stripped strip(const std::shared_ptr<const std::string> &bytes);

} // namespace irscope::session
