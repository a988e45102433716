#include "views/state/Steerer.h"

#include "analysis/stepping/Overrides.h"
#include "client/Overrides.h"
#include "explain/stepping/Overrides.h"
#include "views/state/Project.h"

namespace irscope::views {
namespace {

constexpr auto kOverride = "override";

} // namespace

Steerer::Steerer(Project &project) : QObject(&project), project_(project) {
  connect(&project.workspace, &Workspace::overrideRemovalRequested, this, &Steerer::remove);
  project.workspace.onOpened(this, [this] { tasks_.evict(kOverride); });
}

void Steerer::add(const Override &given) {
  Workspace &workspace = project_.workspace;
  if (!project_.isInput(workspace.recording().origin.input)) {
    emit failed("The source has changed since this run. Run it again first.");
    return;
  }
  emit workspace.messageRequested(qt("Recording again: " + explain::describe(given) + "…"));
  tasks_.onNotTrusted = project_.workspace.askingForTrust([this, given] { add(given); });
  tasks_.run(
      kOverride,
      [given, origin = workspace.recording().origin,
       worker = workspace.worker](const client::Task &task) {
        return Document::read(client::fork(origin, {given}, worker, {.stop = task.stop}).session);
      },
      [this, given](const std::shared_ptr<Document> &fork) { open(fork, given); },
      [this](const QString &message) { emit failed(message); });
}

void Steerer::open(const std::shared_ptr<Document> &fork, const Override &given) {
  const Recording &recording = fork->recording;
  const std::vector<Override> &all = recording.origin.overrides;
  const std::shared_ptr<Document> former = project_.workspace.document();
  if (const OverrideRow *use =
          analysis::useOf(recording.trace, std::ranges::find(all, given) - all.begin()))
    project_.goWhenComplete(use->step + (given.flips() ? 1 : 0));
  project_.edit("the override", [&] { project_.continueWith(fork); });
  emit project_.workspace.messageRequested({});
  emit forked(former);
  if (recording.succeeded())
    project_.checker.check();
}

void Steerer::remove(size_t index) {
  project_.edit("the override", [&] {
    std::erase(project_.request.origin.overrides,
               project_.workspace.recording().origin.overrides.at(index));
  });
  project_.rerun();
}

} // namespace irscope::views
