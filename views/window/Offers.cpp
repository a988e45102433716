#include "input/DumpLog.h"
#include "input/Flags.h"
#include "input/OldSyntax.h"
#include "input/Pipelines.h"
#include "query/Failure.h"
#include "views/dialogs/Dialogs.h"
#include "views/widgets/Notices.h"
#include "views/window/MainWindow.h"

#include <QAction>
#include <QRegularExpression>

namespace irscope::views {
namespace {

constexpr size_t kMostChoices = 200;

/// A menu that sets `chosen` to the number of a part, and records that.
template <class Parts>
Notices::Offer choiceOf(const QString &label, const Parts &parts, uint32_t &chosen,
                        Project &project) {
  Notices::Offer offer{label};
  for (uint32_t index = 0; index < std::min(parts.size(), kMostChoices); ++index)
    offer.choices.push_back({qt(parts[index].title), [&chosen, &project, index] {
                               chosen = index + 1;
                               project.rerun();
                             }});
  return offer;
}

} // namespace

void MainWindow::watchForOffers() {
  connect(&project_, &Project::opened, this, [this] {
    notices_->clear();
    offerChoicesOfFile();
    reportOutcome();
  });
  connect(&project_, &Project::failedToOpen, this,
          [this](const QString &message) { notices_->post("error", message, true); });
  connect(&project_, &Project::refusalChanged, this, &MainWindow::reportRefusal);
  connect(&project_, &Project::arrived, this, &MainWindow::reportOutcome);
  connect(&project_.runner, &Runner::began, this, [this] {
    notices_->dismiss("outcome");
    if (project_.selection.part || project_.selection.dump)
      offerChoicesOfFile();
  });
  connect(&project_, &Project::changedOnDisk, this, [this] {
    const bool hasEdits = project_.hasUnsavedSource();
    notices_->post("disk",
                   project_.name() + " has changed on disk." +
                       (hasEdits ? " Reloading drops your edits here." : ""),
                   false, {{"Reload", [this] { attempt([this] { project_.reloadSource(); }); }}});
  });
}

void MainWindow::offerChoicesOfFile() {
  const std::string &source = project_.source();
  jobs::Selection &selection = project_.selection;
  if (const auto dumps = input::dumpsOf(source); !dumps.empty()) {
    notices_->post(
        "parts",
        selection.dump
            ? QString("This is dump %1 of %2 in the log.").arg(selection.dump).arg(dumps.size())
            : "This is a log, with a step for each dump. It holds no reasons.",
        false, {choiceOf("Record from a dump", dumps, selection.dump, project_)});
  } else if (const auto parts = input::partsOf(source);
             parts.size() > 1 && project_.sessionPath().isEmpty()) {
    selection.part = std::max(selection.part, 1U);
    notices_->post(
        "parts",
        QString("This is part %1 of %2 in the file.").arg(selection.part).arg(parts.size()), false,
        {choiceOf("Take another part", parts, selection.part, project_)});
  }
  Notices::Offer own{"Run it"};
  for (const input::Offer &offer : input::offeredPipelines(source))
    if (offer.pipeline != project_.request.origin.pipeline)
      own.choices.push_back({qt(offer.source + ": " + offer.pipeline), [this, offer] {
                               project_.rerunWith(offer.pipeline, offer.allowUnregisteredDialects);
                             }});
  if (!own.choices.empty() && !project_.workspace.isOpen())
    notices_->post("pipeline", "The file names a pipeline of its own.", false, {own});
}

void MainWindow::reportRefusal() {
  const QString &messages = project_.refusal();
  notices_->dismiss("refusal");
  if (messages.isEmpty())
    return;
  if (messages.contains(qt(input::kBadPipeline))) {
    notices_->post("refusal", messages.section('\n', 0, 0).remove("irscope: ").replace(0, 1, 'T'),
                   true,
                   {{"Edit the pipeline…", [this] { command("Edit the pipeline…")->trigger(); }}});
    return;
  }
  std::vector<Notices::Offer> offers;
  if (messages.contains("is older syntax") && input::upgrade(project_.source()).changesAnything())
    offers.push_back({"Upgrade it here", [this] {
                        project_.setSource(input::upgrade(project_.source()).text);
                        project_.rerun();
                      }});
  if (messages.contains(QRegularExpression("error: .*unregistered")) &&
      !project_.request.origin.allowUnregisteredDialects)
    offers.push_back({"Allow unregistered dialects", [this] {
                        project_.request.origin.allowUnregisteredDialects = true;
                        project_.rerun();
                      }});
  // The source is shown with its line marked, so MLIR's copy of that line would only repeat it.
  QStringList lines = messages.split('\n');
  for (qsizetype index = 1; index < lines.size(); ++index)
    if (lines[index].trimmed() == "^")
      lines.remove(--index, 2);
  notices_->post("refusal", lines.join('\n').remove("irscope: "), true, offers);
  showPanel("source");
}

void MainWindow::reportOutcome() {
  const Recording &recording = workspace_.recording();
  const query::Headline failure = workspace_.isOpen() && workspace_.document()->isComplete
                                      ? query::failureOf(recording)
                                      : query::Headline();
  notices_->dismiss("outcome");
  if (failure.title.empty())
    return;
  std::vector<Notices::Offer> offers;
  if (recording.outcome && !recording.outcome->cancelled) {
    QString details = qt(failure.detail.text());
    for (const DiagnosticRow &row :
         recording.trace.at(&Batch::diagnostics, recording.trace.stepCount()))
      details += "\n\n" + qt(query::explain(recording.trace, row).text());
    offers.push_back({recording.outcome->stack.empty() ? "Details" : "Stack", [this, details] {
                        showText("What ended the run",
                                 details + "\n\n" +
                                     qt(workspace_.recording().outcome.value_or(Outcome()).stack),
                                 this);
                        reportOutcome();
                      }});
    offers.push_back({"Save a reproducer…", [this] { command("Save a reproducer…")->trigger(); }});
    offers.push_back({"Suggest changes", [this] { command("Suggest changes")->trigger(); }});
  }
  notices_->post("outcome",
                 recording.outcome ? "The run ended early. Every finished step is kept."
                                   : qt(failure.title.text() + ". " + failure.detail.text()),
                 !offers.empty(), offers);
}

} // namespace irscope::views
