#include "analysis/stepping/Breakpoints.h"
#include "support/Text.h"
#include "views/dialogs/Dialogs.h"

#include <QComboBox>
#include <QPushButton>

namespace irscope::views {
namespace {

/// A model has more tensors than a list can offer.
constexpr size_t kMostValuesOffered = 2000;

/// It starts from the selection, and offers watchpoints on that.
class BreakpointDialog : public FormDialog {
public:
  BreakpointDialog(Workspace &workspace, QWidget *parent)
      : FormDialog("Add a breakpoint", "Add", parent), document_(workspace.document()),
        ir_(workspace.ir()), op_(workspace.selectedOp()), value_(workspace.valueInFocus()) {
    const Trace &trace = ir_.trace();
    for (const char *label : {"An op name", "A pattern", "A pass", "A source line", "A cause"})
      kind_->addItem(label, kind_->count());
    const auto addWatch = [this](const std::string &label, BreakOn on) {
      kind_->addItem(qt(label), static_cast<int>(on));
    };
    if (exists(workspace.selectedValue()))
      addWatch(concat("A change of ", trace.valueName(value_)), BreakOn::ValueChange);
    else if (exists(op_))
      addWatch(concat("A change of this ", trace.opName(op_)), BreakOn::OpChange);
    if (exists(value_) && ir_.isShaped(value_))
      addWatch(concat(trace.valueName(value_), " starting to alias"), BreakOn::Alias);
    kind_->setAccessibleName("Break on");
    which_->setAccessibleName("Which");
    which_->setEditable(true);
    form->addRow("Break on", kind_);
    form->addRow("Which", which_);
    connect(kind_, &QComboBox::currentIndexChanged, this, &BreakpointDialog::list);
    connect(which_, &QComboBox::editTextChanged, this, &BreakpointDialog::validate);
    connect(this, &QDialog::accepted, &workspace, [this, &workspace] {
      const std::optional<Breakpoint> added = breakpoint();
      if (added && (!added->isWatchpoint() || workspace.document() == document_) &&
          !std::ranges::count(workspace.annotations().breakpoints, *added))
        workspace.toggle(*added);
      emit workspace.panelRequested("steps");
    });
    list();
    which_->setFocus();
  }

private:
  [[nodiscard]] BreakOn on() const { return static_cast<BreakOn>(kind_->currentData().toInt()); }

  void list() {
    const Trace &trace = ir_.trace();
    which_->clear();
    which_->setEnabled(on() != BreakOn::OpChange && on() != BreakOn::ValueChange);
    if (on() == BreakOn::Alias)
      ir_.walk(ir_.function(op_), [&](OpId op) {
        for (const ValueId value : ir_.definedBy(op))
          if (value != value_ && ir_.isShaped(value) &&
              std::cmp_less(which_->count(), kMostValuesOffered))
            which_->addItem(qt(trace.valueName(value)), raw(value));
        return true;
      });
    else if (which_->isEnabled())
      for (const std::string_view name :
           analysis::namesToBreakOn(trace, document_->analyses->ledger, on()))
        which_->addItem(qt(name));
    which_->setEditText(!exists(op_)              ? ""
                        : on() == BreakOn::OpName ? qt(trace.opName(op_))
                        : on() == BreakOn::Line   ? QString::number(trace.op(op_).line)
                                                  : "");
    which_->lineEdit()->selectAll();
    validate();
  }

  void validate() { buttons->button(QDialogButtonBox::Ok)->setEnabled(breakpoint().has_value()); }

  [[nodiscard]] std::optional<Breakpoint> breakpoint() const {
    const QString text = which_->currentText().trimmed();
    if (on() == BreakOn::OpChange || on() == BreakOn::ValueChange)
      return Breakpoint{on(), "", on() == BreakOn::OpChange ? raw(op_) : raw(value_)};
    if (const uint32_t other = which_->itemData(which_->findText(text)).toUInt();
        on() == BreakOn::Alias)
      return other ? std::optional(Breakpoint{on(), "", raw(value_), other}) : std::nullopt;
    if (on() == BreakOn::Line)
      return text.toUInt() ? std::optional(Breakpoint{on(), "", text.toUInt()}) : std::nullopt;
    return text.isEmpty() ? std::nullopt : std::optional(Breakpoint{on(), text.toStdString()});
  }

  std::shared_ptr<const Document> document_;
  Snapshot ir_;
  OpId op_;
  ValueId value_;
  QComboBox *kind_ = new QComboBox;
  QComboBox *which_ = new QComboBox;
};

} // namespace

void askForBreakpoint(Workspace &workspace, QWidget *parent) {
  (new BreakpointDialog(workspace, parent))->open();
}

} // namespace irscope::views
