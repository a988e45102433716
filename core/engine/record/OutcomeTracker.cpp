#include "record/OutcomeTracker.h"

#include "record/Hooks.h"
#include "record/ThreadState.h"

#include <mlir/IR/Verifier.h>

namespace irscope::record {
namespace {

using namespace mlir;

/// Printing an op numbers its whole function.
constexpr size_t kMostCompared = 32;

/// The generic form that MLIR attaches to an op's diagnostics; empty if there is none.
std::string printedOpIn(const Diagnostic &diagnostic) {
  for (const Diagnostic &note : diagnostic.getNotes()) {
    const std::string text = note.str();
    if (StringRef rest = text; rest.consume_front("see current operation: "))
      return rest.trim().str();
  }
  return {};
}

bool printsAs(Operation *op, StringRef text) {
  Diagnostic scratch(op->getLoc(), DiagnosticSeverity::Error);
  scratch.appendOp(*op, OpPrintingFlags().printGenericOpForm());
  return StringRef(scratch.str()).trim() == text;
}

} // namespace

std::string opNameIn(const Diagnostic &diagnostic) {
  if (const std::string printed = printedOpIn(diagnostic); !printed.empty())
    return StringRef(printed).split('"').second.split('"').first.str();
  const std::string message = diagnostic.str();
  const auto [name, rest] = StringRef(message).split("' op ");
  return name.starts_with("'") && !rest.empty() ? name.drop_front().str() : "";
}

Operation *opOf(const Diagnostic &diagnostic, Operation *root, Operation *likely) {
  const std::string name = opNameIn(diagnostic);
  const Location place = diagnostic.getLocation();
  if (name.empty() && isa<UnknownLoc>(place))
    return nullptr;
  SmallVector<Operation *> fitting;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getLoc() == place && (name.empty() || op->getName().getStringRef() == name))
      fitting.push_back(op);
  });
  if (const std::string printed = printedOpIn(diagnostic); fitting.size() > 1 && !printed.empty()) {
    for (Operation *op : ArrayRef(fitting).take_front(kMostCompared))
      if (printsAs(op, printed))
        return op;
    return nullptr;
  }
  return is_contained(fitting, likely) ? likely : fitting.empty() ? nullptr : fitting.front();
}

std::optional<std::string> verifierErrorOf(Operation *op) {
  std::string error;
  const DiagnosticListener listener(op->getContext(), [&](Diagnostic &diagnostic) {
    if (error.empty() && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      error = diagnostic.str();
    return success();
  });
  const llvm::SaveAndRestore serial(ThreadState::serialDepth, 1U);
  return failed(verify(op)) ? std::optional(error) : std::nullopt;
}

void OutcomeTracker::note(const Diagnostic &diagnostic) {
  if (diagnostic.getSeverity() != DiagnosticSeverity::Error || !outcome_.message.empty())
    return;
  const Hooks::Mute mute;
  outcome_.message = diagnostic.str();
  stepper_.activity().describe(outcome_);
  Operation *op = opOf(diagnostic, stepper_.mirror().root(), stepper_.subjectIfAlive());
  const std::string name = op ? op->getName().getStringRef().str() : opNameIn(diagnostic);
  const OpId id = op ? stepper_.mirror().idOf(op) : OpId::None;
  if (name.empty() && stepper_.isOpen())
    return;
  // A rewrite that is over has nothing to do with the error.
  if (!stepper_.isOpen())
    outcome_.activity.clear();
  outcome_.op = id;
  outcome_.opName = name;
  unrecorded_ = exists(id) ? nullptr : op;
}

void OutcomeTracker::endPass(Operation *anchor, bool failed) {
  if (outcome_.status != Status::Ok)
    return;
  // A pass may report an error and still succeed.
  if (!failed) {
    outcome_ = {};
    unrecorded_ = nullptr;
    return;
  }
  outcome_.status = Status::Failed;
  if (outcome_.message.empty()) {
    stepper_.activity().describe(outcome_);
    outcome_.message = "the pass " + outcome_.pass + " failed without a diagnostic";
    outcome_.hasDiagnostic = false;
    return;
  }
  const Hooks::Mute mute;
  if (unrecorded_ && stepper_.mirror().node(unrecorded_) &&
      unrecorded_->getName().getStringRef() == outcome_.opName)
    outcome_.op = stepper_.mirror().idOf(unrecorded_);
  outcome_.failsToVerify = verifierErrorOf(anchor) == outcome_.message;
}

} // namespace irscope::record
