#include "irscope/Recorder.h"

#include "record/Capture.h"
#include "session/Writer.h"
#include "trace/Changes.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

namespace irscope {
namespace {

using namespace mlir;

std::vector<uint32_t> numbersOf(const std::vector<OpId> &ops) {
  std::vector<uint32_t> numbers(ops.size());
  std::ranges::transform(ops, numbers.begin(), raw<OpId>);
  return numbers;
}

RecordedStep lastStepOf(const Trace &trace) {
  const StepIndex index = trace.stepCount();
  const Changes changes = changesOf(trace, index);
  return {index,
          std::string(passName(trace, index)),
          std::string(nameOf(trace.step(index).kind)),
          std::string(trace.text(trace.step(index).name)),
          std::string(functionName(trace, index)),
          numbersOf(changes.inserted),
          numbersOf(changes.erased),
          numbersOf(changes.modified),
          numbersOf(changes.moved)};
}

} // namespace

class Recorder::Impl {
public:
  explicit Impl(PassManager &passes)
      : passes_(passes), capture_(passes, [this](Batch &rows) { take(rows); }) {
    capture_.onStart([this](Operation *root) { open(root); });
  }

  void setObserver(Observer observer) { observer_ = std::move(observer); }

  void release(bool stop) {
    const std::scoped_lock lock(mutex_);
    if (stop)
      capture_.stop();
    stopped_ |= stop;
    released_ = true;
    wake_.notify_all();
  }

  llvm::Error save(const std::string &path) {
    if (!writer_)
      return llvm::createStringError("there is nothing to save: no pass has run");
    writer_->finish(capture_.finish());
    return llvm::writeToOutput(path, [this](raw_ostream &file) {
      file << bytes_;
      return llvm::Error::success();
    });
  }

private:
  void open(Operation *root) {
    origin_ = {.inputName = "module",
               .mlirVersion = LLVM_VERSION_STRING,
               .recorderVersion = IRSCOPE_VERSION,
               .allowUnregisteredDialects = root->getContext()->allowsUnregisteredDialects()};
    llvm::raw_string_ostream pipeline(origin_.pipeline);
    passes_.printAsTextualPipeline(pipeline);
    // The ops' lines are those of the file that they name, so that file is the input to keep.
    const auto location = root->getLoc()->findInstanceOf<FileLineColLoc>();
    if (location)
      origin_.inputName = location.getFilename().str();
    const auto file = llvm::sys::fs::is_regular_file(origin_.inputName)
                          ? llvm::MemoryBuffer::getFile(origin_.inputName)
                          : std::make_error_code(std::errc::no_such_file_or_directory);
    llvm::raw_string_ostream input(origin_.input);
    if (location && file)
      input << (*file)->getBuffer();
    else
      root->print(input);
    writer_.emplace(origin_, [this](std::string_view bytes) { bytes_ += bytes; });
  }

  void take(Batch &rows) {
    const bool isStep = !rows.steps.empty();
    trace_.append(rows);
    if (writer_)
      writer_->add(rows);
    if (!isStep || !observer_)
      return;
    {
      const std::scoped_lock lock(mutex_);
      released_ = stopped_;
    }
    const Verdict verdict = observer_(lastStepOf(trace_));
    if (verdict == Verdict::Stop)
      capture_.stop();
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [&] { return verdict != Verdict::Wait || released_; });
  }

  PassManager &passes_;
  Observer observer_;
  Origin origin_;
  Trace trace_;
  std::string bytes_;
  std::optional<session::Writer> writer_;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool released_ = false;
  bool stopped_ = false;
  record::Capture capture_;
};

Recorder::Recorder(PassManager &passManager) : impl_(std::make_unique<Impl>(passManager)) {}
Recorder::~Recorder() = default;

void Recorder::setObserver(Observer observer) { impl_->setObserver(std::move(observer)); }
void Recorder::resume() { impl_->release(false); }
void Recorder::stop() { impl_->release(true); }
llvm::Error Recorder::save(const std::string &path) { return impl_->save(path); }

} // namespace irscope
