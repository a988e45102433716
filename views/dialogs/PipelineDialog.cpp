#include "explain/passes/RemainingPasses.h"
#include "views/dialogs/Dialogs.h"
#include "views/dialogs/PassListEditor.h"
#include "views/dialogs/PipelineEditor.h"
#include "views/look/Theme.h"
#include "views/state/CatalogLoader.h"

#include <QCheckBox>
#include <QComboBox>

namespace irscope::views {
namespace {

/// The pipeline as a list of passes and as text. Each follows the other.
class PipelineDialog : public FormDialog {
public:
  PipelineDialog(const QString &title, const QString &okLabel, const Project &project,
                 QWidget *parent)
      : FormDialog(title, okLabel, parent),
        text_(new PipelineEditor(qt(project.request.origin.pipeline))) {
    const Origin &origin = project.request.origin;
    resize(theme().scaled(940), theme().scaled(540));
    text_->setFixedHeight(theme().scaled(84));
    list_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    form->addRow(list_);
    form->addRow(text_);
    form->addRow(unregistered_);
    unregistered_->setChecked(origin.allowUnregisteredDialects);
    list_->onEdited = [this] {
      const QSignalBlocker quiet(text_);
      text_->setPlainText(qt(PassListEditor::spell(list_->passes())));
    };
    connect(text_, &QPlainTextEdit::textChanged, this, &PipelineDialog::readText);
    if (PassListEditor::spell(project.listedPasses) == origin.pipeline)
      list_->setPasses(project.listedPasses);
    else
      readText();
    catalog_.load([this] { list_->showCatalog(); });
    text_->setFocus();
  }

  void setPipeline(const std::string &pipeline) { text_->setPlainText(qt(pipeline)); }
  [[nodiscard]] const PassListEditor::Passes &passes() const { return list_->passes(); }
  [[nodiscard]] Origin choices() const {
    return {.pipeline = text_->toPlainText().trimmed().toStdString(),
            .allowUnregisteredDialects = unregistered_->isChecked()};
  }

private:
  void readText() {
    const std::string text = choices().pipeline;
    const std::optional<input::PassList> listed = input::listPasses(
        text.starts_with("builtin.module") ? text : concat("builtin.module(", text, ')'));
    // Half-typed text leaves the list as it was.
    list_->setEnabled(listed.has_value());
    if (!listed)
      return;
    PassListEditor::Passes passes;
    for (const input::ListedPass &pass : *listed)
      passes.emplace_back(pass, true);
    list_->setPasses(std::move(passes));
  }

  PassListEditor *list_ = new PassListEditor;
  PipelineEditor *text_;
  QCheckBox *unregistered_ = new QCheckBox("Allow unregistered dialects");
  CatalogLoader catalog_;
};

} // namespace

void askForPipeline(Project &project, QWidget *parent) {
  auto *dialog = new PipelineDialog("Pipeline", "Run", project, parent);
  QObject::connect(dialog, &QDialog::accepted, &project, [&project, dialog] {
    const Origin choices = dialog->choices();
    project.listedPasses = dialog->passes();
    project.edit("the pipeline", [&] {
      project.request.origin.pipeline = choices.pipeline;
      project.request.origin.allowUnregisteredDialects = choices.allowUnregisteredDialects;
    });
    project.rerun();
  });
  dialog->open();
}

void askForFork(Project &project, QWidget *parent) {
  auto *dialog = new PipelineDialog("Fork and compare", "Fork", project, parent);
  auto *from = new QComboBox;
  from->setObjectName("fork input");
  from->addItems(
      {"The source, with any edits", QString("The IR at step %1").arg(project.workspace.step())});
  dialog->form->insertRow(0, "Input", from);
  QObject::connect(from, &QComboBox::currentIndexChanged, dialog, [&project, dialog](int index) {
    dialog->setPipeline(
        index == 1 ? explain::pipelineAfter(project.workspace.recording(), project.workspace.step())
                   : project.request.origin.pipeline);
  });
  QObject::connect(dialog, &QDialog::accepted, &project, [&project, dialog, from] {
    project.fork(dialog->choices(),
                 from->currentIndex() == 1 ? Project::From::Step : Project::From::Source);
  });
  dialog->open();
}

} // namespace irscope::views
