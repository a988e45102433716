#include "views/state/Suggester.h"

#include "support/Strings.h"
#include "views/state/Project.h"

namespace irscope::views {
namespace {

constexpr auto kSearch = "search";

/// `source` with `edited` in place of `input`, which is a part of it behind blank lines. Null if
/// the input was made from the source in another way.
std::optional<std::string> withEdit(std::string source, std::string_view input,
                                    std::string_view edited) {
  if (source == input)
    return std::string(edited);
  const size_t blank = std::min(input.find_first_not_of('\n'), edited.find_first_not_of('\n'));
  size_t start = 0;
  for (size_t line = 0; line < blank && start < source.size(); ++line)
    start = std::min(source.find('\n', start), source.size() - 1) + 1;
  if (blank > input.size() ||
      !std::string_view(source).substr(start).starts_with(input.substr(blank)))
    return std::nullopt;
  return source.replace(start, input.size() - blank, edited.substr(blank));
}

} // namespace

Suggester::Suggester(Project &project) : QObject(&project), project_(project) {
  project.workspace.onOpened(this, [this] {
    if (!std::exchange(isApplying_, false)) {
      formerRun_.reset();
      retested_.clear();
    }
    clear();
  });
  connect(&project, &Project::inputErrorChanged, this,
          [this] { isApplying_ &= !project_.inputError(); });
  connect(&project, &Project::runCompleted, this, [this] {
    if (!retested_.empty())
      start();
  });
  tasks_.onNotTrusted = project_.workspace.askingForTrust([this] { start(); });
}

void Suggester::clear() {
  tasks_.evict(kSearch);
  results_ = {};
  activity_.clear();
  hasSearched_ = false;
  emit changed();
}

void Suggester::refuse(const QString &why) { emit project_.workspace.messageRequested(why); }

bool Suggester::isRunning() const { return tasks_.isPending(kSearch); }

void Suggester::start() {
  if (isRunning())
    return;
  if (!project_.workspace.document()->isComplete) {
    refuse("Suggestions need a finished recording.");
    return;
  }
  const auto work = [this, worker = project_.workspace.worker,
                     document = project_.workspace.document()](const client::Task &task) {
    const auto onProgress = [&](std::string_view activity) {
      task.post([this, text = qt(activity)] {
        activity_ = text;
        emit changed();
      });
    };
    const auto onFound = [&](const suggest::Suggestions &soFar) {
      task.post([this, soFar] {
        results_ = soFar;
        emit changed();
      });
    };
    return suggest::suggest(
        document->recording, *document->bytes, worker,
        {.edits = true, .onProgress = onProgress, .onFound = onFound, .stop = task.stop});
  };
  const auto finish = [this](suggest::Suggestions results, const QString &error) {
    results_ = std::move(results);
    retested_.clear();
    activity_ = error;
    hasSearched_ = true;
    emit changed();
  };
  results_ = {};
  hasSearched_ = false;
  activity_ = "Starting the search";
  tasks_.run(
      kSearch, work, [finish](suggest::Suggestions results) { finish(std::move(results), {}); },
      [finish](const QString &message) { finish({}, message); });
  emit changed();
}

void Suggester::stop() { tasks_.stop(kSearch); }

const suggest::Suggestion *Suggester::find(size_t id) const {
  const auto match = std::ranges::find(found(), id, &suggest::Suggestion::id);
  return match == found().end() ? nullptr : &*match;
}

const suggest::Suggestion *Suggester::bestFor(std::span<const OpId> ops) const {
  const suggest::Suggestion *best = nullptr;
  ptrdiff_t most = 0;
  for (const suggest::Suggestion &each : found()) {
    const ptrdiff_t count = std::ranges::count_if(
        ops, [&](OpId op) { return std::ranges::binary_search(each.removed, op); });
    if (count > most || (best && count == most && each.parts < best->parts)) {
      best = &each;
      most = count;
    }
  }
  return best;
}

void Suggester::apply(const suggest::Suggestion &suggestion) {
  const std::string &input = project_.workspace.recording().origin.input;
  if (!project_.isInput(input)) {
    refuse("The source has changed since this run. Run it again, and then ask for suggestions.");
    return;
  }

  // Running it clears the list that the suggestion is in.
  const std::string pipeline = suggestion.pipeline;
  const QString change = qt(suggestion.gain.change);
  retested_.clear();
  for (const suggest::Suggestion &other : found())
    if (other.id != suggestion.id && !other.isChecking && other.parts == 1 &&
        !contains(suggestion.gain.change, other.gain.change))
      retested_.push_back(other.gain.change);
  formerRun_ = project_.workspace.document();
  isApplying_ = true;
  project_.edit("the applied fix", [&] {
    if (suggestion.input) {
      const std::optional<std::string> whole =
          withEdit(project_.source(), input, *suggestion.input);
      if (!whole)
        project_.selection = {};
      project_.setSource(whole.value_or(*suggestion.input));
    }
    if (!suggestion.schedule.empty())
      project_.setSchedule(std::string(protocol::kSuggestedSchedule), suggestion.schedule);
    clear();
    project_.rerunWith(pipeline, false);
  });
  emit applied(change);
}

void Suggester::fork(const suggest::Suggestion &suggestion) {
  emit project_.forkRequested(
      suggest::requestFor(suggestion, project_.workspace.recording().origin));
}

} // namespace irscope::views
