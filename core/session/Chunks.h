#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace irscope::session {

inline constexpr uint32_t kFormatVersion = 3;
inline constexpr uint32_t kMaxStepsPerChunk = 2000;

/// Says, in words for the user, why bytes are not a session that can be read.
struct FormatError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Readers skip types that they do not know.
enum class ChunkType : uint32_t {
  Origin = 1,
  Steps = 2,
  Outcome = 3,
  Annotations = 4,
  Rows = 5,
  Evaluation = 16,
  EvaluationRequest = 17,
  EvaluationProgress = 18,
  Playback = 19,
  PlayRequest = 20,
  TrialOrder = 27,
  TrialReport = 28,
  WorkerError = 255,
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

} // namespace irscope::session
