#pragma once

#include "support/Support.h"
#include "views/graphs/GraphCanvas.h"
#include "views/widgets/ItemList.h"
#include "views/widgets/Labels.h"
#include "views/window/MainWindow.h"

#include <QPushButton>

namespace irscope::test {

QPushButton *buttonOf(const QWidget *parent, const QString &text);

/// Works the real window as a person would, with every model under QAbstractItemModelTester.
/// IRSCOPE_LOOK, such as "dark 1366x768", sets theme and size; IRSCOPE_SHOTS names a folder for
/// the pictures that `look` takes.
class Driver {
public:
  Driver();
  explicit Driver(const QString &path) : Driver() { open(path); }

  void open(const QString &path);
  void settle() { window.waitUntilSettled(); }
  /// Sent to the widget that has the focus, such as "Ctrl+B".
  void press(const QString &keys);
  void type(const QString &text);
  void click(QWidget *widget, std::optional<QPoint> point = std::nullopt);
  void clickRow(views::ItemView *list, int row);
  /// Enters a path in the file dialog that is open.
  void enterFile(const QString &path);
  /// The same, and waits for what comes of it.
  void chooseFile(const QString &path);
  void clickInDialog(const QString &button);
  /// Takes an entry of the Export dialog, which then asks for a file.
  void chooseExport(const QString &entry);
  /// Presses a button of the window by its label.
  void push(const QString &button) { click(buttonOf(&window, button)); }
  void look(const QString &name);

  /// By its object name or its accessible name.
  template <class Widget> [[nodiscard]] Widget *find(const QString &name) const {
    for (QWidget *each : window.findChildren<QWidget *>())
      if (auto *widget = dynamic_cast<Widget *>(each);
          widget && (each->objectName() == name || each->accessibleName() == name))
        return widget;
    qFatal("there is no widget %s", qPrintable(name));
  }
  [[nodiscard]] QStringList rowsOf(const QString &list) const;
  [[nodiscard]] QString headline() const;
  [[nodiscard]] QString notices() const;
  [[nodiscard]] QString selectedOpName() const {
    return qt(trace().opName(workspace.selectedOp()));
  }
  [[nodiscard]] const Trace &trace() const { return workspace.trace(); }

  views::MainWindow window{false};
  views::Workspace &workspace = window.project().workspace;

private:
  QWidget *focused();
};

inline constexpr auto kIr = "IR before and after the step";

QString labelOf(const Driver &driver, const char *name);

std::optional<size_t> nodeWhere(const views::GraphCanvas &canvas,
                                const std::function<bool(const graph::Node &)> &matches);

void forkWith(Driver &driver, const char *pipeline);

} // namespace irscope::test
