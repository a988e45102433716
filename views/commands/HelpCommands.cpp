#include "views/commands/Handlers.h"
#include "views/dialogs/Dialogs.h"
#include "views/look/Terms.h"

#include <QMenu>
#include <QMessageBox>
#include <QShortcut>

namespace irscope::views {

void bindHelpCommands(Commands &commands, QWidget &window) {
  commands.bind("help.keys", [&window] {
    constexpr int kKeysWidth = 26;
    QString text;
    for (const QMenu *menu : window.findChildren<QMenu *>()) {
      QString rows;
      for (const QAction *action : menu->actions())
        if (action->parent() == menu && !action->shortcuts().isEmpty())
          rows += "  " + QKeySequence::listToString(action->shortcuts()).leftJustified(kKeysWidth) +
                  action->text() + '\n';
      if (!rows.isEmpty())
        text += menu->title().remove('&') + '\n' + rows + '\n';
    }
    text += "Other keys\n";
    for (const QShortcut *key : window.findChildren<QShortcut *>())
      if (!key->whatsThis().isEmpty())
        text += "  " + QKeySequence::listToString(key->keys()).leftJustified(kKeysWidth) +
                key->whatsThis() + '\n';
    showText("Keys", text.trimmed(), &window);
  });
  commands.bind("help.glossary", [&window] { showGlossary(&window); });
  commands.bind("help.about", [&window] {
    auto *box = new QMessageBox(QMessageBox::NoIcon, "About irscope",
                                "irscope " IRSCOPE_VERSION
                                "\nA visualizer and stepping debugger for MLIR.\n"
                                "Apache-2.0 with LLVM exceptions.",
                                QMessageBox::Ok, &window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
  });
}

} // namespace irscope::views
