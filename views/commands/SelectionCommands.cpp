#include "analysis/provenance/Lineage.h"
#include "trace/Lines.h"
#include "views/commands/Handlers.h"
#include "views/ir/IrPanel.h"
#include "views/stepping/WhyNotPanel.h"
#include "views/window/PanelLayout.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace irscope::views {
namespace {

/// Also at a step that does not have it.
OpId chosenOp(const Workspace &workspace) {
  return exists(workspace.selectedOp()) ? workspace.selectedOp()
                                        : workspace.opOf(workspace.selection());
}

void bindNavigation(Commands &commands, Workspace &workspace, PanelLayout &panels) {
  commands.bind("selection.why", [&] {
    const OpId op = chosenOp(workspace);
    const auto &ledger = workspace.analyses().ledger;
    const auto entry = std::ranges::find(ledger, op, &analysis::Entry::op);
    workspace.jumpTo(entry != ledger.end() ? entry->reason.step : workspace.trace().bornAt(op));
    panels.show("history");
  });
  commands.bind("selection.why-not", [&] {
    panels.show("why-not");
    static_cast<WhyNotPanel *>(panels.window().findChild<QWidget *>("why-not"))
        ->askAboutSelection();
  });
  commands.bind("selection.made-at", [&] {
    const Trace &trace = workspace.trace();
    workspace.jumpTo(exists(workspace.selectedValue())
                         ? analysis::bornAt(trace, workspace.selectedValue())
                         : trace.bornAt(chosenOp(workspace)));
  });
  commands.bind("selection.made-from", [&] {
    const OpId made = chosenOp(workspace);
    const OpId former = analysis::predecessor(workspace.trace(), made);
    if (!exists(former)) {
      emit workspace.messageRequested("This op was not made from another.");
      return;
    }
    workspace.jumpTo(workspace.trace().bornAt(made) - 1);
    workspace.select(former);
  });
  commands.bind("selection.definition", [&] {
    panels.show("ir");
    workspace.reveal(chosenOp(workspace));
  });
  commands.bind("selection.uses", [&] {
    panels.show("history");
    emit workspace.usesRequested();
  });
  commands.bind("selection.buffer", [&] { panels.show("buffer"); });
  commands.bind("selection.source-line", [&] { panels.show("source"); });
}

void bindBreakpoints(Commands &commands, Workspace &workspace, PanelLayout &panels) {
  commands.bind("break.on-line", [&] {
    if (const uint32_t line = workspace.trace().op(chosenOp(workspace)).line)
      workspace.toggle({BreakOn::Line, "", line});
  });
  commands.bind("break.on-name", [&] {
    workspace.toggle({BreakOn::OpName, std::string(workspace.trace().opName(chosenOp(workspace)))});
  });
  commands.bind("break.on-change", [&] {
    const ValueId value = workspace.selectedValue();
    workspace.toggle(exists(value) ? Breakpoint{BreakOn::ValueChange, "", raw(value)}
                                   : Breakpoint{BreakOn::OpChange, "", raw(chosenOp(workspace))});
    panels.show("breakpoints");
  });
  const auto first = std::make_shared<ValueId>();
  QObject::connect(&workspace, &Workspace::changed, &commands, [first](int changes) {
    if (changes & Workspace::Opened)
      *first = ValueId::None;
  });
  commands.bind("break.on-alias", [&, first] {
    const ValueId value = exists(workspace.selectedValue())
                              ? workspace.selectedValue()
                              : workspace.trace().result(chosenOp(workspace), 0);
    if (!workspace.ir().isShaped(value)) {
      emit workspace.messageRequested("Select a tensor or a memref first.");
    } else if (!exists(*first) || *first == value) {
      *first = value;
      emit workspace.messageRequested(
          QString("Now select the value that %1 may come to alias, and press A again.")
              .arg(qt(workspace.trace().valueName(value))));
    } else {
      workspace.toggle({BreakOn::Alias, "", raw(std::exchange(*first, ValueId::None)), raw(value)});
      panels.show("breakpoints");
    }
  });
}

} // namespace

void bindSelectionCommands(Commands &commands, Workspace &workspace, PanelLayout &panels) {
  bindNavigation(commands, workspace, panels);
  bindBreakpoints(commands, workspace, panels);
  commands.bind("selection.copy", [&] {
    const auto *focused = dynamic_cast<IrView *>(panels.window().focusWidget());
    const QString text = (focused ? *focused : panels.ir().view()).selectedText();
    if (const OpId op = chosenOp(workspace); !text.isEmpty() || exists(op))
      QApplication::clipboard()->setText(text.isEmpty() ? qt(oneLine(workspace.ir(), op)) : text);
  });
  QObject::connect(&workspace, &Workspace::contextMenuRequested, &commands,
                   [&](QPoint position) { commands.menuOf("selection.why")->popup(position); });
}

} // namespace irscope::views
