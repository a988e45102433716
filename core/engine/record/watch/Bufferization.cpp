#include "record/watch/Bufferization.h"

#include "record/watch/Analysis.h"
#include "record/watch/CopyInsertion.h"

#include <atomic>
#include <llvm/Support/SaveAndRestore.h>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mutex>

namespace irscope::record {

using namespace mlir;
using namespace mlir::bufferization;
using Table = BufferizableOpInterface::Concept;

struct BufferizationWatcher::Impl {
  Stepper &stepper;
  Rewrites &rewrites;
  MLIRContext *context;
  size_t knownOps = 0;

  std::optional<AnalysisWatcher> analysis;
  const AnalysisState *boundariesOf = nullptr;
  /// Ops ask each other too; only the questions of the analysis itself tell where it is.
  bool answering = false;

  /// The function that was bufferized last, until its results have been looked at.
  std::pair<Operation *, OpId> function;

  void wrapNewOps();
  void finishFunction();
  void turnTo(Operation *op) {
    if (stepper.mirror().idOf(op->getParentOfType<FunctionOpInterface>()) != function.second)
      finishFunction();
  }
};

namespace {

thread_local BufferizationWatcher::Impl *watcher = nullptr;
/// The entries that the tables had before they were wrapped. Other threads may be using a table, so
/// it stays wrapped, and passes every call on while its thread has no watcher.
struct Originals {
  std::mutex mutex;
  DenseMap<const Table *, Table> tables;
  /// Rises with each change, since a table of a new context may have an old one's address.
  std::atomic<uint64_t> version = 0;
};

/// Never destroyed, since a program may bufferize while it exits.
Originals &originals() {
  static auto *const all = new Originals;
  return *all;
}

/// The analysis asks millions of questions, so each thread reads a copy with no lock.
const Table &original(const Table *table) {
  thread_local DenseMap<const Table *, Table> copy;
  thread_local uint64_t version = 0;
  if (Originals &all = originals(); version != all.version) {
    const std::scoped_lock lock(all.mutex);
    copy = all.tables;
    version = all.version;
  }
  return copy.find(table)->second;
}

/// Passes a question on to the op, and tells the analysis watcher of it by calling `note`.
template <auto entry, class Note, class... Arguments>
auto answer(const Table *table, const AnalysisState &state, Note note, Arguments &&...arguments) {
  const auto *oneShot = watcher && watcher->analysis && !watcher->answering
                            ? dyn_cast<OneShotAnalysisState>(&state)
                            : nullptr;
  const auto ask = original(table).*entry;
  if (!oneShot || watcher->stepper.isOpen())
    return ask(table, arguments...);
  const llvm::SaveAndRestore answering(watcher->answering, true);
  watcher->analysis->poll(*oneShot);
  note(*watcher->analysis);
  return ask(table, arguments...);
}

/// Lets an override replace `given`, which is an op's answer to the analysis itself.
bool steered(bool given, const AnalysisState &state,
             function_ref<bool(AnalysisWatcher &, const OneShotAnalysisState &)> replace) {
  if (!watcher || watcher->stepper.steering().isEmpty() || !watcher->analysis ||
      watcher->answering || watcher->stepper.isOpen() || !isa<OneShotAnalysisState>(state))
    return given;
  const llvm::SaveAndRestore answering(watcher->answering, true);
  return replace(*watcher->analysis, cast<OneShotAnalysisState>(state));
}

void searching(AnalysisWatcher &analysis) { analysis.searching(); }

void wrapQuestions(Table &table) {
  using Self = const Table *;
  using State = const AnalysisState &;
  table.bufferizesToMemoryRead = [](Self self, Operation *op, OpOperand &operand, State state) {
    return answer<&Table::bufferizesToMemoryRead>(self, state, [](auto &) {}, op, operand, state);
  };
  table.bufferizesToMemoryWrite = [](Self self, Operation *op, OpOperand &operand, State state) {
    return answer<&Table::bufferizesToMemoryWrite>(
        self, state, [&](auto &analysis) { analysis.askedIfWrites(operand); }, op, operand, state);
  };
  table.bufferizesToElementwiseAccess = [](Self self, Operation *op, State state,
                                           ArrayRef<OpOperand *> operands) {
    return answer<&Table::bufferizesToElementwiseAccess>(self, state, searching, op, state,
                                                         operands);
  };
  table.resultBufferizesToMemoryWrite = [](Self self, Operation *op, OpResult result, State state) {
    return answer<&Table::resultBufferizesToMemoryWrite>(self, state, searching, op, result, state);
  };
  table.mustBufferizeInPlace = [](Self self, Operation *op, OpOperand &operand, State state) {
    return answer<&Table::mustBufferizeInPlace>(
        self, state, [&](auto &analysis) { analysis.askedIfForced(operand); }, op, operand, state);
  };
  table.getAliasingValues = [](Self self, Operation *op, OpOperand &operand, State state) {
    return answer<&Table::getAliasingValues>(
        self, state, [&](auto &analysis) { analysis.askedForAliases(operand); }, op, operand,
        state);
  };
  table.getAliasingOpOperands = [](Self self, Operation *op, Value value, State state) {
    return answer<&Table::getAliasingOpOperands>(self, state, searching, op, value, state);
  };
  table.isWritable = [](Self self, Operation *op, Value value, State state) {
    const bool given = answer<&Table::isWritable>(
        self, state, [](auto &analysis) { analysis.askedIfWritable(); }, op, value, state);
    return steered(given, state, [&](auto &analysis, auto &own) {
      return analysis.isWritable(value, given, own);
    });
  };
  table.isNotConflicting = [](Self self, Operation *op, OpOperand *read, OpOperand *write,
                              State state) {
    const bool given = answer<&Table::isNotConflicting>(
        self, state, [&](auto &analysis) { analysis.askedIfConflicting(read, write); }, op, read,
        write, state);
    return given || steered(false, state, [&](auto &analysis, auto &own) {
             return analysis.hidesConflict(*read, *write, own);
           });
  };
  table.verifyAnalysis = [](Self self, Operation *op, State state) {
    const auto note = [&](AnalysisWatcher &analysis) {
      analysis.askedToVerify(op, cast<OneShotAnalysisState>(state));
      watcher->stepper.activity().begin("checking the analysis of", op->getName().getStringRef(),
                                        watcher->stepper.mirror().idOf(op));
    };
    return answer<&Table::verifyAnalysis>(self, state, note, op, state);
  };
}

LogicalResult resolveConflicts(const Table *table, Operation *op, RewriterBase &rewriter,
                               const AnalysisState &state, const BufferizationState &buffers) {
  const auto perform = [&, resolve = original(table).resolveConflicts] {
    return resolve(table, op, rewriter, state, buffers);
  };
  if (!watcher || watcher->stepper.isOpen())
    return perform();
  watcher->turnTo(op);
  const auto *oneShot = watcher->analysis ? dyn_cast<OneShotAnalysisState>(&state) : nullptr;
  if (oneShot && std::exchange(watcher->boundariesOf, &state) != &state)
    recordBoundaries(watcher->stepper, *oneShot);
  const bool isAnalysed = oneShot && watcher->analysis->covers(op);
  return watchCopyInsertion(watcher->stepper, op, rewriter,
                            isAnalysed ? &*watcher->analysis : nullptr, state, perform);
}

LogicalResult bufferize(const Table *table, Operation *op, RewriterBase &rewriter,
                        const BufferizationOptions &options, BufferizationState &buffers) {
  const auto perform = original(table).bufferize;
  if (!watcher || watcher->stepper.isOpen())
    return perform(table, op, rewriter, options, buffers);
  Stepper &stepper = watcher->stepper;
  const StringRef name = op->getName().getStringRef();
  watcher->turnTo(op);
  if (isa<FunctionOpInterface>(op))
    watcher->function = {op, stepper.mirror().idOf(op)};
  stepper.open(op, "bufferizing");
  const LogicalResult result = perform(table, op, rewriter, options, buffers);
  stepper.close();
  // A function's signature, its returns and the users of its arguments change unannounced.
  if (Operation *survivor = stepper.subjectIfAlive(); survivor && stepper.hasHooks())
    stepper.mirror().reconcile(survivor);
  stepper.commitIfChanged({StepKind::Bufferize, name});
  watcher->rewrites.setDriven(true);
  watcher->boundariesOf = nullptr;
  watcher->wrapNewOps();
  return result;
}

} // namespace

// Once a function is done, the casts on what it returns are dropped and its type follows,
// unannounced.
void BufferizationWatcher::Impl::finishFunction() {
  const auto [op, id] = std::exchange(function, {});
  if (!op || stepper.mirror().idOf(op) != id)
    return;
  if (stepper.hasHooks()) {
    stepper.mirror().modified(op);
    for (Block &block : op->getRegion(0))
      if (!block.empty())
        stepper.mirror().modified(&block.back());
  }
  stepper.setSubject(op);
  stepper.commitIfChanged({StepKind::Fold, "result casts"});
}

void BufferizationWatcher::Impl::wrapNewOps() {
  const ArrayRef<RegisteredOperationName> names = context->getRegisteredOperations();
  if (std::exchange(knownOps, names.size()) == names.size())
    return;
  Originals &all = originals();
  const std::scoped_lock lock(all.mutex);
  for (const RegisteredOperationName name : names) {
    Table *table = name.getInterface<BufferizableOpInterface>();
    if (!table || table->bufferize == bufferize)
      continue;
    all.tables[table] = *table;
    ++all.version;
    wrapQuestions(*table);
    table->resolveConflicts = resolveConflicts;
    table->bufferize = bufferize;
  }
}

BufferizationWatcher::BufferizationWatcher(Stepper &stepper, Rewrites &rewrites,
                                           MLIRContext *context)
    : impl_(new Impl{stepper, rewrites, context}) {}

BufferizationWatcher::~BufferizationWatcher() { pause(); }

void BufferizationWatcher::enterPass(bool followsAnalysis) {
  watcher = impl_.get();
  impl_->wrapNewOps();
  impl_->boundariesOf = nullptr;
  impl_->analysis.reset();
  if (followsAnalysis)
    impl_->analysis.emplace(impl_->stepper);
}

void BufferizationWatcher::leavePass() { impl_->finishFunction(); }

void BufferizationWatcher::pause() { watcher = nullptr; }

} // namespace irscope::record
