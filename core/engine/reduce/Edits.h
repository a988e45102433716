#pragma once

#include "reduce/Removal.h"

namespace irscope::reduce {

/// Where an edit applies. Each kind of edit says what the number is.
struct Site {
  mlir::Operation *op = nullptr;
  mlir::Block *block = nullptr;
  unsigned number = 0;
};

/// A way to make IR smaller. It need not keep the IR's meaning, or even leave it valid: the result
/// is verified and tried.
struct Edit {
  std::string_view activity;
  /// Adds the sites that belong to one op.
  void (*addSites)(mlir::Operation *op, std::vector<Site> &sites);
  /// Returns false if it cannot be done.
  bool (*apply)(const Site &site, const Filler &filler);
  /// Whether it can be applied at many sites at once, from the last to the first.
  bool inBulk = false;
};

/// All but the removal of ops, most rewarding first.
llvm::ArrayRef<Edit> edits();

} // namespace irscope::reduce
