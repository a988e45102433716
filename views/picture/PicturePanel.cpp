#include "views/picture/PicturePanel.h"
#include "analysis/playback/WhatIfs.h"
#include "analysis/provenance/Lineage.h"
#include "views/look/Markup.h"
#include "views/picture/ArgumentsDialog.h"
#include "views/picture/PictureCanvas.h"
#include "views/picture/PictureView.h"
#include "views/picture/Player.h"
#include "views/state/Project.h"
#include "views/widgets/Labels.h"

#include <QMenu>
#include <QPushButton>

namespace irscope::views {
namespace {

/// A larger program is run only when asked for.
constexpr uint32_t kMostOpsUnasked = 3000;
constexpr size_t kMostMenuEntries = 40;

/// As the interpreter calls it: "inner::f" in a named module.
std::string entryNameOf(const Snapshot &ir, OpId function) {
  std::string name(ir.symbol(function));
  for (const OpId outer : ir.ancestors(function))
    if (exists(ir.parent(outer)) && !ir.symbol(outer).empty())
      name.insert(0, std::string(ir.symbol(outer)) + "::");
  return name;
}

/// The memory picture of the function in focus, at the compiler's step.
class PicturePanel : public Panel {
public:
  explicit PicturePanel(Project &project)
      : Panel(project.workspace, "picture", "Memory picture",
              Workspace::Stepped | Workspace::Selected | Workspace::Analyzed),
        project_(project) {
    auto *column = new QVBoxLayout(add(waiting_, 0));
    column->addWidget(message_);
    column->addWidget(start_, 0, Qt::AlignLeft);
    message_->setObjectName("picture message");
    add(view_);
    connect(menu_, &QMenu::aboutToShow, this, &PicturePanel::fillMenu);
    connect(&workspace_, &Workspace::pictureRequested, this, [this](OpId op, bool isWhatIf) {
      refreshNow();
      workspace_.select(op);
      whatIf_ = isWhatIf ? analysis::whatIfOn(workspace_.ir(), op) : WhatIf();
      goal_ = isWhatIf ? OpId::None : op;
      wanted_.reset();
      ask();
    });
    connect(start_, &QPushButton::clicked, this, [this] {
      view_->setFocus();
      ask();
    });

    connect(view_, &PictureView::ran, this, [this](OpId op) { point(op); });
    connect(&project, &Project::opened, this, [this] { arguments_.clear(); });
    coverDuringQuestions();
  }

protected:
  void refresh(int changes) override {
    if (changes & Workspace::Opened) {
      wasAsked_ = false;
      whatIf_ = {};
      view_->setLanes({});
      wanted_.reset();
      // The project does not know yet whether this is a session.
      invalidate(Workspace::Stepped);
    } else if (isVisible()) {
      follow();
    }
  }

  void showEvent(QShowEvent *event) override {
    invalidate(Workspace::Stepped);
    Panel::showEvent(event);
  }

  void hideEvent(QHideEvent * /*event*/) override {
    player_.cancel();
    wanted_.reset();
    emit workspace_.opRan(OpId::None);
  }

private:
  void fillMenu() {
    menu_->clear();
    const auto &run = view_->lanes().main;
    menu_->addAction("Change the arguments…", this, &PicturePanel::editArguments)
        ->setEnabled(run && !run->arguments.empty() && client::hasWorker());
    QAction *input = menu_->addAction("Show the input’s run alongside", this, [this](bool isOn) {
      showsInput_ = isOn;
      ask();
    });
    input->setCheckable(true);
    input->setChecked(showsInput_);
    input->setEnabled(!view_->lanes().whatIf);
    menu_->addSeparator();
    listWhatIfs(*menu_);
    menu_->addSeparator();
    listFunctions(*menu_);
  }

  void point(OpId op) {
    const auto &run = view_->lanes().main;
    if (isVisible())
      emit workspace_.opRan(run && run->request.step == workspace_.step() ? op : OpId::None);
  }

  /// Opening a session runs nothing, and neither does a look at a large program.
  [[nodiscard]] bool mayRun() const {
    return client::hasWorker() && (wasAsked_ || (project_.sessionPath().empty() &&
                                                 workspace_.trace().opCount() <= kMostOpsUnasked));
  }

  void ask() {
    wasAsked_ = true;
    wanted_.reset();
    follow();
  }

  /// The compiler goes from function to function, but a program that is being run stays.
  [[nodiscard]] OpId functionToRun() const {
    const Lanes &lanes = view_->lanes();
    const bool stays =
        lanes.main && !exists(workspace_.selectedOp()) &&
        (view_->moment() > 0 || lanes.whatIf || !lanes.main->request.arguments.empty());
    const OpId own = stays ? analysis::follow(workspace_.ir(), lanes.main->function) : OpId::None;
    return exists(own) && workspace_.ir().is(own, FormFlag::Function) ? own : workspace_.function();
  }

  void follow() {
    const Snapshot ir = workspace_.ir();
    if (!workspace_.isOpen() || !workspace_.document()->isComplete) {
      say("The program can be run once the recording is complete.");
      return;
    }
    const OpId function = functionToRun();
    if (!exists(function) || !exists(ir.entry(function, 0))) {
      say(exists(function) ? "This function has no body to run."
                           : "There is no function to run at this step.");
      return;
    }
    const std::string entry = entryNameOf(ir, function);
    if (analysis::whatIfOn(ir, whatIf_.op) != whatIf_ || (wanted_ && wanted_->entry != entry))
      whatIf_ = {};
    const PlayRequest request{ir.step(), entry, arguments_[entry], whatIf_};
    if (std::exchange(wanted_, request) == request)
      return;
    const Snapshot input(workspace_.trace(), 0);
    const bool withInput = showsInput_ && whatIf_ == WhatIf() &&
                           std::ranges::any_of(input.functions(), [&](OpId each) {
                             return entryNameOf(input, each) == entry;
                           });
    if (!mayRun() && !(wasAsked_ && player_.has(request, withInput))) {
      showSaved(request);
      return;
    }
    wasAsked_ = true;
    if (!view_->lanes().main)
      say("Running the program…");
    wanted_ = request;
    setNote("running…");
    player_.play(
        request, withInput, project_.checker.request(),
        [this](const Lanes &lanes) { present(lanes); },
        [this](const QString &message) {
          // Arguments that fitted the function before it was edited must not block it for good.
          arguments_.clear();
          whatIf_ = {};
          say(upperFirst(message), true);
        });
  }

  void showSaved(const PlayRequest &request) {
    const Playbacks &saved = workspace_.document()->playbacks;
    const std::vector<Lanes> pictures = picturesAt(saved, request.step);
    if (!pictures.empty()) {
      const auto own = std::ranges::find_if(pictures | std::views::reverse, [&](const Lanes &each) {
        return each.main->request.entry == request.entry;
      });
      Lanes lanes = own == pictures.rend() ? pictures.back() : *own;
      const PlayRequest &shown = (lanes.whatIf ? lanes.whatIf : lanes.main)->request;
      arguments_[shown.entry] = shown.arguments;
      whatIf_ = shown.whatIf;
      if (!showsInput_ || lanes.whatIf)
        lanes.input = nullptr;
      present(lanes);
      return;
    }
    std::set<StepIndex> steps;
    for (const auto &run : saved)
      steps.insert(run->request.step);
    std::vector<Sentence::Piece> names;
    std::ranges::transform(steps, std::back_inserter(names), &explain::Namer::step);
    say(QString(client::hasWorker()
                    ? "Run this step’s program op by op, and see its buffers with their values."
                    : "Running a program needs the package irscope-recorder.") +
            (steps.empty()
                 ? ""
                 : " The session has pictures at " + qt(explain::listed(names).text()) + "."),
        client::hasWorker());
  }

  void say(const QString &text, bool offersToRun = false) {
    player_.cancel();
    wanted_.reset();
    view_->setLanes({});
    message_->setText(text);
    start_->setVisible(offersToRun);
    updateControls();
  }

  /// The program's clock stays at the same op, as far as the new run has it.
  void present(const Lanes &lanes) {
    const Lanes former = view_->lanes();
    MomentIndex moment = 0;
    if (former.main && view_->moment() > 0 &&
        former.main->request.entry == lanes.main->request.entry)
      moment = view_->isAtEnd() ? kNever
                                : analysis::alignedMoments(workspace_.trace(), *former.main,
                                                           *lanes.main)[view_->moment()];
    view_->setLanes(lanes, moment);
    if (lanes.whatIf && lanes.whatIf != former.whatIf && lanes.main == former.main)
      view_->goTo(view_->canvas().composer()->firstTrouble().value_or(kNever));
    if (exists(goal_)) {
      const std::vector<ExecutedOp> &moments = lanes.main->moments;
      view_->goTo(std::ranges::find(moments, std::exchange(goal_, OpId::None), &ExecutedOp::op) -
                  moments.begin());
    }
    updateControls();
  }

  void updateControls() {
    const auto &run = view_->lanes().main;
    waiting_->setVisible(!run);
    setNote(run ? '@' + qt(run->request.entry) + "  " + argumentsText(workspace_.trace(), *run)
                : "");
  }

  void listFunctions(QMenu &menu) {
    const Snapshot ir = workspace_.ir();
    for (const OpId function : ir.functions())
      if (exists(ir.entry(function, 0)) && std::cmp_less(menu.actions().size(), kMostMenuEntries))
        menu.addAction(plainLabel("Run @" + qt(entryNameOf(ir, function))), this, [this, function] {
          workspace_.select(function);
          ask();
        });
  }

  void listWhatIfs(QMenu &menu) {
    const auto &run = view_->lanes().main;
    if (!run)
      return;
    const Snapshot ir(workspace_.trace(), run->request.step);
    const std::vector<WhatIf> all = analysis::whatIfsOf(ir.trace(), *run);
    for (const WhatIf &each : all | std::views::take(kMostMenuEntries)) {
      QAction *action =
          menu.addAction(plainLabel(qt(explain::questionOf(ir, each).text())), this, [this, each] {
            whatIf_ = whatIf_ == each ? WhatIf() : each;
            ask();
          });
      action->setCheckable(true);
      action->setChecked(each == whatIf_);
    }
    if (all.empty())
      menu.addAction("This run has no copy to leave out, and no allocation in a loop to hoist")
          ->setEnabled(false);
  }

  void editArguments() {
    if (const auto &run = view_->lanes().main)
      askForArguments(workspace_, *run, project_.checker.request(), this,
                      [this, entry = run->request.entry](std::vector<std::string> texts) {
                        arguments_[entry] = std::move(texts);
                        ask();
                      });
  }

  Project &project_;
  QWidget *waiting_ = new QWidget;
  QLabel *message_ = wrappedLabel("", true);
  QPushButton *start_ = new QPushButton("Run the program");
  PictureView *view_ = new PictureView(workspace_);
  QMenu *menu_ = addMenu("Run ▾", "The function, its arguments, and what-ifs");
  bool showsInput_ = true;
  /// The op at whose first moment the next picture opens.
  OpId goal_{};
  Player player_{workspace_};
  /// By the function's name. They outlast an edit of the source.
  std::map<std::string, std::vector<std::string>> arguments_;
  WhatIf whatIf_;
  /// What is shown or being run.
  std::optional<PlayRequest> wanted_;
  bool wasAsked_ = false;
};

} // namespace

Panel *makePicturePanel(Project &project) { return new PicturePanel(project); }

} // namespace irscope::views
