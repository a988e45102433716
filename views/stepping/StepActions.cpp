#include "analysis/bufferization/Decisions.h"
#include "analysis/passes/FailureSite.h"
#include "analysis/playback/WhatIfs.h"
#include "analysis/stepping/Overrides.h"
#include "explain/stepping/Overrides.h"
#include "input/Pipelines.h"
#include "trace/Changes.h"
#include "views/look/Markup.h"
#include "views/state/Project.h"
#include "views/state/Steerer.h"
#include "views/stepping/Stepping.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QPushButton>

namespace irscope::views {
namespace {

constexpr size_t kMostActions = 5;

constexpr auto kLoopLowerings = std::to_array<std::pair<const char *, const char *>>({
    {"convert-linalg-to-loops", "As scf.for"},
    {"convert-linalg-to-parallel-loops", "As scf.parallel"},
    {"convert-linalg-to-affine-loops", "As affine.for"},
});

void renamePasses(input::Pipeline &pipeline, std::string_view from, std::string_view to) {
  while (input::PipelineEntry *pass = input::findPass(pipeline, from))
    *pass = {std::string(to)};
}

class StepActions : public View {
public:
  StepActions(Project &project, std::function<void(CommandId)> trigger)
      : View(project.workspace, Workspace::Stepped | Workspace::Analyzed | Workspace::Evaluated),
        project_(project), trigger_(std::move(trigger)) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(0, 2, 0, 0);
    row->setSizeConstraint(QLayout::SetNoConstraint);
    for (size_t index = 0; index < buttons_.size(); ++index) {
      row->addWidget(buttons_.at(index) = new QPushButton);
      buttons_.at(index)->setFocusPolicy(Qt::TabFocus);
      connect(buttons_.at(index), &QPushButton::clicked, this,
              [this, index] { std::function(actions_.at(index).act)(); });
    }
    auto *more = new QPushButton("More ▾");
    more->setFocusPolicy(Qt::TabFocus);
    connect(more, &QPushButton::clicked, this,
            [this, more] { showMore(more->mapToGlobal(more->rect().bottomLeft())); });
    row->addWidget(more);
    row->addStretch();
  }

protected:
  void refresh(int /*changes*/) override {
    actions_.clear();
    if (workspace_.document()->isComplete && workspace_.isOpen())
      addActions();
    if (canSteer())
      actions_.push_back({"Show the C++", [this] { emit workspace_.cppRequested(); }});
    for (size_t index = 0; index < buttons_.size(); ++index) {
      if (index < actions_.size())
        buttons_.at(index)->setText(actions_[index].label);
      buttons_.at(index)->setVisible(index < actions_.size());
    }
  }

private:
  struct Action {
    QString label;
    std::function<void()> act;
  };

  void offer(const QString &label, CommandId command) {
    actions_.push_back({label, [this, command] { trigger_(command); }});
  }

  [[nodiscard]] bool canSteer() const {
    return workspace_.isOnStep() && workspace_.document()->isComplete &&
           workspace_.recording().hasMlirInput();
  }

  /// An override is made only on a click, since finding its site reads all earlier steps.
  void offerOverride(const QString &label, StepIndex step,
                     std::optional<Override> (*make)(const Trace &, StepIndex)) {
    actions_.push_back({label, [this, step, make] {
                          if (const std::optional<Override> given = make(workspace_.trace(), step))
                            project_.steerer->add(*given);
                        }});
  }

  void addOverrideActions() {
    const Trace &trace = workspace_.trace();
    const StepIndex step = workspace_.step();
    const std::optional<CheckResult> &check = workspace_.evaluation().check;
    if (check && check->guilty == step && check->cause) {
      actions_.push_back(
          {"Go to the cause", [this, cause = *check->cause] { workspace_.jumpTo(cause); }});
    } else if (const DecisionRow *decision = analysis::decisionAt(trace, step)) {
      if (decision->placement != Placement::Forced &&
          (!decision->inPlace() || !trace.rowsAt<MergeRow>(decision->step).empty()))
        offerOverride(decision->inPlace() ? "Copy anyway" : "Write in place anyway", step,
                      analysis::flipOf);
    } else if (analysis::isOptional(trace, step) && trace.step(step).kind != StepKind::Lower) {
      offerOverride(trace.step(step).kind == StepKind::Pass ? "Skip this pass" : "Skip this step",
                    step, analysis::skipOf);
    }
  }

  void showMore(QPoint position) {
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Write a note", this, [this] { trigger_("note.write"); });
    menu->addAction("Add a breakpoint…", this, [this] { trigger_("break.add"); });
    if (canSteer()) {
      const Override pass = analysis::skipOfPass(workspace_.trace(), workspace_.step());
      const std::optional<Override> once = analysis::skipOf(workspace_.trace(), workspace_.step());
      std::vector all{pass, analysis::everywhere(pass)};
      if (once && once != pass)
        all.insert(all.begin(), {*once, analysis::everywhere(*once)});
      menu->addSeparator();
      for (const Override &each : all)
        menu->addAction(plainLabel(qt(explain::describe(each))), this,
                        [this, each] { project_.steerer->add(each); });
    }
    menu->popup(position);
  }

  void offerPicture(const QString &label, OpId op, StepIndex step, bool isWhatIf) {
    actions_.push_back({label, [this, op, step, isWhatIf] {
                          if (step != workspace_.step())
                            workspace_.jumpTo(step);
                          emit workspace_.panelRequested("picture");
                          emit workspace_.pictureRequested(op, isWhatIf);
                        }});
  }

  void addActions() {
    const Trace &trace = workspace_.trace();
    const StepIndex step = workspace_.step();
    const std::optional<CheckResult> &check = workspace_.evaluation().check;
    const bool canRerun = workspace_.recording().hasMlirInput();
    if (canSteer())
      addOverrideActions();
    if (const HoistRow *refused = workspace_.refusedHoist()) {
      if (analysis::whatIfOn(workspace_.ir(), refused->op) != WhatIf())
        offerPicture("What if it were hoisted?", refused->op, step, true);
    } else if (workspace_.showsResult() || step == 0) {
      offer(check ? "Go to the verdict" : "Check the results",
            check ? CommandId("check.reveal") : CommandId("check.run"));
      actions_.push_back({"Overview", [this] { emit workspace_.panelRequested("overview"); }});
    } else if (step == trace.stepCount() && !workspace_.recording().succeeded()) {
      if (canRerun) {
        if (const auto site = analysis::failureSiteOf(workspace_.recording());
            site && site->cause != analysis::FailureSite::Cause::None && site->step != step)
          actions_.push_back({"Go to the cause", [this, cause = site->step.value_or(0)] {
                                workspace_.jumpTo(cause);
                              }});
        offer("Find a fix", "run.suggest");
        offer("Prepare a bug report", "run.bug-report");
      }
    } else if (check && check->guilty == step) {
      if (canRerun)
        offer("Prepare a bug report", "run.bug-report");
    } else if (workspace_.outline().is(step, explain::Landmark::Unsafe)) {
      offer("Run it, and see the fault", "check.demonstrate");
    } else if (trace.step(step).kind == StepKind::Lower) {
      addLoweringActions(canRerun);
    } else if (const analysis::Entry *copy = copyOfStep()) {
      if (canRerun)
        offer("Find a fix", "run.suggest");
      offerPicture("What if it were not copied?", copy->op,
                   std::min(trace.erasedAt(copy->op) - 1, trace.stepCount()), true);
    }
  }

  /// The copy that this step decides on, prepares or makes.
  [[nodiscard]] const analysis::Entry *copyOfStep() const {
    const Trace &trace = workspace_.trace();
    const StepIndex step = workspace_.step();
    const DecisionRow *decision = analysis::decisionAt(trace, step);
    if (decision ? decision->inPlace() : !workspace_.outline().is(step, explain::Landmark::Copy))
      return nullptr;
    for (const analysis::Entry &entry : workspace_.analyses().ledger)
      if (entry.copies() && entry.survives &&
          (trace.bornAt(entry.op) == step || entry.reason.step == step ||
           (decision && entry.reason.step == decision->step)))
        return &entry;
    return nullptr;
  }

  void addLoweringActions(bool canRerun) {
    const Trace &trace = workspace_.trace();
    const StepIndex step = workspace_.step();
    const Origin &origin = workspace_.recording().origin;
    const std::string_view own = passName(trace, step);
    for (const auto &[pass, label] : kLoopLowerings)
      if (auto pipeline = input::parsePipeline(origin.pipeline).value_or(input::Pipeline());
          canRerun && own != pass && input::findPass(pipeline, own)) {
        renamePasses(pipeline, own, pass);
        actions_.push_back({label, [this, choices = Origin{.pipeline = input::spell(pipeline),
                                                           .allowUnregisteredDialects =
                                                               origin.allowUnregisteredDialects}] {
                              project_.fork(choices, Project::From::Run);
                            }});
      }
    if (const Rows<LoopRow> loops = trace.rowsAt<LoopRow>(step); !loops.empty())
      offerPicture("Show its iterations", loops.back().loop, step, false);
  }

  Project &project_;
  std::function<void(CommandId)> trigger_;
  std::vector<Action> actions_;
  std::array<QPushButton *, kMostActions> buttons_{};
};

} // namespace

View *makeStepActions(Project &project, const std::function<void(CommandId)> &trigger) {
  return new StepActions(project, trigger);
}

} // namespace irscope::views
