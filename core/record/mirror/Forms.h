#pragma once

#include "record/mirror/Tables.h"

namespace irscope::record {

/// The name of an op that stands for a line of a log, and of the attribute that holds the line.
inline constexpr llvm::StringLiteral kVerbatimOp = "irscope.verbatim";

/// One round of a 64-bit hash. Keys are made for every op at every pass, so it is inline.
inline uint64_t mixed(uint64_t hash, uint64_t word) {
  const __uint128_t product = __uint128_t{hash ^ word} * 0x9E3779B97F4A7C15ULL;
  return (static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64)) +
         0x2545F4914F6CDD1DULL;
}

struct Form {
  FormId id{};
  bool hidesBody = false;
  /// Printed generically only because the op does not verify just now.
  bool provisional = false;
  bool isLoop = false;
  bool copies = false;
};

/// Finds the form of an op. Ops that agree in all that a printer looks at are printed once.
class Forms {
public:
  explicit Forms(Tables &tables) : tables_(tables) {}

  /// `outline` is the op's key.
  Form of(mlir::Operation *op, uint64_t outline);
  /// Of all that the op's form depends on, but for the bodies that it hides.
  uint64_t keyOf(mlir::Operation *op);
  /// The same, and but for its operands.
  uint64_t keyBesidesOperands(mlir::Operation *op);

private:
  Form read(mlir::Operation *op);

  Tables &tables_;
  llvm::DenseMap<uint64_t, Form> byKey_;
  llvm::StringMap<FormId> byContent_;
};

} // namespace irscope::record
