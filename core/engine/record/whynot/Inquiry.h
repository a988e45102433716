#pragma once

#include "record/whynot/Requirements.h"

namespace mlir::affine {
struct ComputationSliceState;
}

namespace irscope::record {

/// The arguments of `linalg::vectorize`.
struct VectorizationRequest {
  llvm::ArrayRef<int64_t> sizes;
  llvm::ArrayRef<bool> scalable;
  bool gathers = false;
  bool flattensConvolution = false;
};

/// Writes down why one pass leaves some ops alone. It is called only while that pass runs. Only
/// the worker makes one, so a program that embeds the recorder links nothing of `inquiry/`.
class Inquiry {
public:
  virtual ~Inquiry() = default;

  [[nodiscard]] virtual llvm::StringRef pass() const = 0;
  [[nodiscard]] virtual bool concerns(mlir::Operation *op) const = 0;
  /// Writes the reasons for each op in `scope` that it concerns.
  virtual void derive(mlir::Operation *scope,
                      llvm::function_ref<Reasons(mlir::Operation *)> reasonsFor) = 0;

  /// The pass's last changes are a step by now.
  virtual void afterPass(const PassInvocation &setting) = 0;
  /// An op of a schedule, which may do what some pass does, has been applied to `target`.
  virtual void afterTransform(llvm::StringRef name, mlir::Operation *target) = 0;
  /// `perform` is called once, and says whether it succeeded. `caller` is a pattern or a transform.
  virtual void vectorize(mlir::Operation *op, const VectorizationRequest &request,
                         llvm::StringRef caller, llvm::function_ref<bool()> perform) = 0;
  /// A driver has asked the op to fold, in vain.
  virtual void foldFailed(mlir::Operation *op) = 0;
  /// A slice of one loop nest is about to be copied into another.
  virtual void beforeFusion(mlir::Operation *source, mlir::Operation *target,
                            const mlir::affine::ComputationSliceState &slice) = 0;
};

using MakeInquiry = llvm::function_ref<std::unique_ptr<Inquiry>(Stepper &)>;

} // namespace irscope::record
