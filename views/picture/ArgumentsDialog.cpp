#include "views/picture/ArgumentsDialog.h"

#include "views/dialogs/Dialogs.h"
#include "views/look/Markup.h"
#include "views/look/Theme.h"
#include "views/picture/Player.h"
#include "views/widgets/Labels.h"

#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace irscope::views {
namespace {

constexpr size_t kMostFields = 64;
constexpr int kTallestFields = 260;

class ArgumentsDialog : public FormDialog {
public:
  ArgumentsDialog(Workspace &workspace, const Playback &run, EvaluationRequest limits,
                  QWidget *parent)
      : FormDialog("Arguments of the program", "Run", parent), request_(run.request),
        limits_(std::move(limits)), player_(workspace) {
    setMinimumWidth(theme().scaled(560));
    request_.whatIf = {};
    const Snapshot ir(workspace.trace(), run.request.step);
    auto *page = new QWidget;
    auto *rows = new QFormLayout(page);
    rows->setContentsMargins(0, 0, 0, 0);
    for (const PlayedArgument &argument : run.arguments | std::views::take(kMostFields)) {
      const QString name = qt(ir.trace().valueName(argument.value));
      auto *field = new QLineEdit(qt(argument.text));
      field->setAccessibleName(name);
      field->setFont(theme().mono);
      field->setPlaceholderText(qt(ir.trace().text(ir.type(argument.value).text)));
      field->setCursorPosition(0);
      QLabel *label = wrappedLabel(name);
      label->setWordWrap(false);
      rows->addRow(label, field);
      fields_.push_back(field);
    }
    auto *area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setWidget(page);
    area->setFixedHeight(std::min(page->sizeHint().height(), theme().scaled(kTallestFields)));
    form->addRow(area);
    form->addRow(
        wrappedLabel("Write a number, or a list such as [[1, 2], [3, 4]]. One number "
                     "fills a whole tensor or buffer. An empty field gets made-up numbers.",
                     true));
    problem_->setObjectName("arguments problem");
    problem_->setStyleSheet("color: " + theme().foreground(Tone::Bad).name());
    problem_->hide();
    form->addRow(problem_);
    if (!fields_.empty())
      fields_.front()->setFocus();
    // What it shows belongs to one document.
    workspace.onOpened(this, [this] { reject(); });
  }

  [[nodiscard]] const std::vector<std::string> &arguments() const { return request_.arguments; }

  /// It stays open, with what was typed, until that can be run.
  void accept() override {
    std::vector<std::string> &texts = request_.arguments;
    texts.clear();
    for (const QLineEdit *field : fields_)
      texts.push_back(field->text().trimmed().toStdString());
    // An earlier step may not have the out-parameters at the end.
    while (!texts.empty() && texts.back().empty())
      texts.pop_back();
    player_.play(
        request_, false, limits_, [this](const Lanes &) { FormDialog::accept(); },
        [this](const QString &message) {
          problem_->setText(upperFirst(message));
          problem_->show();
          adjustSize();
        });
  }

private:
  PlayRequest request_;
  EvaluationRequest limits_;
  std::vector<QLineEdit *> fields_;
  QLabel *problem_ = wrappedLabel("");
  Player player_;
};

} // namespace

QString argumentsText(const Trace &trace, const Playback &run) {
  constexpr size_t kMostNamed = 8;
  constexpr qsizetype kLongest = 40;
  QStringList parts;
  for (const PlayedArgument &argument : run.arguments | std::views::take(kMostNamed))
    if (const QString text = qt(argument.text); !text.isEmpty())
      parts << qt(trace.valueName(argument.value)) + " = " + cutTo(text, kLongest);
  return !parts.isEmpty()        ? "with " + parts.join(", ")
         : run.arguments.empty() ? ""
                                 : "with made-up numbers";
}

void askForArguments(Workspace &workspace, const Playback &run, const EvaluationRequest &limits,
                     QWidget *parent, std::function<void(std::vector<std::string>)> use) {
  auto *dialog = new ArgumentsDialog(workspace, run, limits, parent);
  QObject::connect(dialog, &QDialog::accepted, parent,
                   [dialog, use = std::move(use)] { use(dialog->arguments()); });
  dialog->open();
}

} // namespace irscope::views
