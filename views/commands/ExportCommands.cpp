#include "client/Overrides.h"
#include "explain/exports/Contents.h"
#include "explain/exports/Report.h"
#include "explain/exports/TestCases.h"
#include "trace/Printer.h"
#include "views/commands/Handlers.h"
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

  void choose() {
    workspace_.requireComplete();
    const std::shared_ptr<Document> document = workspace_.document();
    const StepIndex step = workspace_.step();
    const QString steps = workspace_.pinned() ? "the steps between the pinned one and this"
                          : !workspace_.annotations().notes.empty()
                              ? "the tour"
                              : "the overview and the steps that matter";
    const auto litTest = [document, step] {
      client::requireNoOverrides(document->recording.origin, "a lit test");
      const std::optional<std::string> test = explain::litTestOf(document->recording, step);
      return test ? *test : throw client::UserError("A lit test needs a step that a pass made.");
    };
    using enum explain::ExportKind;
    askForChoice(
        "Export", "Export…",
        {
            {"A web page", "One file with " + steps + contentsOf(WebPage),
             [this] { exportReplay("Web page (*.html)", ".html"); }},
            {"Slides", "A PDF with " + steps + contentsOf(Slides),
             [this] { exportReplay("Slides (*.pdf)", ".pdf"); }},
            {"A lesson",
             "The notes with a title and an exercise, as a session to hand out" +
                 contentsOf(Session),
             [this] { exportLesson(); }},
            {"The graph", "As SVG, PNG, PDF or DOT.", [this] { exportDrawing(); }},
            {"This step's IR", "As complete MLIR.",
             [=, this] {
               exportText("Export the IR", QString("-step-%1.mlir").arg(step),
                          [=] { return printIr({document->recording.trace, step}); });
             }},
            {"A lit test", "For the pass of this step" + contentsOf(LitTest),
             [=, this] { exportText("Export a lit test", "-test.mlir", litTest, LitTest); }},
            {"The report", "The totals, the root causes and the findings, in Markdown.",
             [=, this] {
               exportText("Export the report", ".md",
                          [=] { return explain::markdownReport(document->recording); });
             }},
            {"A reproducer", "For mlir-opt --run-reproducer" + contentsOf(Reproducer),
             [=, this] {
               exportText(
                   "Save a reproducer", "-reproducer.mlir",
                   [=] {
                     client::requireNoOverrides(document->recording.origin, "a reproducer");
                     return explain::reproducerOf(document->recording);
                   },
                   Reproducer);
             }},
        },
        &panels_.window());
  }

private:
  void exportText(const QString &title, const QString &ending, std::function<std::string()> make,
                  std::optional<explain::ExportKind> kind = {}) {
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

  void exportReplay(const QString &filter, const QString &ending) {
    ask("Export a replay", filter, ending, [this](const Path &path) { layOutReplay(path); });
  }

  void exportLesson() {
    if (workspace_.annotations().notes.empty()) {
      panels_.notices().postError("a lesson is made of notes; write the first with Ctrl+N");
      return;
    }
    askForLesson(workspace_, &panels_.window(), [this] {
      ask("Save the lesson", kSessionFilter, ".irscope",
          [this](const Path &path) { saveLesson(path); });
    });
  }

  /// It tries the pictures and the exercise first.
  void saveLesson(const Path &path) {
    const std::shared_ptr<Document> document = workspace_.document();
    emit workspace_.messageRequested("Trying the pictures and the exercise…");
    tasks_.run(
        path,
        [path, bytes = document->write(), worker = workspace_.worker,
         known = project_.notesOnDisk(path)](const client::Task &task) {
          std::string handout = lessons::handoutOf(bytes, worker, task.stop);
          client::saveSession(path, handout, known);
          return Document::read(std::move(handout));
        },
        [this, path, document](const std::shared_ptr<Document> &saved) {
          document->playbacks = saved->playbacks;
          document->savedAnnotations = saved->savedAnnotations;
          project_.noteSaved(path, saved->savedAnnotations.notes);
          panels_.notices().dismiss("error");
          emit project_.sourceEdited();
          emit workspace_.messageRequested("Saved " + client::displayName(path));
        },
        [this](const QString &message) {
          panels_.notices().postError("The lesson was not saved: " + message);
        });
  }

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
  commands.bind("file.export",
                [exporter = new Exporter(project, panels, &commands)] { exporter->choose(); });
}

} // namespace irscope::views
