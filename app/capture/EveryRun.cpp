#include "capture/EveryRun.h"

#include "record/Interpose.h"
#include "record/Invalidity.h"
#include "record/runs/RunInput.h"
#include "record/runs/SessionFile.h"
#include "support/Text.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SaveAndRestore.h>
#include <mlir/AsmParser/AsmParser.h>
#include <mlir/AsmParser/AsmParserState.h>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

using namespace mlir;

namespace irscope::capture {
namespace {

using record::RunInput;

/// A run that a pass starts is a part of that pass.
thread_local bool isRecording = false;

/// The text that was parsed last in a context, which knows the names of its values. Only the
/// addresses are compared, since the ops may be gone.
struct Parsed {
  Operation *first = nullptr;
  std::unique_ptr<RunInput> input;
};
DenseMap<MLIRContext *, Parsed> &lastParsed() {
  thread_local DenseMap<MLIRContext *, Parsed> byContext;
  return byContext;
}

std::unique_ptr<RunInput> inputOf(Operation *root) {
  Parsed parsed = std::exchange(lastParsed()[root->getContext()], {});
  // The parser puts a module around ops that have none.
  const bool encloses = root->getNumRegions() > 0 && !root->getRegion(0).getOps().empty() &&
                        &*root->getRegion(0).op_begin() == parsed.first;
  return parsed.input && (root == parsed.first || encloses) ? std::move(parsed.input)
                                                            : RunInput::of(root, false);
}

LogicalResult recordRun(PassManager &passes, Operation *root, function_ref<LogicalResult()> run) {
  const llvm::SaveAndRestore recording(isRecording, true);
  root = record::outermostAround(root);
  const std::unique_ptr<RunInput> input = inputOf(root);
  input->setPasses(passes);
  const std::string path = pathForRun(input->origin);
  if (path.empty())
    return run();

  std::optional<record::SessionFile> file;
  LogicalResult result = failure();
  {
    record::Capture capture(passes.getContext(), [&](Batch &rows) { file->add(rows); });
    record::Attachment attachment(passes, &capture);
    // Nothing can be written after SIGKILL.
    attachment.beforeOutermost = [&](Operation *) { file->flush(); };
    file.emplace(path, input->origin, capture);
    capture.stepper().steering().limit(rewriteLimit(), path);
    capture.start(root, input->source);
    Outcome outcome = capture.run([&] { return result = run(); });
    if (outcome.failsToVerify)
      if (const std::optional<Trace> trace = file->readBack())
        outcome.invalidFrom = record::firstOfInvalidSteps(*trace, *passes.getContext());
    if (llvm::Error error = file->finish(outcome))
      llvm::errs() << "irscope: " << toString(std::move(error)) << '\n';
  }

  return result;
}

} // namespace

std::string stemOf(const Origin &origin) {
  constexpr size_t kLongest = 100;
  std::string stem = llvm::sys::path::stem(origin.inputName).take_front(kLongest).str();
  std::erase_if(stem, [](char c) { return c == '<' || c == '>'; });
  return stem.empty() || stem.starts_with('-') ? "stdin" : stem;
}

std::string nextPathIn(const std::string &folder, const Origin &origin) {
  std::error_code error = llvm::sys::fs::create_directories(folder);
  const int lock = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  flock(lock, LOCK_EX);
  unsigned last = 0;
  for (llvm::sys::fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    if (unsigned number = 0; llvm::sys::path::extension(entry->path()) == ".irscope" &&
                             !llvm::sys::path::filename(entry->path()).consumeInteger(10, number))
      last = std::max(last, number);
  const std::string path =
      llvm::formatv("{0}/{1,0+4}-{2}.irscope", folder, last + 1, stemOf(origin));
  const llvm::raw_fd_ostream reserved(path, error);
  close(lock);
  return path;
}

} // namespace irscope::capture

IRSCOPE_HOOK LogicalResult PassManager::run(Operation *op) {
  IRSCOPE_ORIGINAL(&PassManager::run);
  const auto perform = [&] { return original(this, op); };
  return irscope::capture::isRecording ? perform()
                                       : irscope::capture::recordRun(*this, op, perform);
}

IRSCOPE_HOOK LogicalResult mlir::parseAsmSourceFile(
    const llvm::SourceMgr &sourceMgr, Block *block, const ParserConfig &config,
    AsmParserState *asmState, AsmParserCodeCompleteContext *codeCompleteContext) {
  IRSCOPE_ORIGINAL(&parseAsmSourceFile);
  if (irscope::capture::isRecording || !block->empty())
    return original(sourceMgr, block, config, asmState, codeCompleteContext);
  AsmParserState own;
  AsmParserState &state = asmState ? *asmState : own;
  const LogicalResult result = original(sourceMgr, block, config, &state, codeCompleteContext);
  if (succeeded(result) && !block->empty())
    irscope::capture::lastParsed()[config.getContext()] = {
        &block->front(), irscope::record::RunInput::of(state, sourceMgr)};
  return result;
}
