#include "views/dialogs/BugReportDialog.h"

#include "client/Reduce.h"
#include "views/dialogs/Dialogs.h"
#include "views/look/Markup.h"
#include "views/look/Theme.h"
#include "views/widgets/Labels.h"

#include <QClipboard>
#include <QElapsedTimer>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTabWidget>

namespace irscope::views {
namespace {

using explain::BugReport;

constexpr auto kReduce = "reduce";
constexpr int kMillisecondsBetweenNews = 100;
/// The first cases are as large as the model.
constexpr size_t kMostShown = 100'000;

class BugReportDialog : public QDialog {
public:
  BugReportDialog(Project &project, QWidget *parent)
      : QDialog(parent), fileName_(project.nameWithEnding("-reduced.mlir")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Prepare a bug report");
    resize(theme().scaled(900), theme().scaled(580));
    QFont bold = title_->font();
    bold.setBold(true);
    title_->setFont(bold);
    status_->setObjectName("bug report status");
    busy_->setRange(0, 0);
    busy_->setTextVisible(false);
    busy_->setFixedHeight(theme().scaled(4));

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    const auto add = [&](const char *label, auto action) {
      QPushButton *button = buttons->addButton(label, QDialogButtonBox::ActionRole);
      connect(button, &QPushButton::clicked, this, action);
      return button;
    };
    stop_ = add("Stop", [this] { tasks_.stop(kReduce); });
    exports_ = {
        add("Save the test case…", [this] { save("MLIR (*.mlir)", fileName_, best_->file()); }),
        add("Save the report…",
            [this] { save("Markdown (*.md)", fileName_.chopped(4) + "md", best_->markdown()); }),
        add("Copy the report", [this] {
          QGuiApplication::clipboard()->setText(qt(best_->markdown()));
          status_->setText("The report is on the clipboard, as Markdown.");
        })};
    exports_.back()->setProperty("primary", true);
    for (QPushButton *button : exports_)
      button->setEnabled(false);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *column = new QVBoxLayout(this);
    for (QWidget *part : std::initializer_list<QWidget *>{title_, status_, busy_, tabs_, buttons})
      column->addWidget(part, part == tabs_ ? 1 : 0);
    start(project);
  }

private:
  QPlainTextEdit *addPage(const QString &name, QPlainTextEdit::LineWrapMode wrap) {
    auto *page = new QPlainTextEdit;
    page->setAccessibleName(name);
    page->setReadOnly(true);
    page->setFont(theme().mono);
    page->setLineWrapMode(wrap);
    page->setPlaceholderText("The smallest case so far appears here.");
    tabs_->addTab(page, name);
    return page;
  }

  void start(Project &project) {
    tasks_.onNotTrusted = project.workspace.askingForTrust(
        [&project, parent = parentWidget()] { prepareBugReport(project, parent); });
    const auto work = [this, worker = project.workspace.worker,
                       evaluation = project.checker.request(),
                       document = project.workspace.document()](const client::Task &task) {
      QElapsedTimer sinceNews;
      const auto progress = [&](const std::string &text) {
        if (sinceNews.isValid() && !sinceNews.hasExpired(kMillisecondsBetweenNews))
          return;
        sinceNews.start();
        task.post([this, text] { status_->setText(qt(text) + "…"); });
      };
      const auto smaller = [&](const BugReport &report) {
        task.post([this, report] { showCase(report); });
      };
      return client::reduce(*document->bytes, document->recording, worker,
                            {0, evaluation, progress, smaller, task.stop});
    };
    tasks_.run(
        kReduce, work,
        [this](const BugReport &report) {
          showCase(report);
          finish(qt(report.summary()));
        },
        [this](const QString &message) {
          if (!best_) {
            title_->setText("There is no case to report");
            tabs_->hide();
            title_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
            for (QPushButton *button : exports_)
              button->hide();
          }
          finish(upperFirst(message));
          if (!best_)
            resize(theme().scaled(560), heightForWidth(theme().scaled(560)));
        });
  }

  void showCase(const BugReport &report) {
    best_ = report;
    title_->setText(qt(report.title()));
    const auto shown = [](const std::string &text) {
      return qt(std::string_view(text).substr(0, kMostShown)) +
             (text.size() > kMostShown ? "\n…" : "");
    };
    file_->setPlainText(shown(report.file()));
    markdown_->setPlainText(shown(report.markdown()));
    for (QPushButton *button : exports_)
      button->setEnabled(true);
  }

  void finish(const QString &status) {
    status_->setText(status);
    busy_->hide();
    stop_->hide();
  }

  void save(const QString &filter, const QString &name, std::string text) {
    askForFile(this, "Save", filter, name, [this, text = std::move(text)](const Path &path) {
      try {
        client::writeFile(path, text);
        status_->setText("Wrote " + client::displayName(path));
      } catch (const client::UserError &error) {
        status_->setText(qt(error.what()));
      }
    });
  }

  QString fileName_;
  std::optional<BugReport> best_;
  QLabel *title_ = wrappedLabel("Looking for a small case that goes wrong in the same way");
  QLabel *status_ = wrappedLabel("Starting…", true);
  QProgressBar *busy_ = new QProgressBar;
  QTabWidget *tabs_ = new QTabWidget;
  QPlainTextEdit *file_ = addPage("Test case", QPlainTextEdit::NoWrap);
  QPlainTextEdit *markdown_ = addPage("Report", QPlainTextEdit::WidgetWidth);
  QPushButton *stop_ = nullptr;
  std::vector<QPushButton *> exports_;
  client::Tasks tasks_;
};

} // namespace

void prepareBugReport(Project &project, QWidget *parent) {
  project.workspace.requireComplete();
  (new BugReportDialog(project, parent))->open();
}

} // namespace irscope::views
