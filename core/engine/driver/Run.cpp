#include "driver/Run.h"

#include "driver/Audit.h"
#include "driver/HeldSchedules.h"
#include "driver/InputBuffer.h"
#include "driver/Pipeline.h"
#include "driver/Profiler.h"
#include "driver/StackTaker.h"
#include "driver/inquiry/Asking.h"
#include "input/ScheduleFiles.h"
#include "input/SourceText.h"
#include "logs/OpText.h"
#include "record/Capture.h"
#include "record/PrintedOutput.h"
#include "support/Text.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/SourceMgr.h>
#include <mlir/AsmParser/AsmParser.h>
#include <mlir/AsmParser/AsmParserState.h>
#include <mlir/Bytecode/BytecodeReader.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Parser/Parser.h>

namespace irscope::record {
namespace {

using namespace mlir;
using protocol::Refused;
using protocol::WorkerError;
using Kind = WorkerError::Kind;

bool nestsDeeperThan(Block &top, uint32_t limit) {
  SmallVector<std::pair<Block *, uint32_t>> open{{&top, 0}};
  while (!open.empty()) {
    const auto [block, depth] = open.pop_back_val();
    if (depth > limit)
      return true;
    for (Operation &op : *block)
      for (Region &region : op.getRegions())
        for (Block &inner : region)
          open.emplace_back(&inner, depth + 1);
  }
  return false;
}

void append(Diagnostic &diagnostic, WorkerError &error) {
  constexpr size_t kMostDiagnostics = 100;
  if (error.diagnostics.size() >= kMostDiagnostics)
    return;
  const DiagnosticSeverity severity = diagnostic.getSeverity();
  WorkerError::Diagnostic row{.severity = severity == DiagnosticSeverity::Error ? Severity::Error
                                          : severity == DiagnosticSeverity::Warning
                                              ? Severity::Warning
                                              : Severity::Note,
                              .message = diagnostic.str()};
  if (const auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>()) {
    row.file = place.getFilename().str();
    row.line = place.getLine();
    row.column = place.getColumn();
  }
  error.diagnostics.push_back(std::move(row));
  for (Diagnostic &note : diagnostic.getNotes())
    append(note, error);
}

bool parsesWithUnregisteredDialects(const llvm::SourceMgr &text, MLIRContext &context) {
  const ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  context.allowUnregisteredDialects();
  Block block;
  return succeeded(parseSourceFile(text, &block, ParserConfig(&context)));
}

/// Whether some op is in the custom syntax of a dialect that `context` cannot load. A name that is
/// one letter away from a known dialect's is taken for a typing error.
bool hasUnknownSyntax(std::string_view text, MLIRContext &context) {
  constexpr size_t kShortestMistyped = 4;
  const std::vector<StringRef> known = context.getAvailableDialects();
  return !input::isBytecode(text) &&
         llvm::any_of(logs::dialectsInCustomSyntax(text), [&](StringRef dialect) {
           return llvm::none_of(known, [&](StringRef each) {
             return each == dialect ||
                    (each.size() >= kShortestMistyped && each.edit_distance(dialect) == 1);
           });
         });
}

/// An input in a context of its own, with its pipeline.
struct Compilation {
  Compilation(const DialectRegistry &registry, const Origin &origin, uint32_t maxNesting,
              raw_ostream &messages)
      : context(registry, MLIRContext::Threading::DISABLED), diagnostics(*text, &context, messages),
        passes(&context, ModuleOp::getOperationName(), PassManager::Nesting::Implicit) {
    context.allowUnregisteredDialects(origin.allowUnregisteredDialects);
    passes.enableVerifier(origin.verifiesEach);
    std::string errors;
    llvm::raw_string_ostream stream(errors);
    const FailureOr<std::string> whole = addPipeline(origin.pipeline, passes, stream);
    // MLIR names its parser as if that were a file.
    if (failed(whole))
      throw Refused(
          {Kind::Pipeline, concat("the pipeline cannot be read: ",
                                  llvm::Regex("MLIR Textual PassPipeline Parser:[0-9:]+ error: ")
                                      .sub("", StringRef(errors).trim()))});
    pipeline = *whole;
    text->AddNewSourceBuffer(bufferFor(origin, context), {});
    parse(origin, maxNesting);
  }

  void parse(const Origin &origin, uint32_t maxNesting) {
    auto block = std::make_unique<Block>();
    const ParserConfig config(&context, true, &otherResources);
    WorkerError error;
    const ScopedDiagnosticHandler listener(&context, [&](Diagnostic &diagnostic) {
      append(diagnostic, error);
      return failure();
    });
    const auto refusal = [&] {
      if (!origin.allowUnregisteredDialects && parsesWithUnregisteredDialects(*text, context))
        error.kind = Kind::UnregisteredDialect;
      else if (hasUnknownSyntax(origin.input, context))
        error.kind = Kind::UnknownSyntax;
      return Refused(error);
    };
    if (isBytecode(*text->getMemoryBuffer(text->getMainFileID()))) {
      if (failed(readBytecodeFile(text, block.get(), config)))
        throw refusal();
    } else {
      AsmParserState parsed;
      if (failed(parseAsmSourceFile(*text, block.get(), config, &parsed)))
        throw refusal();
      source = sourceOf(parsed, *text);
    }
    if (nestsDeeperThan(*block, maxNesting)) {
      // Destroying it would recurse as deep as it nests.
      llvm::BuryPointer(std::move(block));
      throw Refused({Kind::Limit,
                     concat("the input nests more than ", maxNesting, " regions (--max-nesting)")});
    }
    module = mlir::detail::constructContainerOpForParserIfNecessary<ModuleOp>(
        block.get(), &context, FileLineColLoc::get(&context, origin.inputName, 0, 0));
    if (!module)
      throw refusal();
  }

  std::shared_ptr<llvm::SourceMgr> text = std::make_shared<llvm::SourceMgr>();
  MLIRContext context;
  SourceMgrDiagnosticHandler diagnostics;
  FallbackAsmResourceMap otherResources;
  PassManager passes;
  std::string pipeline;
  OwningOpRef<ModuleOp> module;
  Source source;
};

} // namespace

struct Run::Impl {
  Impl(const Origin &origin, const DialectRegistry &registry, RunOptions given)
      : origin(origin), options(std::move(given)), registry(registry), schedules(origin.schedules),
        observed(registry, origin, options.maxNesting,
                 options.printed ? options.printed->standardError() : llvm::errs()),
        capture(observed.passes, [this](Batch &rows) { take(rows); }) {}

  void take(Batch &rows) {
    if (options.audit)
      if (std::optional<std::string> found = audit.check(rows, *observed.module))
        difference = std::move(found);
    sink(rows);
  }

  void compareWithUnobservedRun(bool passed) {
    Compilation plain(registry, origin, options.maxNesting, llvm::nulls());

    if (succeeded(plain.passes.run(*plain.module)) != passed)
      difference = concat("an unobserved run ", passed ? "fails" : "succeeds");
    else if (passed)
      difference = audit.checkResult(*plain.module);
  }

  const Origin &origin;
  RunOptions options;
  const DialectRegistry &registry;
  HeldSchedules schedules;
  Compilation observed;
  std::function<void(Batch &)> sink;
  Audit audit;
  std::optional<std::string> difference;
  Capture capture;
  std::optional<StackTaker> stackTaker;
};

Run::Run(Origin &origin, const DialectRegistry &registry, const RunOptions &options) {
  origin.schedules = input::scheduleFilesOf(origin.pipeline, origin.schedules);
  impl_ = std::make_unique<Impl>(origin, registry, options);
  origin.pipeline = impl_->observed.pipeline;
  origin.mlirVersion = LLVM_VERSION_STRING;
  origin.compiler.clear();
}

Run::~Run() = default;

Outcome Run::record(std::function<void(Batch &)> sink) {
  Compilation &observed = impl_->observed;
  impl_->sink = std::move(sink);
  if (const std::optional<Question> &question = impl_->options.question)
    impl_->capture.inquire([&](Stepper &own) { return inquiryInto(*question, own); });
  impl_->capture.steer(impl_->origin.overrides);
  Stepper &stepper = impl_->capture.stepper();
  stepper.printed = impl_->options.printed;
  if (const std::optional<StackQuestion> &question = impl_->options.stackQuestion)
    stepper.listener = &impl_->stackTaker.emplace(*question, stepper, impl_->options.onStack);
  impl_->capture.start(*observed.module, std::exchange(observed.source, Source()));

  Outcome outcome = impl_->capture.run([&] { return observed.passes.run(*observed.module); });
  if (impl_->options.audit && !impl_->difference)
    impl_->compareWithUnobservedRun(outcome.status == Status::Ok);
  if (const std::string &rest = impl_->options.unrecordedPipeline;
      outcome.status == Status::Ok && !rest.empty()) {
    PassManager more(&observed.context);
    if (failed(addPipeline(rest, more, llvm::errs())) || failed(more.run(*observed.module)))
      outcome = {.status = Status::Failed, .message = "the passes " + rest + " failed"};
  }
  return outcome;
}

CompileTime profile(Origin origin, const DialectRegistry &registry, uint32_t maxNesting) {
  origin.schedules = input::scheduleFilesOf(origin.pipeline, origin.schedules);
  const HeldSchedules schedules(origin.schedules);
  // A failed pass may leave IR that cannot be taken apart.
  Compilation &run = *new Compilation(registry, origin, maxNesting, llvm::nulls());
  llvm::BuryPointer(&run);
  std::optional<Capture> capture;
  if (!origin.overrides.empty()) {
    capture.emplace(run.passes, [](Batch &) {});
    capture->steer(origin.overrides);
    capture->start(*run.module, run.source);
  }
  Profiler profiler(run.passes);
  static_cast<void>(run.passes.run(*run.module));
  return profiler.finish();
}

const Activity &Run::activity() const { return impl_->capture.activity(); }
const std::optional<std::string> &Run::difference() const { return impl_->difference; }

} // namespace irscope::record
