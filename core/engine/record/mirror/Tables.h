#pragma once

#include "trace/Batch.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>
#include <mlir/IR/AsmState.h>
#include <mlir/IR/OpImplementation.h>
#include <mlir/Interfaces/DataLayoutInterfaces.h>

namespace irscope::record {

/// The rows of the step under way, and the ids of the strings and types written so far.
class Tables {
public:
  explicit Tables(mlir::MLIRContext *context);

  Batch rows;
  /// The number that the step under way will get.
  StepIndex step = 0;

  StringId string(llvm::StringRef text);
  /// Empty for an id that `string` did not return.
  [[nodiscard]] llvm::StringRef text(StringId id) const {
    return texts_[raw(id)] ? texts_[raw(id)]->first() : "";
  }
  std::string print(mlir::Attribute attribute);
  void findLayouts(mlir::Operation *root);
  /// Has `type` take its sizes from the data layout that holds at `op`, and returns that layout.
  mlir::Attribute useLayoutAround(mlir::Operation *op);
  TypeId type(mlir::Type type);
  TypeId addType(const TypeRow &row);
  FormId addForm(const FormRow &row);
  /// Of a weight, only the first bytes are printed.
  StringId attribute(mlir::Attribute attribute, bool elideType);
  void useResource(const mlir::AsmDialectResourceHandle &handle);
  /// Writes the resources that were first used since the last call.
  void addResources(mlir::Operation *user);

private:
  struct Layout {
    mlir::Attribute spec;
    mlir::DataLayout layout;
  };

  StringId append(std::string text);
  StringId appendWeight(llvm::StringRef before, llvm::ArrayRef<char> bytes, llvm::StringRef after);
  const Layout &layoutAround(mlir::Operation *op);

  mlir::AsmState state_;
  uint32_t typeCount_ = 0;
  uint32_t formCount_ = 0;
  llvm::StringMap<StringId> strings_;
  std::vector<const llvm::StringMapEntry<StringId> *> texts_{nullptr};
  Layout defaultLayout_;
  llvm::DenseMap<mlir::Attribute, std::unique_ptr<Layout>> layouts_;
  const Layout *scope_ = &defaultLayout_;
  bool hasInnerLayouts_ = false;
  llvm::DenseMap<std::pair<mlir::Type, mlir::Attribute>, TypeId> types_;
  llvm::DenseMap<std::pair<mlir::Attribute, unsigned>, StringId> attributes_;
  llvm::DenseMap<mlir::Dialect *, size_t> resourcesWritten_;
};

/// Whether it is a constant so large that its bytes are kept apart from its text.
bool isWeight(mlir::Attribute attribute);

/// `text` as it is where MLIR takes a keyword or a string.
std::string keywordOrString(llvm::StringRef text);

} // namespace irscope::record
