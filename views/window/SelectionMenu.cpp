#include "query/Lineage.h"
#include "trace/Lines.h"
#include "views/ir/IrPanel.h"
#include "views/window/MainWindow.h"
#include "views/window/SearchBox.h"

#include <QApplication>
#include <QClipboard>
#include <QMenuBar>

namespace irscope::views {

void MainWindow::addSelectionMenu() {
  QMenu *menu = selectionMenu_ = menuBar()->addMenu("S&election");
  const auto op = [this] {
    return exists(workspace_.selectedOp()) ? workspace_.selectedOp()
                                           : workspace_.opOf(workspace_.selection());
  };
  const auto value = [this, op] {
    return exists(workspace_.selectedValue()) ? workspace_.selectedValue()
                                              : workspace_.trace().result(op(), 0);
  };
  addCommand(menu, "Why is this here?", "W", Needs::Selection, [this, op] {
    const auto &ledger = workspace_.insights().ledger;
    const auto entry = std::ranges::find(ledger, op(), &query::Entry::op);
    workspace_.jumpTo(entry != ledger.end() ? entry->reason.step : workspace_.trace().bornAt(op()));
    showPanel("history");
  });
  addCommand(menu, "Go to the step that made this", "M", Needs::Selection, [this, op] {
    const Trace &trace = workspace_.trace();
    workspace_.jumpTo(exists(workspace_.selectedValue())
                          ? query::bornAt(trace, workspace_.selectedValue())
                          : trace.bornAt(op()));
  });
  addCommand(menu, "Go to what this was made from", "B", Needs::Selection, [this, op] {
    const OpId made = op();
    const OpId former = query::predecessor(workspace_.trace(), made);
    if (!exists(former)) {
      say("This op was not made from another.");
      return;
    }
    workspace_.jumpTo(workspace_.trace().bornAt(made) - 1);
    workspace_.select(former);
  });
  addCommand(menu, "Go to the definition", "D; F12", Needs::Selection, [this, op] {
    showPanel("ir");
    workspace_.reveal(op());
  });
  addCommand(menu, "List the uses", "U; Shift+F12", Needs::Selection, [this] {
    showPanel("history");
    emit workspace_.usesRequested();
  });
  addCommand(menu, "Show the source line", "L", Needs::Selection, [this] { showPanel("source"); });
  menu->addSeparator();
  addCommand(menu, "Break on this source line", "F9", Needs::Selection, [this, op] {
    if (const uint32_t line = workspace_.trace().op(op()).line)
      workspace_.toggle({BreakOn::Line, "", line});
  });
  addCommand(menu, "Break on ops of this name", "Shift+F9", Needs::Selection, [this, op] {
    workspace_.toggle({BreakOn::OpName, std::string(workspace_.trace().opName(op()))});
  });
  addCommand(menu, "Watch for changes", "Ctrl+F9", Needs::Selection, [this, op] {
    const ValueId chosen = workspace_.selectedValue();
    workspace_.toggle(exists(chosen) ? Breakpoint{BreakOn::ValueChange, "", raw(chosen)}
                                     : Breakpoint{BreakOn::OpChange, "", raw(op())});
    showPanel("breakpoints");
  });
  const auto first = std::make_shared<ValueId>();
  connect(&workspace_, &Workspace::changed, this,
          [first](int changes) { *first = changes & Workspace::Opened ? ValueId::None : *first; });
  addCommand(menu, "Watch for two values to alias", "A", Needs::Selection, [this, value, first] {
    if (!workspace_.ir().isShaped(value())) {
      say("Select a tensor or a memref first.");
    } else if (!exists(*first) || *first == value()) {
      *first = value();
      say(QString("Now select the value that %1 may come to alias, and press A again.")
              .arg(qt(workspace_.trace().valueName(*first))));
    } else {
      workspace_.toggle(
          {BreakOn::Alias, "", raw(std::exchange(*first, ValueId::None)), raw(value())});
      showPanel("breakpoints");
    }
  });
  menu->addSeparator();
  addCommand(menu, "Copy", "Ctrl+C", Needs::Steps, [this, op] {
    const auto *focused = dynamic_cast<IrView *>(focusWidget());
    const QString text = (focused ? *focused : ir_->view()).selectedText();
    if (!text.isEmpty() || exists(op()))
      QApplication::clipboard()->setText(text.isEmpty() ? qt(oneLine(workspace_.ir(), op()))
                                                        : text);
  });
  addCommand(menu, "Find…", "Ctrl+F", Needs::Steps, [this] {
    search_->setFocus();
    search_->selectAll();
  });
}

} // namespace irscope::views
