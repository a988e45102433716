#pragma once

#include "session/Chunks.h"
#include "trace/Ids.h"

#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

// A session's store holds what is large and seldom read: a long input, and the weights that are not
// in it. It is cut into pieces, each of them a chunk.

namespace irscope::session {

/// A shorter input is part of the origin.
inline constexpr size_t kLongInput = 256 << 10;

/// Where the bytes of a weight are in the store.
struct Extent {
  uint64_t offset = 0;
  uint64_t size = 0;
  bool isHex = false; ///< They are written out there, with two digits for each.
};

struct StoredWeight {
  StringId text{};
  Extent extent;
};

std::string encode(std::span<const StoredWeight> weights);
/// Throws FormatError.
std::vector<StoredWeight> decodeWeights(std::string_view payload);

class BlobStoreWriter {
public:
  /// Hands `output` the chunks that add `bytes`, and says where these are.
  Extent append(std::string_view bytes, const std::function<void(std::string_view)> &output);

private:
  uint32_t pieces_ = 0;
};

/// Any thread may use it.
class BlobStoreReader {
public:
  /// `readChunk` gives the bytes of the next piece's chunk, whenever they are needed.
  void add(std::function<std::string()> readChunk);
  /// Reads each piece that has not been read yet. Throws FormatError.
  void verify() const;
  /// These append to `text`, and throw FormatError.
  void read(const Extent &extent, std::string &text) const;
  void readAsHex(const Extent &extent, std::string &text) const;

private:
  void makeRoom(const Extent &extent, size_t scale, std::string &text) const;
  void visit(const Extent &extent, const std::function<void(std::string_view)> &take) const;

  mutable std::mutex mutex_;
  std::vector<std::function<std::string()>> pieces_;
  mutable std::vector<bool> wasRead_;
  /// Small weights are read in turn from the same piece.
  mutable uint64_t lastNumber_ = UINT64_MAX;
  mutable std::string last_;
};

} // namespace irscope::session
