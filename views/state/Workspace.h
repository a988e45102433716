#pragma once

#include "analysis/stepping/Lowering.h"
#include "client/Files.h"
#include "client/Tasks.h"
#include "client/Worker.h"
#include "explain/stepping/Breakpoints.h"
#include "session/Reader.h"
#include "views/state/Document.h"

#include <QPoint>

namespace irscope::views {

using client::Path;
using client::qt;
using explain::Sentence;
using explain::Target;

/// The one cursor that all panels share: a document, a step and a selection. Panels know this and
/// never each other.
class Workspace : public QObject {
  Q_OBJECT

public:
  enum Change : uint8_t {
    Opened = 1,
    Grew = 2,
    Analyzed = 4,
    Stepped = 8,
    Selected = 16,
    Annotated = 32,
    Restyled = 64,
    Evaluated = 128,
    Everything = 255,
  };

  Workspace();

  /// The plugins, limits and trust for all that is run on the document.
  client::WorkerOptions worker;

  void open(std::shared_ptr<Document> document);
  /// Tells that the document has more steps, or is complete.
  void documentGrew();

  [[nodiscard]] bool isOpen() const { return trace().hasInput(); }
  [[nodiscard]] const std::shared_ptr<Document> &document() const { return document_; }
  [[nodiscard]] const Recording &recording() const { return document_->recording; }
  [[nodiscard]] const Trace &trace() const { return recording().trace; }
  [[nodiscard]] const Analyses &analyses() const { return *document_->analyses; }
  [[nodiscard]] const explain::Outline &outline() const { return document_->outline; }

  /// Calls `then` whenever another document opens, for as long as `context` lives.
  void onOpened(const QObject *context, std::function<void()> then) const;
  /// For `Tasks::onNotTrusted`: asks the user for trust, and then calls `retry`.
  [[nodiscard]] client::Tasks::Failed askingForTrust(std::function<void()> retry);
  /// Throws client::UserError while the recording goes on.
  void requireComplete();
  /// Calls `then` at once, or else reads and analyzes the rest of a long session first. A step or
  /// another file in the meantime drops it.
  void whenRead(std::function<void()> then);
  /// Hands `done` what `work` makes of the recording, at once if that is small. Another thread may
  /// not read a trace that grows, so it then reads a copy, which has the same ids.
  template <class Work, class Done>
  void ask(client::Tasks &tasks, const client::Tasks::Tag &tag, const Work &work,
           const Done &done) const {
    if (isSmall()) {
      tasks.evict(tag);
      done(work(recording()));
    } else if (document_->isComplete || document_->stepsInFile) {
      tasks.run(tag, [document = document_, work] { return work(document->recording); }, done);
    } else {
      tasks.run(
          tag, [bytes = *document_->bytes, work] { return work(session::readSession(bytes)); },
          done);
    }
  }

  [[nodiscard]] StepIndex step() const { return step_; }
  /// It may not have been read yet.
  [[nodiscard]] StepIndex lastStep() const {
    return document_->stepsInFile.value_or(trace().stepCount());
  }
  [[nodiscard]] Snapshot ir() const { return {trace(), step_}; }
  /// The two steps that the Change panel shows: the last two, or this one and the pinned one or the
  /// input.
  [[nodiscard]] std::pair<StepIndex, StepIndex> compared() const;
  [[nodiscard]] std::optional<StepIndex> pinned() const { return pinned_; }
  void pin(std::optional<StepIndex> step);

  /// The hoist that was refused after this step, if the cursor is on that; else null.
  [[nodiscard]] const HoistRow *refusedHoist() const;
  /// The index of `refusedHoist` among the outline's refusals.
  [[nodiscard]] std::optional<size_t> refusal() const { return refusal_; }
  /// The cursor is on the whole run, with the input beside the last step.
  [[nodiscard]] bool showsResult() const { return showsResult_; }
  /// Whether the cursor is on one step and its own change.
  [[nodiscard]] bool isOnStep() const {
    return step_ > 0 && !refusal_ && !showsResult_ && !pinned_;
  }
  /// Set while the cursor is on the lowering of a linalg op.
  [[nodiscard]] std::optional<analysis::Lowering> lowering() const;

  void goToRefusal(size_t refusal);
  void goToResult();
  /// Goes to the nearest refused hoist in a direction, if one comes before `step`; else there.
  void advance(int direction, std::optional<StepIndex> step);
  /// Makes this a place that can be gone back to.
  void rememberPlace();
  void stepTo(StepIndex step);
  /// Like `stepTo`, and the place that it leaves can be gone back to.
  void jumpTo(StepIndex step);
  void goBack() { navigate(backStack_, forwardStack_); }
  void goForward() { navigate(forwardStack_, backStack_); }

  /// What stands for the selection at this step, or at the one before if this step erased it.
  [[nodiscard]] OpId selectedOp() const { return op_; }
  [[nodiscard]] ValueId selectedValue() const { return value_; }
  /// The selected op, also at a step that has nothing in its place.
  [[nodiscard]] OpId chosenOp() const { return exists(op_) ? op_ : opOf(selection_); }
  /// The selected value, or else the first result of the selected op.
  [[nodiscard]] ValueId valueInFocus() const {
    return exists(value_) ? value_ : trace().result(op_, 0);
  }
  [[nodiscard]] const Target &selection() const { return selection_; }
  /// The function of the selection, or else of the step, or else the first with a body.
  [[nodiscard]] OpId function() const;
  void select(const Target &target);
  /// Selects what the note is about.
  void selectFor(const Note &note);
  /// Selects it, and if it is not there goes to `hint`, or else to a step that has it.
  void reveal(const Target &target, std::optional<StepIndex> hint = std::nullopt);
  /// The op or the value's op; None for other targets.
  [[nodiscard]] OpId opOf(const Target &target) const;
  /// The full type, layout and size, and what a value held when it was run, as plain text.
  [[nodiscard]] QString describe(const Target &target) const;

  [[nodiscard]] const Annotations &annotations() const { return recording().annotations; }
  void annotate(const std::function<void(Annotations &)> &edit);
  /// The same for what the user does, which can be undone. `what` is as in "the note".
  void editAnnotations(const QString &what, const std::function<void(Annotations &)> &edit);
  void toggle(const Breakpoint &breakpoint);
  /// A note on this step and selection, which brings back the panel that was used last.
  [[nodiscard]] Note noteHere() const;
  void setLastPanel(const QString &name) { lastPanel_ = name; }
  /// The steps at which breakpoints stop. In a large recording they arrive late.
  [[nodiscard]] const analysis::Hits &hits() const { return hits_; }
  void whenHitsAreKnown(std::function<void()> proceed);

  [[nodiscard]] const Evaluation &evaluation() const { return recording().evaluation; }
  void setEvaluation(Evaluation evaluation);
  /// Whether one of these steps is unsafe, or is the one that changes the results.
  [[nodiscard]] bool isDangerous(StepIndex first, StepIndex last) const;
  /// Goes to the guilty step, or to the last that the check could judge.
  void revealVerdict();

  /// While a lesson's question waits, panels hide its answer. The next step ends that.
  [[nodiscard]] bool showsQuestion() const { return showsQuestion_; }
  void setAsking(bool showsQuestion);

signals:
  void changed(int changes);
  void askingChanged();
  /// The document has a new run time.
  void timed();
  void annotationsEdited(const QString &what, const irscope::Annotations &before);
  /// The steps of the session that have not been read are needed, to go to `step`.
  void restWanted(irscope::StepIndex step);
  /// The op that the memory picture has just run, or None.
  void opRan(irscope::OpId op);
  /// Requests that the window carries out.
  void panelRequested(const QString &name);
  void tourStopRequested(int index);
  /// To write a note, or to edit the one at `index`.
  void noteEditorRequested(std::optional<size_t> index);
  void usesRequested();
  void whyNotRequested();
  void cppRequested();
  void overrideRemovalRequested(size_t index);
  /// To show the memory picture where `op` runs, or where a what-if on it does harm.
  void pictureRequested(irscope::OpId op, bool isWhatIf);
  void demonstrationRequested();
  /// A note on `run` was written after another run took its place.
  void noteOrphaned(const std::shared_ptr<const irscope::views::Document> &run,
                    const irscope::Note &note);
  void contextMenuRequested(QPoint screenPosition);
  /// Some work needs the pipeline to be trusted. `retry` does it again.
  void trustWanted(const QString &why, const std::function<void()> &retry);
  void messageRequested(const QString &text);

private:
  struct Place {
    StepIndex step = 0;
    Target selection;
  };

  void navigate(std::vector<Place> &from, std::vector<Place> &to);
  void moveTo(StepIndex step, std::optional<size_t> refusal, bool showsResult);
  void followSelection();
  void analyze();
  void findHits();
  [[nodiscard]] bool isSmall() const;
  [[nodiscard]] bool has(const Target &target, StepIndex step) const;

  std::shared_ptr<Document> document_ = std::make_shared<Document>();
  StepIndex step_ = 0;
  std::optional<size_t> refusal_;
  bool showsResult_ = false;
  std::optional<StepIndex> pinned_;
  Target selection_;
  OpId op_{};
  ValueId value_{};
  std::vector<Place> backStack_;
  std::vector<Place> forwardStack_;
  analysis::Hits hits_;
  std::function<void()> onHits_;
  std::function<void()> onRead_;
  QString lastPanel_;
  bool showsQuestion_ = false;
  uint32_t analyzedOpCount_ = 0;
  client::Tasks tasks_;
};

} // namespace irscope::views
