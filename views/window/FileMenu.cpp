#include "query/Report.h"
#include "query/TestCases.h"
#include "trace/Printer.h"
#include "views/dialogs/Dialogs.h"
#include "views/graphs/GraphPanel.h"
#include "views/look/Markup.h"
#include "views/panels/ComparePanel.h"
#include "views/share/GraphExport.h"
#include "views/share/Replay.h"
#include "views/widgets/Notices.h"
#include "views/window/MainWindow.h"

#include <QFileInfo>
#include <QMenuBar>

namespace irscope::views {
namespace {

constexpr auto kSessions = "Sessions (*.irscope)";

} // namespace

QString MainWindow::suggestedName(const QString &ending) const {
  return QFileInfo(project_.name()).completeBaseName().remove('<').remove('>') + ending;
}

void MainWindow::saveSession(const std::function<void()> &then) {
  const QString known = project_.sessionPath();
  askForFile(this, "Save the session", kSessions,
             known.isEmpty() ? suggestedName(".irscope") : known,
             [this, then](const QString &path) {
               if (!attempt([&] { project_.saveSession(path); }))
                 return;
               remember(path);
               say("Saved " + path);
               if (then)
                 then();
             });
}

void MainWindow::saveSource(const std::function<void()> &then) {
  const auto save = [this, then](const QString &path) {
    if (!attempt([&] { project_.saveSource(path); }))
      return;
    notices_->dismiss("disk");
    if (then)
      then();
  };
  const QString path = project_.sourcePath();
  if (path.isEmpty())
    askForFile(this, "Save the source", "MLIR (*.mlir)", suggestedName(".mlir"), save);
  else if (project_.hasUnsavedSource() && project_.differsOnDisk())
    confirm(this, project_.name() + " has changed on disk. Saving drops that change.", "Overwrite",
            [save, path] { save(path); });
  else if (project_.hasUnsavedSource())
    save(path);
}

void MainWindow::addFileMenu() {
  QMenu *menu = menuBar()->addMenu("&File");
  addCommand(menu, "Open…", "Ctrl+O", Needs::Nothing, [this] {
    askForFile(this, "Open",
               "MLIR, logs, sessions and lessons (*.mlir *.mlirbc *.log *.txt *.irscope "
               "*.json);;All files (*)",
               "", [this](const QString &path) { open(path); });
  });
  QMenu *recent = menu->addMenu("Open recent");
  connect(recent, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    for (const QString &path : recentFiles_)
      recent->addAction(plainLabel(path), this, [this, path] { open(path); });
    if (recentFiles_.isEmpty())
      recent->addAction("No file has been opened yet")->setEnabled(false);
  });
  addCommand(menu, "Save session…", "Ctrl+Shift+S", Needs::Steps, [this] { saveSession(); });
  addCommand(menu, "Save source", "Ctrl+S", Needs::Source, [this] { saveSource(); });
  menu->addSeparator();
  addCommand(menu, "Run again", "Ctrl+R", Needs::Source, [this] { project_.rerun(); });
  addCommand(menu, "Edit the pipeline…", "Ctrl+E", Needs::Source,
             [this] { askForPipeline(project_, this); });
  addCommand(menu, "Cancel the recording", "Ctrl+.", Needs::Source,
             [this] { project_.runner.cancel(); });
  menu->addSeparator();
  addCommand(menu, "Fork and compare…", "Ctrl+Shift+F", Needs::Steps, [this] {
    askForFork(
        project_,
        [this](jobs::Request request) {
          compare_->fork(std::move(request));
          showPanel("compare");
        },
        this);
  });
  addCommand(menu, "Compare with a session…", "Ctrl+Shift+O", Needs::Steps, [this] {
    askForFile(this, "Compare with", kSessions, "", [this](const QString &path) {
      compare_->compareWith(path);
      showPanel("compare");
    });
  });
  addCommand(menu, "Suggest changes", "Ctrl+T", Needs::Steps, [this] {
    showPanel("suggestions");
    findChild<QToolButton *>("suggestions Try")->click();
  });
  menu->addSeparator();
  addExportMenu(menu);
  menu->addSeparator();
  addCommand(menu, "Close", "Ctrl+W", Needs::Source, [this] {
    whenNothingIsLost([this] {
      setPresenting(false);
      project_.close();
    });
  });
  addCommand(menu, "Quit", "Ctrl+Q", Needs::Nothing, [this] { close(); });
}

void MainWindow::exportText(const QString &title, const QString &ending,
                            std::function<std::string()> make) {
  if (!workspace_.document()->isComplete)
    throw jobs::UserError("the recording is still going on; wait for it, or cancel it");
  askForFile(this, title, "*." + ending.section('.', -1), suggestedName(ending),
             [this, make = std::move(make)](const QString &path) {
               exporting_.run(
                   [make, path]() -> QString {
                     try {
                       jobs::writeFile(path, make());
                       return {};
                     } catch (const std::runtime_error &error) {
                       return error.what();
                     }
                   },
                   [this, path](const QString &error) {
                     error.isEmpty() ? say("Wrote " + path) : notices_->post("error", error, true);
                   });
             });
}

void MainWindow::exportReplay(const QString &path) {
  using Made = std::pair<Replay, QString>;
  // The notes may change while Graphviz works, so the replay gets a document of its own.
  const std::string bytes =
      session::withAnnotations(workspace_.document()->bytes, workspace_.annotations());
  const auto range = workspace_.pinned() ? std::optional(workspace_.compared()) : std::nullopt;
  say("Laying out the graphs…");
  exporting_.run(
      [bytes, range, insights = workspace_.document()->insights] {
        try {
          const std::shared_ptr<Document> document = Document::read(bytes);
          document->insights = insights;
          document->hasFinalInsights = true;
          return Made(range ? replayOf(document, range->first, range->second)
                            : replayOf(document, {}, {}),
                      "");
        } catch (const std::runtime_error &error) {
          return Made({}, QString(error.what()).replace("(--from, --to)", "by pinning a step"));
        }
      },
      [this, path](const Made &made) {
        attempt([&] {
          if (!made.second.isEmpty())
            throw jobs::UserError(made.second.toStdString());
          jobs::writeFile(path, (path.endsWith(".pdf", Qt::CaseInsensitive) ? slidesOf(made.first)
                                                                            : htmlOf(made.first))
                                    .toStdString());
          say("Wrote " + path);
        });
      });
}

void MainWindow::addExportMenu(QMenu *menu) {
  QAction *graph = addCommand(menu, "Export the graph…", "Ctrl+Shift+G", Needs::Steps, [this] {
    askForFile(this, "Export the graph", "SVG (*.svg);;PNG (*.png);;PDF (*.pdf);;Graphviz (*.dot)",
               suggestedName(".svg"), [this](const QString &path) {
                 if (attempt([&] {
                       exportGraph(graph_->canvas().drawing(), graph_->canvas().mode(), path);
                     }))
                   say("Wrote " + path);
               });
  });
  graph_->onExport = [graph] { graph->trigger(); };
  addCommand(menu, "Export a web page or slides…", "Ctrl+Shift+E", Needs::Steps, [this] {
    if (!workspace_.document()->isComplete)
      throw jobs::UserError("the recording is still going on; wait for it, or cancel it");
    askForFile(this,
               workspace_.pinned() ? "Export the steps between the pinned one and this"
                                   : "Export the tour, or all steps",
               "Web page (*.html);;Slides (*.pdf)", suggestedName(".html"),
               [this](const QString &path) { exportReplay(path); });
  });
  addCommand(menu, "Export this step's IR…", "Ctrl+Shift+I", Needs::Steps, [this] {
    exportText("Export the IR", QString("-step-%1.mlir").arg(workspace_.step()),
               [document = workspace_.document(), ir = workspace_.ir()] { return printIr(ir); });
  });
  addCommand(menu, "Export a lit test…", "Ctrl+Shift+L", Needs::Steps, [this] {
    exportText(
        "Export a lit test", "-test.mlir",
        [document = workspace_.document(), step = workspace_.step()] {
          const std::optional<std::string> test = query::litTestOf(document->recording, step);
          return test ? *test : throw jobs::UserError("A lit test needs a step that a pass made.");
        });
  });
  addCommand(menu, "Export the report…", "Ctrl+Shift+M", Needs::Steps, [this] {
    exportText("Export the report", ".md", [document = workspace_.document()] {
      return query::markdownReport(document->recording);
    });
  });
  addCommand(menu, "Save a reproducer…", "Ctrl+Shift+R", Needs::Steps, [this] {
    exportText("Save a reproducer", "-reproducer.mlir", [document = workspace_.document()] {
      return query::reproducerOf(document->recording);
    });
  });
}

} // namespace irscope::views
