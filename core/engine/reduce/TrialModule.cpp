#include "reduce/TrialModule.h"

#include "driver/CycleDetector.h"
#include "driver/Pipeline.h"
#include "record/Fork.h"
#include "record/OutcomeTracker.h"
#include "record/Passes.h"
#include "support/Text.h"

#include <llvm/Support/SourceMgr.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Pass/PassInstrumentation.h>
#include <unistd.h>

namespace irscope::reduce {
namespace {

using namespace mlir;
using Tag = record::Message::Tag;

void tellPass(Pass &pass) {
  record::tell(Tag::Pass, record::nameOf(pass));
  std::string text;
  llvm::raw_string_ostream stream(text);
  pass.printAsTextualPipeline(stream);
  record::tell(Tag::Options, text);
}

class PassReporter : public PassInstrumentation {
public:
  void runBeforePass(Pass *pass, Operation * /*op*/) override {
    if (record::isAdaptor(*pass) || std::exchange(last_, pass) == pass)
      return;
    tellPass(*pass);
  }
  void runAfterPass(Pass * /*pass*/, Operation * /*op*/) override {
    if (!hasFailed_)
      error_.clear();
  }
  void runAfterPassFailed(Pass * /*pass*/, Operation *op) override {
    if (std::exchange(hasFailed_, true))
      return;
    // MLIR goes on with the other functions, so the last pass to begin need not be this one.
    culprit_ = last_ ? last_->getArgument().str() : "";
    isInvalid_ = record::verifierErrorOf(op) == error_;
  }

  void note(const Diagnostic &diagnostic) {
    if (!error_.empty() || diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return;
    error_ = diagnostic.str();
    opName_ = record::opNameIn(diagnostic);
    position_ = positionOf(diagnostic.getLocation());
  }
  void tellError() const {
    if (!culprit_.empty())
      record::tell(Tag::Pass, culprit_);
    if (isInvalid_)
      record::tell(Tag::Invalid);
    record::tell(Tag::OpName, opName_);
    record::tell(Tag::Position, position_);
    record::tell(Tag::Error, error_);
  }

private:
  Pass *last_ = nullptr;
  bool hasFailed_ = false;
  bool isInvalid_ = false;
  std::string culprit_;
  std::string error_;
  std::string opName_;
  std::string position_;
};

template <class List> auto *nth(List &&list, uint32_t index) {
  auto at = list.begin();
  for (; at != list.end() && index > 0; --index)
    ++at;
  return at == list.end() ? nullptr : &*at;
}

} // namespace

TrialModule::TrialModule(const DialectRegistry &dialects, bool allowsUnregistered,
                         const std::string &input)
    : context_(dialects, MLIRContext::Threading::DISABLED) {
  context_.allowUnregisteredDialects(allowsUnregistered);
  context_.getDiagEngine().registerHandler([](Diagnostic &) {});
  // Bytecode may go on pointing into its buffer, which the context then keeps.
  const auto text = std::make_shared<llvm::SourceMgr>();
  text->AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(input), {});
  module_ = parseSourceFile<ModuleOp>(text, ParserConfig(&context_, true, &otherResources_));
}

Operation *TrialModule::find(const OpPath &path) const {
  Operation *op = get();
  for (size_t at = 0; op && at + 2 < path.size(); at += 3) {
    Region *region = nth(op->getRegions(), path[at]);
    Block *block = region ? nth(*region, path[at + 1]) : nullptr;
    op = block ? nth(*block, path[at + 2]) : nullptr;
  }
  return op;
}

std::string textOf(Operation *op, bool isGeneric) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream, OpPrintingFlags().assumeVerified().printGenericOpForm(isGeneric));
  return text;
}

bool runAndTell(ModuleOp module, const std::string &pipeline, bool verifiesEach) {
  PassManager passes(module.getContext(), ModuleOp::getOperationName(),
                     PassManager::Nesting::Implicit);
  if (failed(record::addPipeline(pipeline, passes, llvm::nulls()))) {
    record::tell(Tag::Error, "the pipeline cannot be read");
    return false;
  }
  passes.enableVerifier(verifiesEach);
  auto owned = std::make_unique<PassReporter>();
  PassReporter &reporter = *owned;
  passes.addInstrumentation(std::move(owned));
  const ScopedDiagnosticHandler listener(
      module.getContext(), [&](Diagnostic &diagnostic) { reporter.note(diagnostic); });
  record::CycleDetector detector;
  detector.onCycle = [](const std::vector<std::string> &) {
    record::tell(Tag::Cycle);
    _exit(1);
  };
  if (succeeded(passes.run(module)))
    return true;
  reporter.tellError();
  return false;
}

std::string positionOf(Location location) {
  const record::Position position = record::statedPosition(location);
  return concat(position.line, ':', position.column);
}

} // namespace irscope::reduce
