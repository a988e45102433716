#pragma once

#include "logs/DumpTree.h"

#include <set>

namespace irscope::logs {

/// Writes one step for each dump: its difference from the program as the earlier dumps left it.
class DumpSteps {
public:
  /// Gets the rows so far.
  using Sink = std::function<void(Batch &)>;

  /// Writes step 0, which is an empty module.
  DumpSteps(Definitions &definitions, std::unique_ptr<DumpOp> emptyModule, Sink sink);

  /// `dump` is a module, or null for a header with no IR. If it holds just one op with a symbol and
  /// `isPart`, that op stands in for its namesake and leaves the rest of the program.
  void add(const PassRow &pass, std::unique_ptr<DumpOp> dump, bool isPart);
  /// For the next step.
  void addDiagnostic(DiagnosticRow row);

  /// The whole program.
  DumpOp &root() { return *root_; }

private:
  void replace(DumpOp *former, std::unique_ptr<DumpOp> now);
  DumpOp *findSymbol(StringId symbol);
  void write(DumpOp *former, DumpOp &now);
  void define(DumpOp &op);
  void define(DumpBlock &block);
  void addValue(DumpValue &value, BlockId block);
  void placeContents(DumpOp &op);
  void writeVersion(DumpOp &op);
  void noteChangeIn(const DumpOp &op);
  void deliver();

  Definitions &definitions_;
  Batch &rows_ = definitions_.rows();
  Sink sink_;
  std::unique_ptr<DumpOp> root_;
  /// The first op of each symbol. Empty when it has to be made again.
  std::unordered_map<StringId, DumpOp *> symbols_;
  /// How often each name has been given in each function.
  std::unordered_map<OpId, std::unordered_map<std::string, uint32_t>> names_;
  std::vector<bool> isReplaced_{true};
  /// The values that the step under way has lost.
  std::set<ValueId> lost_;
  OpId changedFunction_{};
  StepIndex step_ = 0;
  uint32_t ops_ = 0;
  uint32_t blocks_ = 0;
};

} // namespace irscope::logs
