#include "input/Pipelines.h"
#include "views/dialogs/Dialogs.h"
#include "views/dialogs/PipelineEditor.h"
#include "views/look/Theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGroupBox>

namespace irscope::views {
namespace {

constexpr std::string_view kBufferize = "one-shot-bufferize";

struct Option {
  const char *key;
  const char *label;
  /// Separated by spaces; the first is MLIR's default.
  const char *values = "false true";
};

constexpr std::array<Option, 8> kOptions = {{
    {"bufferize-function-boundaries", "Bufferize function boundaries"},
    {"allow-return-allocs-from-loops", "Loops may return new buffers"},
    {"allow-unknown-ops", "Leave ops that cannot be bufferized"},
    {"copy-before-write", "Skip the analysis, and copy before each write"},
    {"check-parallel-regions", "Give the threads of parallel regions their own buffers",
     "true false"},
    {"analysis-heuristic", "Order of the analysis",
     "bottom-up top-down bottom-up-from-terminators fuzzer"},
    {"function-boundary-type-conversion", "Layout at function boundaries",
     "infer-layout-map identity-layout-map fully-dynamic-layout-map"},
    {"unknown-type-conversion", "Layout where it is not known",
     "fully-dynamic-layout-map identity-layout-map"},
}};

/// The pipeline as text, and One-Shot Bufferize's options as a form. Each follows the other.
class PipelineDialog : public FormDialog {
public:
  PipelineDialog(const QString &title, const QString &okLabel, const Origin &origin,
                 QWidget *parent)
      : FormDialog(title, okLabel, parent), editor_(new PipelineEditor(qt(origin.pipeline))) {
    setMinimumWidth(theme().scaled(640));
    editor_->setFixedHeight(theme().scaled(110));
    form->addRow(editor_);
    form->addRow(options_);
    form->addRow(unregistered_);
    unregistered_->setChecked(origin.allowUnregisteredDialects);
    auto *rows = new QFormLayout(options_);
    for (const Option &option : kOptions)
      addField(*rows, option);
    connect(editor_, &QPlainTextEdit::textChanged, this, &PipelineDialog::readText);
    readText();
    editor_->setFocus();
  }

  void applyTo(Origin &origin) const {
    origin.pipeline = editor_->toPlainText().trimmed().toStdString();
    origin.allowUnregisteredDialects = unregistered_->isChecked();
  }

private:
  void addField(QFormLayout &rows, const Option &option) {
    const QStringList values = QString(option.values).split(' ');
    const auto write = [this, option, values](const QString &value) {
      auto pipeline =
          input::parsePipeline(editor_->toPlainText().toStdString()).value_or(input::Pipeline());
      if (input::PipelineEntry *pass = input::findPass(pipeline, kBufferize)) {
        const std::string text = value.toStdString();
        input::setOption(*pass, option.key,
                         value == values[0] ? std::nullopt : std::optional<std::string_view>(text));
        editor_->setPlainText(qt(input::spell(pipeline)));
      }
    };
    if (values.contains("true")) {
      auto *box = new QCheckBox(option.label);
      box->setObjectName(option.key);
      rows.addRow(box);
      connect(box, &QCheckBox::clicked, this, [write](bool on) { write(on ? "true" : "false"); });
      readers_.emplace_back(
          [box](const QString &value) { box->setChecked(value == "true" || value == "1"); });
    } else {
      auto *box = new QComboBox;
      box->setObjectName(option.key);
      box->addItems(values);
      rows.addRow(option.label, box);
      connect(box, &QComboBox::textActivated, this, write);
      readers_.emplace_back([box](const QString &value) { box->setCurrentText(value); });
    }
  }

  void readText() {
    auto pipeline =
        input::parsePipeline(editor_->toPlainText().toStdString()).value_or(input::Pipeline());
    const input::PipelineEntry *pass = input::findPass(pipeline, kBufferize);
    options_->setEnabled(pass);
    for (size_t index = 0; pass && index < kOptions.size(); ++index) {
      const Option &option = kOptions.at(index);
      const std::optional<std::string> value = input::optionOf(*pass, option.key);
      readers_[index](value ? qt(*value) : QString(option.values).section(' ', 0, 0));
    }
  }

  PipelineEditor *editor_;
  QGroupBox *options_ = new QGroupBox("One-Shot Bufferize");
  QCheckBox *unregistered_ = new QCheckBox("Allow unregistered dialects");
  std::vector<std::function<void(const QString &)>> readers_;
};

} // namespace

void askForPipeline(Project &project, QWidget *parent) {
  auto *dialog = new PipelineDialog("Pipeline", "Run", project.request.origin, parent);
  QObject::connect(dialog, &QDialog::accepted, &project, [&project, dialog] {
    dialog->applyTo(project.request.origin);
    project.rerun();
  });
  dialog->open();
}

void askForFork(Project &project, QWidget *parent) {
  auto *dialog = new PipelineDialog("Fork and compare", "Fork", project.request.origin, parent);
  auto *from = new QComboBox;
  from->setObjectName("fork input");
  from->addItems(
      {"The source, with any edits", QString("The IR at step %1").arg(project.workspace.step())});
  dialog->form->insertRow(0, "Input", from);
  QObject::connect(dialog, &QDialog::accepted, &project, [&project, dialog, from] {
    Origin choices;
    dialog->applyTo(choices);
    project.fork(choices, from->currentIndex() == 1 ? Project::From::Step : Project::From::Source);
  });
  dialog->open();
}

} // namespace irscope::views
