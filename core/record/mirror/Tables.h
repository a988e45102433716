#pragma once

#include "trace/Batch.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>
#include <mlir/IR/AsmState.h>
#include <mlir/IR/OpImplementation.h>

namespace irscope::record {

/// The rows of the step under way, and the ids of the strings and types written so far.
class Tables {
public:
  explicit Tables(mlir::MLIRContext *context);

  Batch rows;
  /// The number that the step under way will get.
  StepIndex step = 0;

  StringId string(llvm::StringRef text);
  /// Only for ids that `string` returned.
  [[nodiscard]] llvm::StringRef text(StringId id) const {
    return exists(id) ? texts_[raw(id)]->first() : "";
  }
  TypeId type(mlir::Type type);
  /// Weights are printed once and not kept.
  StringId attribute(mlir::Attribute attribute, bool elideType);
  void useResource(const mlir::AsmDialectResourceHandle &handle);
  /// Writes the resources that were first used since the last call.
  void addResources(mlir::Operation *user);

private:
  StringId append(std::string text);

  mlir::AsmState state_;
  llvm::StringMap<StringId> strings_;
  std::vector<const llvm::StringMapEntry<StringId> *> texts_{nullptr};
  llvm::DenseMap<mlir::Type, TypeId> types_;
  llvm::DenseMap<std::pair<mlir::Attribute, unsigned>, StringId> attributes_;
  llvm::DenseMap<mlir::Dialect *, size_t> resourcesWritten_;
};

/// `text` as it is where MLIR takes a keyword or a string.
std::string keywordOrString(llvm::StringRef text);

} // namespace irscope::record
