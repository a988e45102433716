#include "explain/exports/Contents.h"
#include "explain/exports/Report.h"
#include "explain/exports/TestCases.h"
#include "trace/Printer.h"
#include "views/commands/Handlers.h"
#include "views/dialogs/BugReportDialog.h"
#include "views/dialogs/Dialogs.h"
#include "views/graphs/GraphPanel.h"
#include "views/share/GraphExport.h"
#include "views/share/Replay.h"
#include "views/widgets/Notices.h"
#include "views/window/PanelLayout.h"

namespace irscope::views {
namespace {

/// An export's tag is its file, so that only a later one to the same file evicts it.
class Exporter : public QObject {
public:
  Exporter(Project &project, PanelLayout &panels, QObject *parent)
      : QObject(parent), project_(project), panels_(panels) {}

  void exportText(const QString &title, const QString &ending, std::function<std::string()> make,
                  std::optional<explain::ExportKind> kind = {}) {
    workspace_.requireComplete();
    ask(title, "*." + ending.section('.', -1), ending,
        [this, make = std::move(make), contents = contentsOf(kind)](const Path &path) {
          tasks_.run(
              path, make,
              [this, path, contents](const std::string &text) { write(path, text, contents); },
              postError());
        });
  }

  void exportDrawing() {
    ask("Export the graph", "SVG (*.svg);;PNG (*.png);;PDF (*.pdf);;Graphviz (*.dot)", ".svg",
        [this](const Path &path) {
          panels_.graph().whenDrawn([this, path] {
            const GraphCanvas &canvas = panels_.graph().canvas();
            attempt(path, [&] { exportGraph(canvas.drawing(), canvas.mode(), path); });
          });
        });
  }

  void exportReplay() {
    workspace_.requireComplete();
    ask(workspace_.pinned() ? "Export the steps between the pinned one and this"
                            : "Export the tour, or all steps",
        "Web page (*.html);;Slides (*.pdf)", ".html",
        [this](const Path &path) { layOutReplay(path); });
  }

private:
  void ask(const QString &title, const QString &filter, const QString &ending,
           std::function<void(const Path &)> use) {
    askForFile(&panels_.window(), title, filter, project_.nameWithEnding(ending), std::move(use));
  }

  [[nodiscard]] QString contentsOf(std::optional<explain::ExportKind> kind) const {
    return kind ? qt(". " + explain::contentsOf(*kind, workspace_.recording())) : "";
  }

  void attempt(const Path &path, const std::function<void()> &writeIt,
               const QString &contents = {}) {
    if (panels_.notices().attempt(writeIt))
      emit workspace_.messageRequested("Wrote " + client::displayName(path) + contents);
  }

  void write(const Path &path, std::string_view bytes, const QString &contents) {
    attempt(path, [&] { client::writeFile(path, bytes); }, contents);
  }

  client::Tasks::Failed postError() {
    return [this](const QString &message) { panels_.notices().postError(message); };
  }

  void layOutReplay(const Path &path) {
    // The notes may change while Graphviz works, so the replay gets a document of its own.
    const std::string bytes = workspace_.document()->write();
    const auto range = workspace_.pinned() ? std::optional(workspace_.compared()) : std::nullopt;
    emit workspace_.messageRequested("Laying out the graphs…");
    tasks_.run(
        path,
        [bytes, range](const client::Task &task) {
          const std::shared_ptr<Document> document = Document::read(bytes);
          return range ? replayOf(document, range->first, range->second, task.stop)
                       : replayOf(document, {}, {}, task.stop);
        },
        [this, path](Replay replay) { paintReplay(std::move(replay), path); }, postError());
  }

  // Only the window's thread may paint, so it does one page at each turn of its event loop.
  void paintReplay(Replay replay, const Path &path) {
    const bool isPdf = client::endingOf(path) == "pdf";
    const QString contents =
        contentsOf(isPdf ? explain::ExportKind::Slides : explain::ExportKind::WebPage);
    const std::shared_ptr<Pages> pages =
        isPdf ? pdfPages(std::move(replay)) : htmlPages(std::move(replay));
    auto *turns = new QTimer(this);
    connect(turns, &QTimer::timeout, this,
            [this, turns, pages, path, contents, busy = std::make_shared<client::Busy>()] {
              if (pages->addNext())
                return;
              turns->stop();
              turns->deleteLater();
              write(path, pages->finish().toStdString(), contents);
            });
    turns->start(0);
  }

  Project &project_;
  Workspace &workspace_ = project_.workspace;
  PanelLayout &panels_;
  client::Tasks tasks_;
};

} // namespace

void bindExportCommands(Commands &commands, Project &project, PanelLayout &panels) {
  auto *exporter = new Exporter(project, panels, &commands);
  const Workspace &workspace = project.workspace;
  commands.bind("export.graph", [exporter] { exporter->exportDrawing(); });
  panels.graph().onExport = [&commands] { commands.trigger("export.graph"); };
  commands.bind("export.replay", [exporter] { exporter->exportReplay(); });
  commands.bind("export.ir", [exporter, &workspace] {
    exporter->exportText(
        "Export the IR", QString("-step-%1.mlir").arg(workspace.step()),
        [document = workspace.document(), ir = workspace.ir()] { return printIr(ir); });
  });
  commands.bind("export.lit-test", [exporter, &workspace] {
    exporter->exportText(
        "Export a lit test", "-test.mlir",
        [document = workspace.document(), step = workspace.step()] {
          const std::optional<std::string> test = explain::litTestOf(document->recording, step);
          return test ? *test
                      : throw client::UserError("A lit test needs a step that a pass made.");
        },
        explain::ExportKind::LitTest);
  });
  commands.bind("export.report", [exporter, &workspace] {
    exporter->exportText("Export the report", ".md", [document = workspace.document()] {
      return explain::markdownReport(document->recording);
    });
  });
  commands.bind("export.bug-report", [&] { prepareBugReport(project, &panels.window()); });
  commands.bind("export.reproducer", [exporter, &workspace] {
    exporter->exportText(
        "Save a reproducer", "-reproducer.mlir",
        [document = workspace.document()] { return explain::reproducerOf(document->recording); },
        explain::ExportKind::Reproducer);
  });
}

} // namespace irscope::views
