#include "explain/passes/WhyNot.h"
#include "views/details/Sections.h"

#include "client/WhyNot.h"
#include "explain/passes/IdlePasses.h"
#include "trace/Changes.h"
#include "views/widgets/ItemList.h"

#include <QComboBox>

namespace irscope::views {
namespace {

constexpr auto kWhyNot = "question";
constexpr auto kHowToAsk = "Choose a pass, or press N, to learn why it left this op.";

Item attemptItem(const explain::Attempt &attempt, StepIndex step) {
  using Source = explain::Attempt::Source;
  const bool isUnknown = attempt.source == Source::Unknown;
  return {.badge = attempt.source == Source::Mlir ? "MLIR" : qt(explain::nameOf(attempt.source)),
          .title = Sentence(attempt.pattern),
          .detail = isUnknown ? Sentence() : attempt.reason,
          .linkStep = step,
          .isFaint = isUnknown};
}

/// Asks why a pass left an op. It runs the pass again, so it does that only when told to.
class WhyNotSection : public Section {
public:
  explicit WhyNotSection(Workspace &workspace);

  /// About the selection, and the pass that was chosen or else the likeliest.
  void askAboutSelection();

protected:
  void refresh(int changes) override;

private:
  [[nodiscard]] QString likeliestPass() const;
  void ask(OpId op);
  void showAnswer(const explain::WhyNot &answer);
  void clear(const QString &placeholder);

  QComboBox *passes_;
  ItemList *list_ = nullptr;
  QToolButton *button_;
  OpId asked_{};
  bool isPassChosen_ = false;
  client::Tasks tasks_;
};

WhyNotSection::WhyNotSection(Workspace &workspace)
    : Section(workspace, "why-not", "Why not", Workspace::Grew), passes_(new QComboBox),
      button_(
          addControl("Ask", "Run the pass again, and list what it tries on the selection (N)")) {
  auto *row = new QHBoxLayout(add(new QWidget, 0));
  row->setContentsMargins(6, 4, 6, 2);
  row->addWidget(passes_);
  passes_->setAccessibleName("The pass to ask about");
  passes_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  list_ = add(new ItemList(workspace_, "Attempts", kHowToAsk));
  connect(passes_, &QComboBox::activated, this, [this] {
    isPassChosen_ = true;
    ask(exists(asked_) ? asked_ : workspace_.opOf(workspace_.selection()));
  });
  connect(&workspace, &Workspace::whyNotRequested, this, &WhyNotSection::askAboutSelection);
  connect(button_, &QToolButton::clicked, this,
          [this] { tasks_.isPending(kWhyNot) ? clear(kHowToAsk) : askAboutSelection(); });
}

void WhyNotSection::refresh(int changes) {
  if (changes & Workspace::Opened) {
    clear(kHowToAsk);
    asked_ = OpId::None;
    isPassChosen_ = false;
    passes_->clear();
  }
  if (passes_->count() == 0 && workspace_.isOpen() && workspace_.document()->isComplete)
    for (const std::string &name : explain::passNamesOf(workspace_.recording()))
      passes_->addItem(qt(name));
}

QString WhyNotSection::likeliestPass() const {
  for (const explain::IdlePass &idle : explain::idlePassesOf(workspace_.recording()))
    if (idle.hasCause)
      return qt(idle.name);
  return qt(passName(workspace_.trace(), workspace_.step()));
}

void WhyNotSection::askAboutSelection() {
  refreshNow();
  if (!isPassChosen_ && workspace_.document()->isComplete)
    passes_->setCurrentIndex(std::max(passes_->findText(likeliestPass()), 0));
  ask(workspace_.chosenOp());
}

void WhyNotSection::ask(OpId op) {
  if (!workspace_.document()->isComplete || !exists(op)) {
    clear(exists(op) ? "The recording has to finish first." : kHowToAsk);
    return;
  }
  asked_ = op;
  clear("Running the pass again…");
  button_->setText("Cancel");
  tasks_.onNotTrusted = workspace_.askingForTrust([this, op] { ask(op); });
  tasks_.run(
      kWhyNot,
      [op, pass = passes_->currentText().toStdString(), worker = workspace_.worker,
       document = workspace_.document()](const client::Task &task) {
        return client::whyNot(document->recording, op, pass, worker, task.stop);
      },
      [this](const explain::WhyNot &answer) { showAnswer(answer); },
      [this](const QString &message) { clear("There is no answer: " + message + '.'); });
}

void WhyNotSection::showAnswer(const explain::WhyNot &answer) {
  std::vector<Item> items{{.title = Sentence() << explain::Namer(workspace_.trace())(asked_),
                           .detail = answer.explanation,
                           .target = asked_,
                           .linkStep = answer.step,
                           .isBold = true}};
  for (const explain::Attempt &attempt : answer.attempts) {
    items.push_back(attemptItem(attempt, answer.step));
    // The explanation has just said it.
    if (answer.explanation.text().find(attempt.reason.text()) != std::string::npos)
      items.back().detail = {};
  }
  list_->setItems(std::move(items));
  button_->setText("Ask");
}

void WhyNotSection::clear(const QString &placeholder) {
  tasks_.evict(kWhyNot);
  list_->setItems({});
  list_->setPlaceholder(placeholder);
  button_->setText("Ask");
}

} // namespace

Section *makeWhyNotSection(Workspace &workspace) { return new WhyNotSection(workspace); }

} // namespace irscope::views
