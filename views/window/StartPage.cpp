#include "views/window/StartPage.h"

#include "lessons/LessonFiles.h"
#include "views/lesson/Progress.h"
#include "views/look/Markup.h"
#include "views/widgets/Labels.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDir>
#include <QPushButton>
#include <QScrollArea>

namespace irscope::views {
namespace {

QLabel *heading(const QString &text, double pixels) {
  QLabel *label = wrappedLabel(text);
  label->setStyleSheet(QString("font-size: %1px; font-weight: 600").arg(theme().scaled(pixels)));
  return label;
}

QPushButton *tile(const QString &title, const QString &summary, const std::function<void()> &open) {
  auto *button = new QPushButton;
  button->setObjectName("lesson");
  button->setAccessibleName(title);
  button->setAccessibleDescription(summary);
  button->setCursor(Qt::PointingHandCursor);
  button->setMinimumHeight(theme().scaled(74));
  button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  auto *column = new QVBoxLayout(button);
  column->setContentsMargins(12, 8, 12, 6);
  column->setSpacing(1);
  for (QLabel *label : {heading(title, 13), wrappedLabel(summary, true)}) {
    label->setAttribute(Qt::WA_TransparentForMouseEvents);
    column->addWidget(label);
  }
  column->addStretch();
  QObject::connect(button, &QPushButton::clicked, button, open);
  return button;
}

QString summaryOf(const lessons::LessonFile &file, const ProgressBook &book) {
  const Progress progress = book.of(ProgressBook::keyOf(file.lesson.title, file.origin.input));
  return (progress.isSolved           ? "✓ Solved. "
          : progress.furthestStop > 0 ? "Begun. "
                                      : "") +
         qt(file.lesson.summary);
}

/// The first line of each is a comment with its title, a colon and a summary.
void addExamples(QVBoxLayout &column, const StartActions &actions) {
  column.addWidget(heading("Examples", 16));
  auto *grid = new QGridLayout;
  column.addLayout(grid);
  for (const QFileInfo &entry :
       QFileInfoList{QFileInfo(":/example.mlir")} + QDir(":/examples").entryInfoList()) {
    QFile file(entry.filePath());
    const QByteArray text = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    const QString comment = QString(text).section('\n', 0, 0).mid(3);
    grid->addWidget(tile(comment.section(": ", 0, 0), upperFirst(comment.section(": ", 1)),
                         [open = actions.openExample, name = entry.fileName(), text] {
                           open(name, text.toStdString());
                         }),
                    grid->count() / 2, grid->count() % 2);
  }
  column.addSpacing(12);
}

void addLessons(QVBoxLayout &column, const ProgressBook &progress, const StartActions &actions) {
  column.addWidget(heading("Lessons", 16));
  auto *grid = new QGridLayout;
  column.addLayout(grid);
  try {
    for (const lessons::LessonFile &file : lessons::installedLessons())
      grid->addWidget(tile(QString("%1. ").arg(grid->count() + 1) + qt(file.lesson.title),
                           summaryOf(file, progress),
                           [open = actions.open, path = file.path] { open(path); }),
                      grid->count() / 2, grid->count() % 2);
  } catch (const client::UserError &error) {
    column.addWidget(wrappedLabel(error.what(), true));
  }
  if (grid->count() == 0)
    column.addWidget(wrappedLabel("No lessons are installed.", true));
}

} // namespace

QWidget *makeStartPage(const std::vector<client::Path> &recentFiles, const ProgressBook &progress,
                       const StartActions &actions) {
  auto *left = new QVBoxLayout;
  auto *icon = new QLabel;
  icon->setPixmap(QApplication::windowIcon().pixmap(theme().scaled(64)));
  left->addWidget(icon);
  left->addWidget(heading("irscope", 28));
  left->addWidget(wrappedLabel(
      "Step through MLIR's passes one rewrite at a time, and see why each copy is there."));
  auto *browse = new QPushButton("Open a file…");
  browse->setProperty("primary", true);
  QObject::connect(browse, &QPushButton::clicked, browse, actions.browse);
  left->addSpacing(8);
  left->addWidget(browse, 0, Qt::AlignLeft);
  left->addWidget(
      wrappedLabel("Or drop MLIR, a log of IR dumps or a session onto this window.", true));
  auto *scratch = new QPushButton("Type a program");
  scratch->setToolTip("A scratch buffer, with no file (Ctrl+Shift+N)");
  QObject::connect(scratch, &QPushButton::clicked, scratch, actions.startScratch);
  left->addWidget(scratch, 0, Qt::AlignLeft);
  left->addSpacing(16);
  left->addWidget(heading("Recent", 16));
  for (const client::Path &path : recentFiles) {
    auto *button =
        new QPushButton(plainLabel(QFontMetrics(theme().ui)
                                       .elidedText(client::displayName(path.filename()),
                                                   Qt::ElideMiddle, theme().scaled(230))));
    button->setToolTip(plainTip(client::displayName(path)));
    button->setStyleSheet("text-align: left");
    QObject::connect(button, &QPushButton::clicked, button,
                     [open = actions.open, path] { open(path); });
    left->addWidget(button);
  }
  if (recentFiles.empty())
    left->addWidget(wrappedLabel("The files that you open appear here.", true));
  left->addStretch();

  auto *right = new QVBoxLayout;
  addExamples(*right, actions);
  addLessons(*right, progress, actions);
  right->addStretch();
  auto *content = new QWidget;
  content->setMaximumWidth(theme().scaled(1120));
  auto *row = new QHBoxLayout(content);
  row->setContentsMargins(24, 24, 24, 24);
  row->addLayout(left, 1);
  row->addSpacing(36);
  row->addLayout(right, 3);
  auto *page = new QScrollArea;
  page->setFrameShape(QFrame::NoFrame);
  page->setWidgetResizable(true);
  page->setAlignment(Qt::AlignHCenter);
  page->setWidget(content);
  return page;
}

} // namespace irscope::views
