#pragma once

#include "protocol/Messages.h"

namespace irscope::input {
struct Offer;
}

namespace irscope::client {

/// What to record.
struct RecordRequest : protocol::Record {
  /// The user did not write the pipeline, so it runs confined unless the user trusts it.
  bool isPipelineFromFile = false;
  /// The user chose no passes. So if MLIR lacks the input's dialects, it is scanned as a log is.
  bool mayOnlyScan = false;

  /// Whether the user wrote all that it runs, so that it need not be confined.
  [[nodiscard]] bool isUsersOwn() const;
};

/// For the run that a session or a lesson tells of.
RecordRequest requestLike(const Origin &origin);
/// One of the pipelines that `text`, the file at `path`, names, counted from 1. Throws UserError.
input::Offer runLineOf(std::string_view text, const std::string &path, uint32_t number);
/// Throws UserError for one with a flag that a recording cannot honour.
void takeOffer(const input::Offer &offer, RecordRequest &request);
/// Throws UserError.
[[noreturn]] void refuseFlag(std::string_view flag);

/// Which stretch of a file to take.
struct Selection {
  uint32_t part = 0; ///< From 1, of a file with `// -----` lines; 0 for all of it.
  uint32_t dump = 0; ///< From 1, of a log.
  bool upgrade = false;
  uint32_t toDump = 0; ///< The passes are those that the log shows from `dump` to this one.
};

/// The text to compile, at its own line numbers. Throws UserError.
std::string select(std::string text, const Selection &selection);

/// Makes the input of `request` from a file's text, and tells a log from IR. A single dump is IR if
/// `hasChosenPasses`. Throws UserError.
void takeInput(std::string text, const Selection &selection, bool hasChosenPasses,
               RecordRequest &request);

} // namespace irscope::client
