#include "support/Driver.h"

#include "views/look/Appearance.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

namespace irscope::test {

using views::Appearance;

QPushButton *buttonOf(const QWidget *parent, const QString &text) {
  for (QPushButton *button : parent->findChildren<QPushButton *>())
    if (button->text() == text && button->isVisible())
      return button;
  qFatal("there is no button %s", qPrintable(text));
}

Driver::Driver() {
  const QStringList look = qEnvironmentVariable("IRSCOPE_LOOK", "light 1600x1000").split(' ');
  Appearance::instance().set(look[0] == "dark" ? Appearance::Mode::Dark : Appearance::Mode::Light,
                             1);
  window.resize(look[1].section('x', 0, 0).toInt(), look[1].section('x', 1).toInt());
  for (QTreeView *view : window.findChildren<QTreeView *>())
    new QAbstractItemModelTester(view->model(), view);
  window.show();
  focused();
}

void Driver::open(const QString &path) {
  window.open(client::pathOf(path));
  settle();
}

QWidget *Driver::focused() {
  QWidget *top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &window;
  if (QApplication::focusWindow() != top->windowHandle() && !QApplication::activePopupWidget()) {
    top->activateWindow();
    if (!QTest::qWaitFor([top] { return QApplication::focusWindow() == top->windowHandle(); }))
      qFatal("the window does not get the focus");
  }
  return QApplication::activePopupWidget() ? QApplication::activePopupWidget()
         : top->focusWidget()              ? top->focusWidget()
                                           : top;
}

void Driver::press(const QString &keys) {
  QTest::keySequence(focused(), QKeySequence(keys));
  settle();
}

void Driver::type(const QString &text) {
  for (const QChar c : text)
    QTest::keyClicks(focused(), c);
  settle();
}

void Driver::click(QWidget *widget, std::optional<QPoint> point) {
  const QPoint at = point.value_or(widget->rect().center());
  if (!widget->isVisible() || !widget->rect().contains(at))
    qFatal("the place to click in %s cannot be seen",
           qPrintable(widget->objectName() + widget->accessibleName()));
  QTest::mouseClick(widget, Qt::LeftButton, {}, at);
  settle();
}

void Driver::clickRow(views::ItemView *list, int row) {
  const QModelIndex index = list->model()->index(row, 0);
  list->scrollTo(index);
  click(list->viewport(), list->visualRect(index).topLeft() + QPoint(14, 8));
}

void Driver::enterFile(const QString &path) {
  auto *dialog = qobject_cast<QFileDialog *>(QApplication::activeModalWidget());
  if (!dialog)
    qFatal("no file dialog is open");
  dialog->findChild<QLineEdit *>("fileNameEdit")->setText(path);
  static_cast<QDialog *>(dialog)->accept();
}

void Driver::chooseFile(const QString &path) {
  enterFile(path);
  settle();
}

void Driver::clickInDialog(const QString &button) {
  click(buttonOf(QApplication::activeModalWidget(), button));
}

void Driver::chooseExport(const QString &entry) {
  window.commands().trigger("file.export");
  auto *list = QApplication::activeModalWidget()->findChild<QListWidget *>();
  list->setCurrentItem(list->findItems(entry, Qt::MatchExactly).at(0));
  buttonOf(list->window(), "Export…")->click();
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Driver::look(const QString &name) {
  const QString folder = qEnvironmentVariable("IRSCOPE_SHOTS");
  QWidget *top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &window;
  if (!folder.isEmpty())
    top->grab().save(folder + '/' + name + ".png");
}

QStringList Driver::rowsOf(const QString &list) const {
  const QAbstractItemModel &model = *find<views::ItemView>(list)->model();
  QStringList rows;
  for (int row = 0; row < model.rowCount(); ++row)
    rows << model.index(row, 0).data().toString();
  return rows;
}

QString Driver::headline() const {
  return find<QWidget>("headline title")->accessibleName() + '\n' +
         find<QWidget>("headline detail")->accessibleName();
}

QString Driver::notices() const {
  QStringList texts;
  for (const QWidget *notice : window.findChildren<QWidget *>("notice"))
    if (notice->isVisible())
      texts << notice->accessibleName();
  return texts.join('\n');
}

QString labelOf(const Driver &driver, const char *name) {
  auto *label = driver.find<QWidget>(name);
  const auto *elided = dynamic_cast<views::ElidedLabel *>(label);
  return elided ? elided->text() : qobject_cast<QLabel *>(label)->text();
}

std::optional<size_t> nodeWhere(const views::GraphCanvas &canvas,
                                const std::function<bool(const graph::Node &)> &matches) {
  const auto &nodes = canvas.drawing().graph.nodes;
  const auto found = std::ranges::find_if(nodes, matches);
  return found == nodes.end() ? std::nullopt : std::optional<size_t>(found - nodes.begin());
}

void forkWith(Driver &driver, const char *pipeline) {
  driver.window.project().fork({.pipeline = pipeline}, views::Project::From::Run);
  driver.settle();
}

} // namespace irscope::test
