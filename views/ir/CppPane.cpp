#include "views/ir/CppPane.h"

#include "client/Debouncer.h"
#include "client/Stacks.h"
#include "client/TextFiles.h"
#include "explain/exports/TestCases.h"
#include "explain/passes/Stacks.h"
#include "support/Strings.h"
#include "support/Text.h"
#include "views/ir/SourceEditor.h"
#include "views/state/Project.h"
#include "views/state/Steerer.h"
#include "views/widgets/ItemList.h"
#include "views/widgets/Labels.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDesktopServices>
#include <QProcess>
#include <QSplitter>
#include <QTemporaryDir>
#include <QToolButton>
#include <QUrl>

namespace irscope::views {
namespace {

constexpr auto kStack = "stack";
constexpr int kPauseMilliseconds = 200;
constexpr uint32_t kLargestSourceMegabytes = 8;

/// Without its namespaces, template arguments and parameters, but for its class.
std::string briefNameOf(const StackFrame &frame) {
  QString name = qt(explain::nameOf(frame)).remove("(anonymous namespace)::");
  static const QRegularExpression kInnermost(R"(<[^<>]*>|\([^()]*\)( const)?)");
  while (name.contains(kInnermost))
    name.remove(kInnermost);
  return name.trimmed().section(' ', -1).section("::", -2).toStdString();
}

class CppPane : public View {
public:
  CppPane(Project &project, const QString &editorCommand)
      : View(project.workspace, Workspace::Stepped | Workspace::Selected), project_(project),
        editorCommand_(editorCommand) {
    auto *header = new QFrame;
    header->setObjectName("sectionHeader");
    auto *row = new QHBoxLayout(header);
    row->setContentsMargins(10, 2, 4, 2);
    row->addWidget(title_, 1);
    const auto addButton = [&](const QString &label, const std::function<void()> &act) {
      auto *button = new QToolButton;
      button->setText(label);
      button->setAccessibleName(label);
      connect(button, &QToolButton::clicked, this, act);
      row->addWidget(button);
      return button;
    };
    open_ = addButton("Open in the editor", [this] { openInEditor(); });
    addButton("Copy the debugger's command", [this] { copyDebugCommand(); });
    addButton("Close", [this] { hide(); });

    source_->setReadOnly(true);
    source_->setAccessibleName("C++ source");
    list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    list_->onActivated = [this](const QModelIndex &index) { choose(index.row()); };
    auto *halves = new QSplitter;
    halves->addWidget(list_);
    halves->addWidget(source_);
    halves->setSizes({QWIDGETSIZE_MAX / 6, QWIDGETSIZE_MAX / 3});
    auto *column = tightColumn(this);
    column->addWidget(header);
    column->addWidget(halves, 1);
    advice_->setMargin(6);
    column->addWidget(advice_);
    hide();
    connect(&workspace_, &Workspace::cppRequested, this, [this] {
      refreshNow();
      show();
      refresh(Workspace::Selected);
    });
    connect(&project, &Project::opened, this, &QWidget::hide);
    connect(&project, &Project::runCompleted, this, [this] { invalidate(Workspace::Stepped); });
    connect(project.steerer, &Steerer::forked, this, &QWidget::hide);
  }

protected:
  void refresh(int changes) override {
    if (changes & Workspace::Restyled)
      source_->restyle();
    if (changes & Workspace::Opened)
      asked_.reset();
    const OpId selected = workspace_.selectedOp();
    const OpId op = workspace_.trace().bornAt(selected) > 0 && !(changes & Workspace::Stepped)
                        ? selected
                        : OpId::None;
    const std::pair wanted(exists(op) ? workspace_.trace().bornAt(op) : workspace_.step(), op);
    if (isHidden() || !workspace_.document()->isComplete || std::exchange(asked_, wanted) == wanted)
      return;
    tasks_.evict(kStack);
    present({}, "Running the passes again…");
    title_->setText(
        qt(exists(op) ? concat("The C++ that made ", explain::Namer(workspace_.trace())(op).text)
                      : concat("The C++ of step ", wanted.first)));
    debouncer_.start(kPauseMilliseconds, [this] { ask(); });
  }

private:
  void ask() {
    if (!asked_)
      return;
    tasks_.onNotTrusted = workspace_.askingForTrust([this] { ask(); });
    tasks_.run(
        kStack,
        [document = workspace_.document(), asked = *asked_,
         worker = workspace_.worker](const client::Task &task) {
          return client::stackOf(document->recording, asked.first, asked.second, worker, task.stop)
              .frames;
        },
        [this](std::vector<StackFrame> frames) {
          present(std::move(frames), "The stack is empty.");
        },
        [this](const QString &message) { present({}, "There is no stack: " + message + '.'); });
  }

  void present(std::vector<StackFrame> frames, const QString &placeholder) {
    frames_ = std::move(frames);
    list_->setPlaceholder(placeholder);
    list_->setItems(frames_.size(), [this](size_t row) {
      const StackFrame &frame = frames_[row];
      return Item{.title = Sentence(briefNameOf(frame)),
                  .note = frame.line ? QString::number(frame.line) : "",
                  .tip = Sentence(concat(explain::nameOf(frame), '\n', explain::placeOf(frame))),
                  .isFaint = !frame.line};
    });
    advice_->setText(qt(explain::adviceOnDebugInformation(frames_)));
    advice_->setVisible(!advice_->text().isEmpty());
    choose(frames_.empty() ? 0 : explain::authorOf(frames_) - frames_.data());
  }

  void choose(size_t row) {
    chosen_ = row < frames_.size() ? frames_[row] : StackFrame();
    list_->highlightRow(row < frames_.size() ? std::optional(row) : std::nullopt);
    std::error_code absent;
    bool hasSource = chosen_.line && std::filesystem::is_regular_file(chosen_.file, absent);
    try {
      if (hasSource)
        source_->setPlainText(
            qt(client::decodeText(client::readFile(chosen_.file, kLargestSourceMegabytes))));
    } catch (const client::UserError &) {
      hasSource = false;
    }
    source_->setVisible(hasSource);
    open_->setVisible(hasSource);
    if (row < frames_.size())
      title_->setText(title_->text().section(" · ", 0, 0) + " · " + qt(explain::placeOf(chosen_)));
    source_->setMarks({}, {}, static_cast<int>(chosen_.line));
    // It can centre the line only once it has its size.
    QMetaObject::invokeMethod(
        this, [this] { source_->showLine(static_cast<int>(chosen_.line)); }, Qt::QueuedConnection);
  }

  void openInEditor() {
    QStringList words = QProcess::splitCommand(editorCommand_);
    const QString file = client::displayName(std::filesystem::absolute(chosen_.file));
    if (!editorCommand_.contains("%f"))
      words << file;
    for (QString &word : words)
      word.replace("%l", QString::number(chosen_.line)).replace("%f", file);
    if (editorCommand_.isEmpty() ? !QDesktopServices::openUrl(QUrl::fromLocalFile(file))
                                 : !QProcess::startDetached(words.front(), words.mid(1)))
      emit workspace_.messageRequested("No editor could be started. Name yours in the settings.");
  }

  /// The run in the window may be in no file yet, so the command names a copy of it.
  void copyDebugCommand() {
    const Path session = client::pathOf(
        (copies_ ? *copies_ : copies_.emplace()).filePath(project_.nameWithEnding(".irscope")));
    try {
      client::writeFile(session, *workspace_.document()->bytes);
    } catch (const client::UserError &error) {
      emit workspace_.messageRequested(error.what());
      return;
    }
    const auto word = [](const Path &path) {
      return explain::shellWord(std::filesystem::absolute(path).string(), false);
    };
    const client::WorkerOptions &worker = workspace_.worker;
    std::string command =
        concat(word(client::pathOf(QCoreApplication::applicationDirPath()) / "irscope"), " debug ",
               word(session), " --step ", asked_ ? asked_->first : workspace_.step(),
               worker.isTrusted ? " --trust" : "");
    for (const std::string &plugin : worker.dialectPlugins)
      command += " --load-dialect-plugin " + word(plugin);
    // A bare name is looked up in PATH, and is no file of this folder.
    if (!worker.compiler.empty())
      command += " --compiler " + (contains(worker.compiler, "/")
                                       ? word(worker.compiler)
                                       : explain::shellWord(worker.compiler, false));
    for (const std::string &plugin : worker.passPlugins)
      command += " --load-pass-plugin " + word(plugin);
    QApplication::clipboard()->setText(qt(command));
    emit workspace_.messageRequested("Copied. Paste it into a terminal while this window is open.");
  }

  Project &project_;
  const QString &editorCommand_;
  ElidedLabel *title_ = new ElidedLabel(Qt::AlignLeft, false);
  QToolButton *open_ = nullptr;
  ItemList *list_ = new ItemList(workspace_, "C++ stack", "", 1);
  SourceEditor *source_ = new SourceEditor;
  QLabel *advice_ = wrappedLabel("", true);
  std::vector<StackFrame> frames_;
  StackFrame chosen_;
  /// The step, and the op that it made if the stack is that op's.
  std::optional<std::pair<StepIndex, OpId>> asked_;
  std::optional<QTemporaryDir> copies_;
  client::Debouncer debouncer_;
  client::Tasks tasks_;
};

} // namespace

View *makeCppPane(Project &project, const QString &editorCommand) {
  return new CppPane(project, editorCommand);
}

} // namespace irscope::views
