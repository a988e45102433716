#include "irscope/Recorder.h"

#include "record/Capture.h"
#include "record/Invalidity.h"
#include "record/runs/RunInput.h"
#include "record/runs/SessionFile.h"
#include "trace/Changes.h"

#include <llvm/Support/FileSystem.h>

#include <list>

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
  explicit Impl(PassManager &passes) : passes_(passes), attachment_(passes) {
    attachment_.beforeOutermost = [this](Operation *root) {
      if (!left_ || *left_ != OperationFingerPrint(root))
        begin(root);
      guard_.emplace([this](Outcome outcome) { saveCrash(std::move(outcome)); });
    };
    attachment_.afterOutermost = [this](Operation *root) {
      guard_.reset();
      left_.emplace(root);
    };
  }

  void release(bool stop) {
    const std::scoped_lock lock(mutex_);
    if (stop && run_)
      run_->capture.stop();
    stopped_ |= stop;
    released_ = true;
    wake_.notify_all();
  }

  llvm::Error save(const std::string &path) {
    if (!run_)
      return llvm::createStringError("there is nothing to save: no pass has run");
    finishRun();
    if (llvm::Error error = write(path))
      return error;
    return problem_.empty() ? llvm::Error::success() : llvm::createStringError(problem_);
  }

  Observer observer;
  std::string crashPath;

private:
  /// What the passes did to one module, with nothing else changing it in between.
  struct Run {
    Run(Impl &recorder, Operation *root, std::string &bytes)
        : input(record::RunInput::of(root, true)),
          capture(root->getContext(), [&recorder](Batch &rows) { recorder.take(rows); }) {
      input->setPasses(recorder.passes_);
      const record::SignalsHeld held;
      writer.emplace(input->origin, [&bytes](std::string_view more) { bytes += more; });
    }

    std::unique_ptr<record::RunInput> input;
    Trace trace;
    std::optional<session::Writer> writer;
    record::Capture capture;
  };

  void begin(Operation *root) {
    if (run_)
      finishRun();
    {
      const std::scoped_lock lock(mutex_);
      run_.emplace(*this, root, sessions_.emplace_back());
    }
    attachment_.capture = &run_->capture;
    run_->capture.start(root, run_->input->source);
    const std::scoped_lock lock(mutex_);
    if (stopped_)
      run_->capture.stop();
  }

  void finishRun() {
    Outcome outcome = run_->capture.finish();
    if (outcome.failsToVerify)
      outcome.invalidFrom = record::firstOfInvalidSteps(run_->trace, *passes_.getContext());
    if (const Outcome &written = run_->writer->finish(outcome);
        written.status == Status::Limit && !written.cancelled)
      problem_ = written.message;
    left_.reset();
  }

  llvm::Error write(const std::string &path) {
    size_t number = 0;
    for (const std::string &bytes : sessions_) {
      const std::string name = record::numberedPath(path, ++number);
      if (const std::string loss = record::lossFromReplacing(name); !loss.empty())
        return llvm::createStringError(llvm::Twine("cannot write ") + name + ": " + loss);
      if (llvm::Error error = llvm::writeToOutput(name, [&](raw_ostream &file) {
            file << bytes;
            return llvm::Error::success();
          }))
        return error;
    }
    return llvm::Error::success();
  }

  void saveCrash(Outcome outcome) {
    // An interrupt is the program's to deal with, unless it has asked for a file.
    if (outcome.cancelled && crashPath.empty())
      return;
    run_->capture.activity().describe(outcome);
    run_->writer->finish(outcome);
    SmallString<128> path(crashPath);
    if (path.empty() && llvm::sys::fs::createTemporaryFile("crash", "irscope", path))
      return;
    if (llvm::Error error = write(path.str().str()))
      llvm::logAllUnhandledErrors(std::move(error), llvm::errs(), "irscope: ");
    else
      llvm::errs() << "irscope: the steps so far are in "
                   << record::numberedPath(path, sessions_.size()) << '\n';
  }

  void take(Batch &rows) {
    const bool isStep = !rows.steps.empty();
    run_->trace.append(rows);
    run_->writer->add(rows);
    if (!isStep || !observer)
      return;
    {
      const std::scoped_lock lock(mutex_);
      released_ = stopped_;
    }
    const Verdict verdict = observer(lastStepOf(run_->trace));
    if (verdict == Verdict::Stop)
      release(true);
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [&] { return verdict != Verdict::Wait || released_; });
  }

  PassManager &passes_;
  std::list<std::string> sessions_;
  std::string problem_; ///< Why a session lacks some steps.
  std::optional<Run> run_;
  /// The IR as the last pass left it.
  std::optional<OperationFingerPrint> left_;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool released_ = false;
  bool stopped_ = false;
  std::optional<record::CrashGuard> guard_;
  record::Attachment attachment_;
};

Recorder::Recorder(PassManager &passManager) : impl_(std::make_unique<Impl>(passManager)) {}
Recorder::~Recorder() = default;

void Recorder::setObserver(Observer observer) { impl_->observer = std::move(observer); }
void Recorder::setCrashPath(std::string path) { impl_->crashPath = std::move(path); }
void Recorder::resume() { impl_->release(false); }
void Recorder::stop() { impl_->release(true); }
llvm::Error Recorder::save(const std::string &path) { return impl_->save(path); }

} // namespace irscope
