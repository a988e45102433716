#include "trace/Changes.h"
#include "views/stepping/StepModel.h"
#include "views/window/Panels.h"

#include <QComboBox>
#include <QLineEdit>

namespace irscope::views {
namespace {

/// Up to this many steps, all phases start open.
constexpr StepIndex kFewSteps = 80;
constexpr int kLookAround = 3;

class StepsPanel : public Panel {
public:
  explicit StepsPanel(Workspace &workspace)
      : Panel(workspace, "steps", "Steps",
              Workspace::Grew | Workspace::Stepped | Workspace::Annotated | Workspace::Analyzed |
                  Workspace::Evaluated),
        model_(new StepModel(workspace, this)), tree_(new ItemView(workspace, "Steps", 1)) {
    coverDuringQuestions();
    addFilter();
    add(tree_);
    tree_->setModel(model_);
    tree_->setUniformRowHeights(true);
    tree_->setRootIsDecorated(true);
    tree_->setIndentation(12);
    tree_->onActivated = [this](const QModelIndex &index) {
      if (const explain::IdlePass *idle = model_->idlePassAt(index)) {
        workspace_.jumpTo(idle->step);
        emit workspace_.messageRequested(qt(idle->explanation.text()));
      } else if (const std::optional<StepIndex> step = model_->item(index).step) {
        workspace_.jumpTo(*step);
      } else {
        tree_->setExpanded(index, !tree_->isExpanded(index));
      }
    };
  }

protected:
  void refresh(int changes) override {
    if (changes & Workspace::Opened) {
      listFunctions();
      applyFilter();
    } else if (changes & Workspace::Grew) {
      model_->extend();
    }
    if (changes & Workspace::Restyled)
      tree_->doItemsLayout();
    if (changes & (Workspace::Opened | Workspace::Grew))
      describe();
    if (changes & Workspace::Stepped)
      showCurrent();
    if (changes != Workspace::Stepped)
      tree_->viewport()->update();
  }

private:
  void addFilter() {
    auto *box = add(new QWidget, 0);
    auto *grid = new QGridLayout(box);
    grid->setContentsMargins(6, 6, 6, 4);
    grid->addWidget(text_, 0, 0, 1, 2);
    grid->addWidget(function_, 1, 0);
    grid->addWidget(kind_, 1, 1);
    text_->setPlaceholderText("Op or pattern name");
    text_->setAccessibleName("Filter steps by name");
    text_->setClearButtonEnabled(true);
    function_->setAccessibleName("Filter steps by function");
    kind_->setAccessibleName("Filter steps by kind");
    kind_->addItem("All kinds");
    for (uint32_t kind = 0; kind <= raw(StepKind::Lower); ++kind)
      kind_->addItem(qt(nameOf(StepKind{kind})));
    for (QComboBox *choice : {function_, kind_}) {
      choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
      connect(choice, &QComboBox::activated, this, &StepsPanel::applyFilter);
    }
    connect(text_, &QLineEdit::textChanged, this, &StepsPanel::applyFilter);
    box->hide();
    QToolButton *toggle = addControl("Filter ▾", "Filter the steps");
    toggle->setCheckable(true);
    connect(&workspace_, &Workspace::filterRequested, toggle, &QToolButton::toggle);
    connect(toggle, &QToolButton::toggled, this, [this, box](bool shown) {
      box->setVisible(shown);
      text_->setFocus();
      applyFilter();
    });
  }

  void listFunctions() {
    function_->clear();
    function_->addItem("All functions");
    const Snapshot input(workspace_.trace(), 0);
    for (const OpId function : input.functions())
      function_->addItem('@' + qt(input.symbol(function)), qt(input.symbol(function)));
  }

  void applyFilter() {
    const bool isOn = !text_->parentWidget()->isHidden();
    filter_ = isOn ? StepFilter{function_->currentData().toString(),
                                stepKindNamed(kind_->currentText().toStdString()),
                                text_->text().trimmed()}
                   : StepFilter();
    model_->reset(filter_);
    opened_ = 0;
    describe();
    showCurrent();
  }

  void describe() {
    const bool isDone = workspace_.document()->isComplete;
    setNote(filter_.isEmpty() ? "" : QString("%1 match").arg(model_->shownSteps()));
    tree_->setPlaceholder(!filter_.isEmpty() ? "No step passes the filter."
                          : isDone && !workspace_.recording().succeeded()
                              ? "The run ended before its first step was finished."
                          : isDone ? "The pipeline changed nothing, so there are no steps."
                                   : "Each rewrite appears here as it is recorded.");
    if (model_->shownSteps() <= kFewSteps && (isDone || !filter_.isEmpty()))
      for (; opened_ < model_->rowCount({}); ++opened_)
        tree_->expand(model_->index(opened_, 0, {}));
  }

  void showCurrent() {
    QModelIndex index = model_->indexOf(workspace_.step());
    // Opening a run moves every row below it, so a clean-up is shown by its run's row.
    if (index.parent().parent().isValid() && !tree_->isExpanded(index.parent()))
      index = index.parent();
    tree_->highlight(index);
    // What comes next, and what came before, stay in view.
    for (const int offset : {kLookAround, -kLookAround})
      if (const QModelIndex near = index.siblingAtRow(index.row() + offset); near.isValid())
        tree_->scrollTo(near);
  }

  StepModel *model_;
  ItemView *tree_;
  QLineEdit *text_ = new QLineEdit;
  QComboBox *function_ = new QComboBox;
  QComboBox *kind_ = new QComboBox;
  StepFilter filter_;
  int opened_ = 0;
};

} // namespace

Panel *makeStepsPanel(Workspace &workspace) { return new StepsPanel(workspace); }

} // namespace irscope::views
