#include "record/runs/RunInput.h"

#include "input/ScheduleFiles.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>
#include <mlir/IR/AsmState.h>

#include <cerrno>

namespace irscope::record {
namespace {

using namespace mlir;

StringAttr fileNamedIn(Operation *root) {
  StringAttr file;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (const auto location = op->getLoc()->findInstanceOf<FileLineColLoc>())
      file = location.getFilename();
    return file ? WalkResult::interrupt() : WalkResult::advance();
  });
  return file;
}

/// A location can name any file, and a session must not carry one that the user did not mean.
bool isOnCommandLine(StringRef file) {
  const auto words = llvm::MemoryBuffer::getFileAsStream("/proc/self/cmdline");
  return words && llvm::any_of(llvm::drop_begin(llvm::split((*words)->getBuffer(), '\0')),
                               [&](StringRef word) {
                                 return llvm::sys::fs::equivalent(word, file) ||
                                        llvm::sys::fs::equivalent(word.split('=').second, file);
                               });
}

/// PassManager keeps this in a private bit and has no getter. Turning it on changes the object only
/// if it was off.
bool verifiesEach(PassManager &passes) {
  const auto bytes = [&] {
    return std::string(reinterpret_cast<const char *>(&passes), sizeof passes);
  };
  const std::string before = bytes();
  passes.enableVerifier(true);
  const bool wasOn = bytes() == before;
  passes.enableVerifier(wasOn);
  return wasOn;
}

/// An op that comes from an included file has no position of its own.
void placeIn(StringAttr file, Operation *root, Source &source) {
  const StringRef name = llvm::sys::path::filename(file);
  source.positions[root] = {};
  root->walk([&](Operation *op) {
    op->getLoc()->walk([&](Location part) {
      const auto stated = dyn_cast<FileLineColLoc>(part);
      if (!stated || llvm::sys::path::filename(stated.getFilename()) != name)
        return WalkResult::advance();
      source.positions[op] = {stated.getLine(), stated.getColumn()};
      return WalkResult::interrupt();
    });
  });
}

void print(Operation *root, RunInput &input) {
  AsmState::LocationMap places;
  // The program's own flags may ask for elided constants, which would not parse again.
  AsmState state(root, OpPrintingFlags().elideLargeElementsAttrs(INT64_MAX).enableDebugInfo(false),
                 &places);
  std::string text;
  llvm::raw_string_ostream stream(text);
  root->print(stream, state);
  input.origin.input = std::move(text);
  input.source.isPrinted = true;
  for (const auto &[op, place] : places)
    input.source.positions[op] = {place.first, place.second + 1};
}

} // namespace

std::unique_ptr<RunInput> RunInput::of(Operation *root, bool isAsRead) {
  auto input = std::make_unique<RunInput>();
  Origin &origin = input->origin;
  const StringAttr name = fileNamedIn(root);
  origin.inputName = name ? name.str() : "module";
  const auto file =
      name && llvm::sys::fs::is_regular_file(origin.inputName) && isOnCommandLine(origin.inputName)
          ? llvm::MemoryBuffer::getFile(origin.inputName)
          : std::make_error_code(std::errc::no_such_file_or_directory);
  const bool isMlir = llvm::sys::path::extension(origin.inputName).starts_with(".mlir");
  if (!file || (isMlir && !isAsRead)) {
    print(root, *input);
    return input;
  }
  origin.input = (*file)->getBuffer().str();
  origin.inputKind = isMlir ? InputKind::Mlir : InputKind::Source;
  placeIn(name, root, input->source);
  return input;
}

std::unique_ptr<RunInput> RunInput::of(const AsmParserState &parsed, const llvm::SourceMgr &text) {
  auto input = std::make_unique<RunInput>();
  // With --split-input-file, the last buffer is a stretch of the first.
  const llvm::MemoryBuffer &whole = *text.getMemoryBuffer(text.getMainFileID());
  const StringRef part = text.getMemoryBuffer(text.getNumBuffers())->getBuffer();
  if (part.begin() < whole.getBufferStart() || part.end() > whole.getBufferEnd())
    return nullptr;
  const size_t linesBefore = std::count(whole.getBufferStart(), part.begin(), '\n');
  input->origin.inputName = whole.getBufferIdentifier();
  input->origin.input = std::string(linesBefore, '\n').append(part);
  input->source = sourceOf(parsed, text);
  for (auto &[value, name] : input->source.names)
    name = StringRef(input->origin.input.get())
               .substr(linesBefore + (name.data() - part.data()), name.size());
  return input;
}

void RunInput::setPasses(PassManager &passes) {
  llvm::raw_string_ostream pipeline(origin.pipeline);
  passes.printAsTextualPipeline(pipeline);
  origin.mlirVersion = LLVM_VERSION_STRING;
  origin.recorderVersion = IRSCOPE_VERSION;
  origin.allowUnregisteredDialects = passes.getContext()->allowsUnregisteredDialects();
  origin.verifiesEach = verifiesEach(passes);
  origin.schedules = input::scheduleFilesOf(origin.pipeline);
  origin.compiler = program_invocation_short_name;
}

} // namespace irscope::record
