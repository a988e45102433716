#include "analysis/provenance/Lineage.h"
#include "views/commands/Handlers.h"
#include "views/window/PanelLayout.h"

#include <QMenu>

namespace irscope::views {
namespace {

void bindNavigation(Commands &commands, Workspace &workspace, PanelLayout &panels) {
  commands.bind("selection.why", [&] {
    const OpId op = workspace.chosenOp();
    const auto &ledger = workspace.analyses().ledger;
    const auto entry = std::ranges::find(ledger, op, &analysis::Entry::op);
    workspace.jumpTo(entry != ledger.end() ? entry->reason.step : workspace.trace().bornAt(op));
    panels.show("history");
  });
  commands.bind("selection.why-not", [&] {
    panels.show("why-not");
    emit workspace.whyNotRequested();
  });
  commands.bind("selection.made-at", [&] {
    const Trace &trace = workspace.trace();
    workspace.jumpTo(exists(workspace.selectedValue())
                         ? analysis::bornAt(trace, workspace.selectedValue())
                         : trace.bornAt(workspace.chosenOp()));
  });
  commands.bind("selection.made-from", [&] {
    const OpId made = workspace.chosenOp();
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
    workspace.reveal(workspace.chosenOp());
  });
  commands.bind("selection.uses", [&] {
    panels.show("history");
    emit workspace.usesRequested();
  });
  commands.bind("selection.buffer", [&] { panels.show("buffer"); });
  commands.bind("selection.source-line", [&] { panels.show("source"); });
}

} // namespace

void bindSelectionCommands(Commands &commands, Workspace &workspace, PanelLayout &panels) {
  bindNavigation(commands, workspace, panels);
  commands.bind("break.on-line", [&] {
    if (const uint32_t line = workspace.trace().op(workspace.chosenOp()).line)
      workspace.toggle({BreakOn::Line, "", line});
  });
  QObject::connect(&workspace, &Workspace::contextMenuRequested, &commands, [&](QPoint position) {
    auto *menu = new QMenu(&panels.window());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(commands.menuOf("selection.why")->actions());
    menu->addActions({commands.action("break.add"), commands.action("edit.copy"),
                      commands.action("note.write")});
    menu->addAction("Show the C++ that made this", &workspace, &Workspace::cppRequested);
    menu->popup(position);
  });
}

} // namespace irscope::views
