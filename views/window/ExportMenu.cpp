#include "query/Report.h"
#include "query/TestCases.h"
#include "trace/Printer.h"
#include "views/dialogs/Dialogs.h"
#include "views/graphs/GraphPanel.h"
#include "views/share/GraphExport.h"
#include "views/share/Replay.h"
#include "views/window/MainWindow.h"

#include <QMenu>

namespace irscope::views {

/// Each export has a Background of its own, so that a later one does not make it void.
template <class Work, class Done> void MainWindow::exportInBackground(Work work, Done done) {
  auto *job = new Background(this);
  job->run(
      std::move(work),
      [job, done = std::move(done)](auto &&result) {
        job->deleteLater();
        done(std::forward<decltype(result)>(result));
      },
      [this, job](const QString &message) {
        job->deleteLater();
        complain(message);
      });
}

void MainWindow::exportText(const QString &title, const QString &ending,
                            std::function<std::string()> make) {
  workspace_.requireComplete();
  askForFile(this, title, "*." + ending.section('.', -1), suggestedName(ending),
             [this, make = std::move(make)](const QString &path) {
               exportInBackground(
                   [make, path] {
                     jobs::writeFile(path, make());
                     return path;
                   },
                   [this](const QString &written) { say("Wrote " + written); });
             });
}

void MainWindow::exportReplay(const QString &path) {
  // The notes may change while Graphviz works, so the replay gets a document of its own.
  const std::string bytes =
      session::withAnnotations(workspace_.document()->bytes, workspace_.annotations());
  const auto range = workspace_.pinned() ? std::optional(workspace_.compared()) : std::nullopt;
  say("Laying out the graphs…");
  exportInBackground(
      [bytes, range] {
        const std::shared_ptr<Document> document = Document::read(bytes);
        return range ? replayOf(document, range->first, range->second) : replayOf(document, {}, {});
      },
      [this, path](Replay replay) { paintReplay(std::move(replay), path); });
}

// Only the window's thread may paint, so it does one page at each turn of its event loop.
void MainWindow::paintReplay(Replay replay, const QString &path) {
  const std::shared_ptr<Pages> pages = path.endsWith(".pdf", Qt::CaseInsensitive)
                                           ? pdfPages(std::move(replay))
                                           : htmlPages(std::move(replay));
  auto *turns = new QTimer(this);
  connect(turns, &QTimer::timeout, this,
          [this, turns, pages, path, busy = std::make_shared<Busy>()] {
            if (pages->addNext())
              return;
            turns->stop();
            turns->deleteLater();
            if (attempt([&] { jobs::writeFile(path, pages->finish().toStdString()); }))
              say("Wrote " + path);
          });
  turns->start(0);
}

void MainWindow::addExportMenu(QMenu *menu) {
  QAction *graph = addCommand(menu, "Export the graph…", "Ctrl+Shift+G", Needs::Steps, [this] {
    askForFile(this, "Export the graph", "SVG (*.svg);;PNG (*.png);;PDF (*.pdf);;Graphviz (*.dot)",
               suggestedName(".svg"), [this](const QString &path) {
                 graph_->whenDrawn([this, path] {
                   const GraphCanvas &canvas = graph_->canvas();
                   if (attempt([&] { exportGraph(canvas.drawing(), canvas.mode(), path); }))
                     say("Wrote " + path);
                 });
               });
  });
  graph_->onExport = [graph] { graph->trigger(); };
  addCommand(menu, "Export a web page or slides…", "Ctrl+Shift+E", Needs::Steps, [this] {
    workspace_.requireComplete();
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
