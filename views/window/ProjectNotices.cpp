#include "views/window/ProjectNotices.h"

#include "client/Record.h"
#include "explain/passes/Failure.h"
#include "input/OldSyntax.h"
#include "input/RunLines.h"
#include "input/SourceText.h"
#include "lessons/Staging.h"
#include "logs/LogState.h"
#include "support/Text.h"
#include "views/commands/Commands.h"
#include "views/dialogs/Dialogs.h"
#include "views/look/Markup.h"
#include "views/state/CatalogLoader.h"
#include "views/state/Steerer.h"
#include "views/state/Suggester.h"
#include "views/widgets/Notices.h"
#include "views/window/PanelLayout.h"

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
                               project.edit("the choice of a part", [&] {
                                 chosen = index + 1;
                                 project.selection.toDump = 0;
                                 project.rerun();
                               });
                             }});
  return offer;
}

class ProjectNotices : public QObject {
public:
  ProjectNotices(Project &project, PanelLayout &panels, Commands &commands);

private:
  void offerChoicesOfFile();
  void offerDumps(const std::vector<logs::Dump> &dumps);
  void lookForWorkingPipeline();
  void offerWorkingPipeline();
  void offerUnreadSteps();
  void offerToCatchUp(const Path &file);
  void reportInputError();
  void reportOutcome();
  void offerTrust(const QString &why, const std::function<void()> &retry);
  [[nodiscard]] Notices::Offer offerOf(CommandId id) const {
    return {qt(id.row->label), [this, id] { commands_.trigger(id); }};
  }

  Project &project_;
  Workspace &workspace_ = project_.workspace;
  PanelLayout &panels_;
  Notices &notices_ = panels_.notices();
  Commands &commands_;
  CatalogLoader catalog_;
  bool isFirstRun_ = false;
  bool awaitsFix_ = false;
};

ProjectNotices::ProjectNotices(Project &project, PanelLayout &panels, Commands &commands)
    : QObject(&panels.notices()), project_(project), panels_(panels), commands_(commands) {
  connect(&project_, &Project::opened, this, [this] {
    notices_.clear();
    isFirstRun_ = project_.sessionPath().empty() && !project_.lesson();
    awaitsFix_ = false;
    offerChoicesOfFile();
    offerUnreadSteps();
    reportOutcome();
    if (const size_t notes = workspace_.annotations().notes.size();
        notes && workspace_.document()->place && !lessons::isLesson(workspace_.annotations()))
      notices_.post(
          "tour",
          qt("This session opens where it was saved. It has " + counted(notes, "note") + '.'),
          false, {{"Start the tour", [this] { emit workspace_.tourStopRequested(0); }}});
  });
  workspace_.onOpened(this, [this] {
    notices_.dismiss("fix");
    awaitsFix_ = false;
  });
  connect(&project_, &Project::runCompleted, this, &ProjectNotices::lookForWorkingPipeline);
  connect(project_.suggester, &Suggester::changed, this, &ProjectNotices::offerWorkingPipeline);
  connect(&project_, &Project::readingChanged, this, &ProjectNotices::offerUnreadSteps);
  connect(&project_, &Project::failedToOpen, this,
          [this](const QString &message) { notices_.post("error", message, true); });
  connect(&workspace_, &Workspace::trustWanted, this, &ProjectNotices::offerTrust);
  connect(&project_, &Project::inputErrorChanged, this, &ProjectNotices::reportInputError);
  connect(&project_, &Project::runCompleted, this, &ProjectNotices::reportOutcome);
  connect(&project_.runner, &Runner::documentReplaced, this, [this] {
    notices_.dismiss("outcome");

    offerUnreadSteps();
    if (project_.selection.part || project_.selection.dump)
      offerChoicesOfFile();
  });
  connect(&project_, &Project::changedOnDisk, this, &ProjectNotices::offerToCatchUp);
  connect(project_.steerer, &Steerer::failed, &notices_, &Notices::postError);
}

void ProjectNotices::offerChoicesOfFile() {
  const std::string &source = project_.source();
  client::Selection &selection = project_.selection;
  if (const auto dumps = logs::dumpsOf(source); !dumps.empty()) {
    offerDumps(dumps);
    // Opening a session runs nothing.
    if (project_.sessionPath().empty())
      catalog_.load([this] {
        if (const auto now = logs::dumpsOf(project_.source()); !now.empty())
          offerDumps(now);
      });
  } else if (const auto parts = input::partsOf(source);
             parts.size() > 1 && project_.sessionPath().empty()) {
    selection.part = std::max(selection.part, 1U);
    notices_.post(
        "parts",
        QString("This is part %1 of %2 in the file.").arg(selection.part).arg(parts.size()), false,
        {choiceOf("Take another part", parts, selection.part, project_)});
  }
  Notices::Offer own{"Run it"};
  for (const input::Offer &offer : input::offeredPipelines(source, project_.sourcePath()))
    if (offer.pipeline != project_.request.origin.pipeline)
      own.choices.push_back(
          {qt(offer.source + ": " + offer.pipeline), [this, offer] { project_.rerunWith(offer); }});
  if (!own.choices.empty() && !project_.workspace.isOpen())
    notices_.post("pipeline", "The file names a pipeline of its own.", false, {own});
}

void ProjectNotices::lookForWorkingPipeline() {
  const Recording &recording = workspace_.recording();
  awaitsFix_ = std::exchange(isFirstRun_, false) && recording.ending().status == Status::Failed &&
               recording.hasMlirInput() &&
               recording.origin.pipeline == input::presets().front().pipeline;
  if (awaitsFix_)
    project_.suggester->start();
}

void ProjectNotices::offerWorkingPipeline() {
  Suggester &suggester = *project_.suggester;
  const auto found = std::ranges::find_if(suggester.found(), [](const suggest::Suggestion &each) {
    return !each.input && !each.isChecking;
  });
  if (!awaitsFix_ || found == suggester.found().end())
    return;
  awaitsFix_ = false;
  notices_.post("fix",
                "The default pipeline fails on this file, and another one works. " +
                    qt(capitalized(found->gain.change)) +
                    (found->check.verdict == CheckVerdict::Same
                         ? "; the results were checked."
                         : "; the results could not be checked."),
                false, {{"Run that pipeline", [this, pipeline = found->pipeline] {
                           project_.rerunWith(pipeline, false);
                         }}});
}

void ProjectNotices::offerDumps(const std::vector<logs::Dump> &dumps) {
  client::Selection &selection = project_.selection;
  std::vector offers{choiceOf("Record from a dump", dumps, selection.dump, project_)};
  Notices::Offer replay{"Record a pass rewrite by rewrite"};
  const std::vector<logs::DumpCause> causes = logs::causesOf(dumps);
  for (uint32_t index = 1; index < dumps.size() && replay.choices.size() < kMostChoices; ++index)
    if (CatalogLoader::catalog().passes.contains(causes[index].pass))
      replay.choices.push_back(
          {qt(concat("Dump ", index + 1, ": ", causes[index].pass)), [this, index] {
             project_.selection.dump = index;
             project_.selection.toDump = index + 1;
             project_.rerun();
           }});
  if (!replay.choices.empty())
    offers.push_back(replay);
  const QString text =
      selection.toDump ? QString("This runs the passes from dump %1 to dump %2 of the log. A log "
                                 "does not show their options, so they have none.")
                             .arg(selection.dump)
                             .arg(selection.toDump)
      : selection.dump
          ? QString("This is dump %1 of %2 in the log.").arg(selection.dump).arg(dumps.size())
          : "This is a log, with a step for each dump. Which op continues which is inferred, and "
            "it holds no reasons.";
  notices_.post("parts", text, false, offers);
}

void ProjectNotices::offerUnreadSteps() {
  const std::optional<StepIndex> steps = workspace_.document()->stepsInFile;
  if (!steps || project_.isReadingRest())
    notices_.dismiss("unread");
  else
    notices_.post("unread",
                  qt(concat("Only the beginning of this long session has been read. Its ", *steps,
                            " steps and their totals are read when you take a step.")),
                  false, {{"Read them now", [this] { project_.readRest(); }}});
}

void ProjectNotices::offerToCatchUp(const Path &file) {
  const bool dropsEdits = project_.hasUnsavedEditsOf(file);
  const auto catchUp = [this, file] { notices_.attempt([&] { project_.catchUpWith(file); }); };
  if (project_.followsDisk && !dropsEdits) {
    catchUp();
    return;
  }
  notices_.post("disk",
                client::displayName(file.filename()) + " has changed on disk." +
                    (dropsEdits ? " Reading it again drops your edits here." : ""),
                false, {{"Record and check again", catchUp}, {"Always do that", [this, catchUp] {
                                                                project_.followsDisk = true;
                                                                catchUp();
                                                              }}});
}

void ProjectNotices::reportInputError() {
  using Kind = WorkerError::Kind;
  const std::optional<WorkerError> &error = project_.inputError();
  notices_.dismiss("input");
  // While the user types, the editor marks the error in place.
  if (!error || project_.followsTyping())
    return;
  if (error->kind == Kind::Pipeline) {
    notices_.post("input", qt(error->firstLine()), true, {offerOf("edit.pipeline")});
    return;
  }
  QString text = qt(error->text());
  std::vector<Notices::Offer> offers;
  if (error->kind == Kind::OldSyntax)
    offers.push_back({"Upgrade it here", [this] {
                        project_.setSource(input::upgrade(project_.source()).text);
                        project_.rerun();
                      }});
  if (error->kind == Kind::UnregisteredDialect)
    offers.push_back({"Allow unregistered dialects",
                      [this] { project_.rerunWith(project_.request.origin.pipeline, true); }});
  notices_.post("input", text, true, offers);
  panels_.show("source");
}

void ProjectNotices::offerTrust(const QString &why, const std::function<void()> &retry) {
  notices_.dismiss("error");
  notices_.post("trust", upperFirst(why) + '.', true, {{"Trust it and run again", [this, retry] {
                                                          workspace_.worker.isTrusted = true;
                                                          retry();
                                                        }}});
}

void ProjectNotices::reportOutcome() {
  const Recording &recording = workspace_.recording();
  const explain::Headline failure = workspace_.isOpen() && workspace_.document()->isComplete
                                        ? explain::failureOf(recording)
                                        : explain::Headline();
  notices_.dismiss("outcome");
  notices_.dismiss("trust");
  if (const Denial denial = recording.ending().denial; denial != Denial::None) {
    offerTrust(qt(explain::describe(denial)), [this] { project_.rerun(); });
    return;
  }
  if (failure.title.empty())
    return;
  std::vector<Notices::Offer> offers;
  if (recording.outcome && !recording.outcome->cancelled) {
    QString details = qt(failure.detail.text());
    for (const DiagnosticRow &row :
         recording.trace.rowsAt<DiagnosticRow>(recording.trace.stepCount()))
      details += "\n\n" + qt(explain::sentenceFor(recording.trace, row).text());
    offers.push_back({recording.outcome->stack.empty() ? "Details" : "Stack", [this, details] {
                        showText("What ended the run",
                                 details + "\n\n" +
                                     qt(workspace_.recording().outcome.value_or(Outcome()).stack),
                                 &panels_.window());
                        reportOutcome();
                      }});
  }
  notices_.post("outcome",
                recording.outcome ? "The run ended early. Every finished step is kept."
                                  : qt(failure.title.text() + ". " + failure.detail.text()),
                !offers.empty(), offers);
}

} // namespace

void postNoticesOf(Project &project, PanelLayout &panels, Commands &commands) {
  new ProjectNotices(project, panels, commands);
}

} // namespace irscope::views
