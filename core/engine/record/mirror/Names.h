#pragma once

#include "record/mirror/Source.h"
#include "record/mirror/Tables.h"

#include <deque>

namespace irscope::record {

/// A value that the step under way brought in.
struct NewValue {
  mlir::Value value;
  ValueId id{};
  OpId function{}; ///< The outermost function around it, or None.
  uint32_t depth = 0;
};

/// Gives each value one name for life, which no other value of its function has: the user's own
/// where there is one, else one that says where the value came from.
class Names {
public:
  using Lookup = llvm::function_ref<ValueId(mlir::Value)>;

  explicit Names(Tables &tables) : tables_(tables) {}

  /// Both fill in the last rows of the value table, which belong to `values`.
  void nameInput(llvm::ArrayRef<NewValue> values, const Source &source);
  void nameNew(llvm::ArrayRef<NewValue> values, llvm::ArrayRef<ReplacementRow> replacements,
               Lookup idOf);

  /// Has the next `nameNew` name `value` after `from`.
  void suggest(mlir::Value value, ValueId from, llvm::StringRef ending) {
    origins_.try_emplace(value, from, ending);
  }

private:
  struct Name {
    StringId stem{};
    uint32_t suffix = 0;
    /// It says what op made the value, as `%extracted_slice` does, and so fits no other op.
    bool namesOp = false;
  };

  void assign(const NewValue &value, Name name, bool startsGroup);
  bool joinGroup(const NewValue &value);
  Name split(llvm::StringRef text);
  Name fresh(OpId function, StringId stem);
  StringId derived(ValueId from, llvm::StringRef ending);
  Name nameFor(const NewValue &value, Lookup idOf);
  StringId suggestedStem(mlir::Value value);
  ValueRow &rowOf(ValueId id);

  Tables &tables_;
  std::deque<Name> names_{1};
  std::vector<bool> isResult_{false};
  size_t inputEnd_ = 0;
  llvm::SmallDenseMap<mlir::Value, std::pair<ValueId, llvm::StringRef>, 8> origins_;
  /// The lowest suffix that is free from there on, by function and stem.
  llvm::DenseMap<std::pair<OpId, StringId>, uint32_t> next_;
  /// Lets a clone be named after the op that it was cloned from.
  llvm::DenseMap<std::pair<mlir::Location, mlir::OperationName>, StringId> stemsByLocation_;
};

} // namespace irscope::record
