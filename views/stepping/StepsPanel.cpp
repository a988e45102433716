#include "trace/Changes.h"
#include "views/dialogs/Dialogs.h"
#include "views/stepping/StepList.h"
#include "views/stepping/Stepping.h"
#include "views/widgets/ItemList.h"

#include <QComboBox>
#include <QLineEdit>

namespace irscope::views {
namespace {

constexpr int kLookAround = 3;

class StepsPanel : public Panel {
public:
  explicit StepsPanel(Workspace &workspace)
      : Panel(workspace, "steps", "Steps",
              Workspace::Grew | Workspace::Stepped | Workspace::Annotated | Workspace::Analyzed |
                  Workspace::Evaluated),
        list_(new ItemList(workspace, "Steps", "", 1)) {
    coverDuringQuestions();
    addFilter();
    add(list_)->setUniformRowHeights(true);
    list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    list_->onActivated = [this](const QModelIndex &index) {
      activate(steps_.rows().at(index.row()));
    };
    list_->onMenu = [this](const QModelIndex &index, QPoint position) {
      showMenu(steps_.rows().at(index.row()), position);
    };
  }

protected:
  void refresh(int changes) override {
    if (changes & Workspace::Opened) {
      steps_.reset();
      listFunctions();
      applyFilter();
    } else if (changes != Workspace::Stepped || steps_.isStale()) {
      list();
    }
    if (changes & Workspace::Stepped)
      showCurrent();
  }

private:
  using Row = StepList::Row;

  void list() {
    steps_.rebuild();
    list_->setItems(steps_.rows().size(),
                    [this](size_t row) { return steps_.itemOf(steps_.rows()[row]); });
    if (const std::optional<size_t> row = steps_.currentRow()) {
      list_->setAutoScroll(false);
      list_->selectionModel()->setCurrentIndex(list_->model()->index(static_cast<int>(*row), 0),
                                               QItemSelectionModel::ClearAndSelect);
      list_->setAutoScroll(true);
    }
    setNote(steps_.filter.isEmpty() ? "" : QString("%1 match").arg(steps_.stepsThatPass()));
    list_->setPlaceholder(steps_.filter.isEmpty() ? "Each rewrite appears here as it is recorded."
                                                  : "No step passes the filter.");
  }

  void activate(Row row) {
    switch (row.kind) {
    case Row::Breakpoint:
      workspace_.editAnnotations("the breakpoint", [&](Annotations &all) {
        all.breakpoints.at(row.index).enabled ^= true;
      });
      break;
    case Row::Pass:
    case Row::CleanUps:
      steps_.toggle(row);
      list();
      break;
    case Row::IdlePass:
      workspace_.jumpTo(steps_.idlePass(row).step);
      emit workspace_.messageRequested(qt(steps_.idlePass(row).explanation.text()));
      break;
    case Row::Override:
      workspace_.jumpTo(row.first);
      emit workspace_.messageRequested(qt(steps_.itemOf(row).tip.text()));
      break;
    case Row::Refusal:
      workspace_.goToRefusal(row.index);
      break;
    case Row::Note:
      emit workspace_.tourStopRequested(static_cast<int>(row.index));
      break;
    case Row::Result:
      workspace_.goToResult();
      break;
    default:
      workspace_.jumpTo(row.first);
    }
  }

  void showMenu(Row row, QPoint position) {
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // After such a change, `row` may stand for another note or breakpoint.
    connect(&workspace_, &Workspace::changed, menu, [menu](int changes) {
      if (changes & (Workspace::Annotated | Workspace::Opened))
        menu->close();
    });
    const auto addEdit = [&](const QString &label, const std::function<void(Annotations &)> &edit) {
      return menu->addAction(label, this, [this, edit, row] {
        workspace_.editAnnotations(row.kind == Row::Note ? "the note" : "the breakpoint", edit);
      });
    };
    const uint32_t at = row.index;
    if (row.kind == Row::Note) {
      menu->addAction("Edit", this, [this, at] { emit workspace_.noteEditorRequested(at); });
      addEdit("Earlier in the tour", [at](Annotations &all) {
        std::swap(all.notes.at(at), all.notes.at(at - 1));
      })->setEnabled(at > 0);
      addEdit("Later in the tour", [at](Annotations &all) {
        std::swap(all.notes.at(at), all.notes.at(at + 1));
      })->setEnabled(at + 1 < workspace_.annotations().notes.size());
      addEdit("Remove", [at](Annotations &all) { all.notes.erase(all.notes.begin() + at); });
    } else if (row.kind == Row::Override) {
      menu->addAction("Take this override back", this,
                      [this, at] { emit workspace_.overrideRemovalRequested(at); });
    } else if (row.kind == Row::Breakpoint) {
      menu->addAction("Turn on or off", this, [this, row] { activate(row); });
      addEdit("Remove",
              [at](Annotations &all) { all.breakpoints.erase(all.breakpoints.begin() + at); });
      addEdit("Remove all breakpoints", [](Annotations &all) { all.breakpoints.clear(); });
    } else {
      if (row.kind == Row::Step)
        workspace_.jumpTo(row.first);
      menu->addAction("Write a note", this,
                      [this] { emit workspace_.noteEditorRequested(std::nullopt); });
      menu->addAction("Add a breakpoint…", this, [this] { askForBreakpoint(workspace_, this); });
    }
    menu->popup(position);
  }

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
    for (uint32_t kind = 0; kind <= raw(StepKind::Attempt); ++kind)
      kind_->addItem(qt(nameOf(StepKind{kind})));
    for (QComboBox *choice : {function_, kind_}) {
      choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
      connect(choice, &QComboBox::activated, this, &StepsPanel::applyFilter);
    }
    connect(text_, &QLineEdit::textChanged, this, &StepsPanel::applyFilter);
    box->hide();
    QToolButton *toggle = addControl("Filter ▾", "Filter the steps");
    toggle->setCheckable(true);
    addKey(this, "Ctrl+L", "Filter the steps", [toggle] { toggle->toggle(); });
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
    steps_.filter = isOn ? StepFilter{function_->currentData().toString(),
                                      stepKindNamed(kind_->currentText().toStdString()),
                                      text_->text().trimmed()}
                         : StepFilter();
    list();
    showCurrent();
  }

  void showCurrent() {
    const std::optional<size_t> row = steps_.currentRow();
    list_->highlightRow(row);
    // What comes next, and what came before, stay in view.
    for (const int offset : {kLookAround, -kLookAround})
      if (const QModelIndex near =
              list_->model()->index(row ? static_cast<int>(*row) + offset : -1, 0);
          near.isValid())
        list_->scrollTo(near);
  }

  StepList steps_{workspace_};
  ItemList *list_;
  QLineEdit *text_ = new QLineEdit;
  QComboBox *function_ = new QComboBox;
  QComboBox *kind_ = new QComboBox;
};

} // namespace

Panel *makeStepsPanel(Workspace &workspace) { return new StepsPanel(workspace); }

} // namespace irscope::views
