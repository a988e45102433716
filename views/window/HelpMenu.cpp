#include "views/dialogs/Dialogs.h"
#include "views/window/MainWindow.h"

#include <QMenuBar>
#include <QMessageBox>

namespace irscope::views {

void MainWindow::addHelpMenu() {
  QMenu *menu = menuBar()->addMenu("&Help");
  addCommand(menu, "Keys", "F1", Needs::Nothing, [this] {
    QString text;
    QString heading;
    for (const auto &[action, needs] : commands_) {
      const QString own = static_cast<QMenu *>(action->parent())->title().remove('&');
      if (std::exchange(heading, own) != own)
        text += '\n' + own + '\n';
      text += "  " + QKeySequence::listToString(action->shortcuts()).leftJustified(26) +
              action->text() + '\n';
    }
    showText("Keys", text.trimmed(), this);
  });
  addCommand(menu, "About irscope", "Shift+F1", Needs::Nothing, [this] {
    auto *box = new QMessageBox(QMessageBox::NoIcon, "About irscope",
                                "irscope " IRSCOPE_VERSION
                                "\nA visualizer and stepping debugger for MLIR.\n"
                                "Apache-2.0 with LLVM exceptions.",
                                QMessageBox::Ok, this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
  });
}

} // namespace irscope::views
