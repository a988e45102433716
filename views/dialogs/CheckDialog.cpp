#include "views/dialogs/Dialogs.h"
#include "views/look/Theme.h"
#include "views/widgets/Labels.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

namespace irscope::views {
namespace {

constexpr int kLongestSeconds = 24 * 3600;
/// A model takes its weights as hundreds of arguments, which nobody types.
constexpr size_t kMostArguments = 32;
constexpr int kTallestArguments = 220;

/// Chooses the function that a check runs, and what it is given.
class CheckDialog : public FormDialog {
public:
  CheckDialog(const Workspace &workspace, const EvaluationRequest &options, QWidget *parent)
      : FormDialog("Check with my own arguments", "Check", parent), document_(workspace.document()),
        input_(document_->recording.trace, 0) {
    setMinimumWidth(theme().scaled(560));
    function_->setObjectName("entry");
    function_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    function_->addItem("main, or else each public function");
    for (const OpId function : input_.functions())
      if (exists(input_.entry(function, 0))) {
        function_->addItem('@' + qt(input_.symbol(function)), raw(function));
        if (input_.symbol(function) == options.entry)
          function_->setCurrentIndex(function_->count() - 1);
      }
    if (function_->count() == 2)
      function_->setCurrentIndex(1);
    arguments_->setWidgetResizable(true);
    arguments_->setFrameShape(QFrame::NoFrame);
    seed_->setRange(0, INT_MAX);
    seed_->setValue(static_cast<int>(options.seed));
    seconds_->setRange(1, kLongestSeconds);
    seconds_->setSuffix(" s");
    seconds_->setValue(qRound(options.seconds));
    form->addRow("Function", function_);
    form->addRow(arguments_);
    form->addRow(hint_);
    form->addRow("Seed", seed_);
    form->addRow("Time limit", seconds_);
    connect(function_, &QComboBox::currentIndexChanged, this, [this] { listArguments({}); });
    listArguments(options.arguments);
    (fields_.empty() ? static_cast<QWidget *>(function_) : fields_.front())->setFocus();
  }

  void applyTo(EvaluationRequest &options) const {
    options.entry = exists(function()) ? input_.symbol(function()) : "";
    options.arguments = givenArguments();
    options.seed = seed_->value();
    options.seconds = seconds_->value();
  }

private:
  [[nodiscard]] OpId function() const { return OpId{function_->currentData().toUInt()}; }

  [[nodiscard]] std::vector<std::string> givenArguments() const {
    std::vector<std::string> given;
    for (const QLineEdit *field : fields_)
      if (const QString text = field->text().trimmed(); !text.isEmpty())
        given.push_back(text.toStdString());
    return given;
  }

  void listArguments(const std::vector<std::string> &given) {
    fields_.clear();
    auto *page = new QWidget;
    auto *rows = new QFormLayout(page);
    rows->setContentsMargins(0, 0, 0, 0);
    const BlockId body = exists(function()) ? input_.entry(function(), 0) : BlockId::None;
    count_ = exists(body) ? input_.arguments(body).size() : 0;
    for (uint32_t index = 0; index < count_ && count_ <= kMostArguments; ++index) {
      const ValueId value = input_.argument(body, index);
      auto *field = new QLineEdit(index < given.size() ? qt(given[index]) : "");
      field->setObjectName(QString("argument %1").arg(index));
      field->setFont(theme().mono);
      field->setPlaceholderText(qt(input_.trace().text(input_.type(value).text)));
      connect(field, &QLineEdit::textChanged, this, &CheckDialog::validate);
      rows->addRow(wrappedLabel(qt(input_.trace().valueName(value))), field);
      fields_.push_back(field);
    }
    arguments_->setWidget(page);
    arguments_->setFixedHeight(
        std::min(page->sizeHint().height(), theme().scaled(kTallestArguments)));
    arguments_->setVisible(!fields_.empty());
    validate();
    adjustSize();
  }

  void validate() {
    const size_t given = givenArguments().size();
    const bool isValid = given == 0 || given == fields_.size();
    buttons->button(QDialogButtonBox::Ok)->setEnabled(isValid);
    hint_->setText(!isValid ? "Give all of the arguments, or none."
                   : !fields_.empty()
                       ? "Each is an MLIR attribute, such as 7 : i32 or dense<[1, "
                         "2]> : tensor<2xi32>. With none, they are made from the seed."
                   : !exists(function()) ? "Choose a function to give it arguments."
                   : count_ ? QString("Its %1 arguments are made from the seed.").arg(count_)
                            : "It takes no arguments.");
  }

  std::shared_ptr<const Document> document_;
  Snapshot input_;
  QComboBox *function_ = new QComboBox;
  QScrollArea *arguments_ = new QScrollArea;
  std::vector<QLineEdit *> fields_;
  size_t count_ = 0;
  QLabel *hint_ = wrappedLabel("", true);
  QSpinBox *seed_ = new QSpinBox;
  QSpinBox *seconds_ = new QSpinBox;
};

} // namespace

void askForCheckOptions(Project &project, QWidget *parent, std::function<void()> proceed) {
  auto *dialog = new CheckDialog(project.workspace, project.checker.options, parent);
  QObject::connect(dialog, &QDialog::accepted, &project,
                   [&project, dialog, proceed = std::move(proceed)] {
                     dialog->applyTo(project.checker.options);
                     proceed();
                   });
  dialog->open();
}

} // namespace irscope::views
