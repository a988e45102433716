#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace irscope::session {

inline constexpr uint32_t kFormatVersion = 3;
inline constexpr uint32_t kMaxStepsPerChunk = 2000;

/// Says, in words for the user, why bytes are not a session that can be read.
struct FormatError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// For what a later irscope wrote and this one cannot read.
struct NewerFormat : FormatError {
  using FormatError::FormatError;
};

/// Readers skip types that they do not know.
enum class ChunkType : uint32_t {
  Origin = 1,
  Steps = 2,
  Outcome = 3,
  Annotations = 4,
  Rows = 5,
  Piece = 6,
  Weights = 7,
  Index = 8,
  Evaluation = 16,
  Playback = 19,
  Place = 20,
};

struct ChunkHeader {
  static constexpr size_t kSize = 12;

  ChunkType type = ChunkType::Origin;
  size_t chunkSize = 0; ///< With the header.

  /// There is none if `bytes` are too few, or fail their check.
  static std::optional<ChunkHeader> read(std::string_view bytes);
};

struct Chunk {
  ChunkType type = ChunkType::Origin;
  std::string_view bytes; ///< As in the file, header included.

  /// Decompressed and checked. Throws FormatError.
  [[nodiscard]] std::string payload() const;
};

std::string fileHeader();
bool looksLikeSession(std::string_view bytes);
std::string frameChunk(ChunkType type, std::string_view payload);

/// Finds the whole chunks in a session that may still be growing.
class ChunkScanner {
public:
  /// The next chunk of `bytes`, which must begin with all bytes passed earlier. Throws FormatError.
  std::optional<Chunk> next(std::string_view bytes);
  /// The size of the header and the whole chunks so far.
  [[nodiscard]] size_t consumed() const { return offset_; }
  /// The format version, once the header has been seen.
  [[nodiscard]] uint32_t version() const { return version_; }

private:
  size_t offset_ = 0;
  uint32_t version_ = 0;
};

/// The whole chunks of a session. Throws FormatError.
std::vector<Chunk> chunksOf(std::string_view bytes);
/// Its header and its whole chunks, but for those of one type. Throws FormatError.
std::string withoutChunks(std::string_view bytes, ChunkType type);

} // namespace irscope::session
