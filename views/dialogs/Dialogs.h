#pragma once

#include "views/state/Project.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

namespace irscope::views {

class PanelLayout;

inline constexpr auto kSessionFilter = "Sessions (*.irscope)";

// All of these return at once; the dialog does its work when it is accepted.

void askForBreakpoint(Workspace &workspace, QWidget *parent);
void askForSettings(PanelLayout &panels, Project &project);
struct Choice {
  QString name;
  QString description;
  std::function<void()> take;
};
void askForChoice(const QString &title, const QString &okLabel, std::vector<Choice> choices,
                  QWidget *parent);
/// Gives the notes a title and maybe an exercise.
void askForLesson(Workspace &workspace, QWidget *parent, std::function<void()> proceed);
void askForStep(Workspace &workspace, QWidget *parent);
/// Edits the project's pipeline and runs it.
void askForPipeline(Project &project, QWidget *parent);
/// Another pipeline for the source, or for the IR of this step.
void askForFork(Project &project, QWidget *parent);
/// Edits the options of the project's checker.
void askForCheckOptions(Project &project, QWidget *parent, std::function<void()> proceed);
void showCommandPalette(const QList<QAction *> &actions, QWidget *parent);
/// Asks before something is lost. `verb` labels the button that goes ahead.
void confirm(QWidget *parent, const QString &warning, const QString &verb,
             std::function<void()> proceed);
void showText(const QString &title, const QString &text, QWidget *parent);
/// The path of a file to open or to write.
void askForFile(QWidget *parent, const QString &title, const QString &filter, const QString &toSave,
                std::function<void(const Path &)> use);

/// A form with OK and Cancel that deletes itself.
class FormDialog : public QDialog {
public:
  FormDialog(const QString &title, const QString &okLabel, QWidget *parent);

  void reject() override;

  /// Says whether closing the dialog would lose what was typed.
  std::function<bool()> hasUnsavedText;
  QFormLayout *form = new QFormLayout;
  QDialogButtonBox *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
};

} // namespace irscope::views
