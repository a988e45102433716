#pragma once

#include "record/mirror/Tables.h"
#include "session/Override.h"

#include <llvm/ADT/SmallVector.h>

namespace irscope::record {

/// Follows a run's rows, to know when the run has come to a site.
class SiteFinder {
public:
  explicit SiteFinder(RewriteSite site) : site_(std::move(site)) {}

  [[nodiscard]] const RewriteSite &site() const { return site_; }
  void enterPass(llvm::StringRef name, uint32_t position, OpId anchor);
  /// Takes the rows of each step. Returns whether that step is the site.
  bool read(const Tables &tables);

  [[nodiscard]] bool isInPass() const { return isInPass_; }
  /// From where the site's step would come, to the end of the run.
  [[nodiscard]] bool isDue() const { return hasBegun_ && steps_ >= site_.earlier; }
  /// Once the site is due, also for the ops that take its op's place.
  [[nodiscard]] bool isOp(OpId op) const { return llvm::is_contained(ops_, op); }

private:
  RewriteSite site_;
  llvm::SmallVector<uint32_t> positions_; ///< Of the passes that have the site's name.
  llvm::SmallVector<OpId> ops_;
  OpId anchor_{};
  uint32_t opCount_ = 0;
  uint32_t opsInPlace_ = 0; ///< Those that were made with the site's line and column.
  uint32_t steps_ = 0;
  bool isInPass_ = false;
  bool hasBegun_ = false;
};

} // namespace irscope::record
