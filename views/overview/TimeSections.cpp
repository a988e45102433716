#include "client/Profile.h"
#include "explain/passes/CompileTime.h"
#include "explain/passes/RunTime.h"
#include "views/overview/Sections.h"
#include "views/widgets/ItemList.h"

namespace irscope::views {
namespace {

constexpr auto kMeasure = "measure";
/// Less than this share of the whole time is not listed.
constexpr double kLeastShare = 0.01;

/// A list of times, which is empty until the user has them measured.
class TimeSection : public Section {
public:
  TimeSection(Workspace &workspace, const QString &name, const QString &title, int titleLines)
      : Section(workspace, name, title, Workspace::Analyzed),
        list_(add(new ItemList(workspace, title, "", titleLines))) {}

protected:
  void refresh(int changes) override {
    if (changes & Workspace::Opened) {
      tasks_.evict(kMeasure);
      say("");
    }
  }

  void list(std::vector<Item> items, const QString &note) {
    setNote(note);
    list_->setPlaceholder("");
    list_->setItems(std::move(items));
  }

  void say(const QString &placeholder) {
    list({}, "");
    list_->setPlaceholder(placeholder);
  }

  client::Tasks tasks_;

private:
  ItemList *list_;
};

/// The passes by their time, each with its costliest patterns.
class CompileTimeSection : public TimeSection {
public:
  explicit CompileTimeSection(Workspace &workspace)
      : TimeSection(workspace, "compile-time", "Compile time", 1) {
    connect(addControl("Measure", "Run the passes again with no recording, and time them"),
            &QToolButton::clicked, this, &CompileTimeSection::measure);
  }

  [[nodiscard]] bool applies() const override {
    return workspace_.document()->isComplete && workspace_.recording().hasMlirInput() &&
           workspace_.recording().ending().status <= Status::Failed;
  }

private:
  void measure() {
    say("Running the passes…");
    tasks_.onNotTrusted = workspace_.askingForTrust([this] { measure(); });
    tasks_.run(
        kMeasure,
        [document = workspace_.document(), worker = workspace_.worker](const client::Task &task) {
          return client::compileTimeOf(document->recording.origin, document->recording.ending(),
                                       worker, task.stop);
        },
        [this](const CompileTime &time) { present(time); },
        [this](const QString &message) { say(message); });
  }

  void present(const CompileTime &time) {
    std::vector<Item> items;
    const auto addRow = [&](Sentence title, double seconds, int depth) {
      if (seconds >= kLeastShare * time.seconds)
        items.push_back({.title = std::move(title),
                         .note = qt(explain::shareOf(seconds, time.seconds)),
                         .depth = depth,
                         .isBold = depth == 0});
    };
    for (const CompileTime::Pass &pass : time.passes) {
      addRow(Sentence(pass.name), pass.seconds, 0);
      for (const CompileTime::Pattern &pattern : time.patterns)
        if (pattern.pass == pass.name)
          addRow(Sentence(pattern.name) << " · " << explain::successOf(pattern), pattern.seconds,
                 1);
    }
    const bool hasOverrides = !workspace_.recording().origin.overrides.empty();
    list(std::move(items), qt(explain::textOfSeconds(time.seconds)) +
                               (hasOverrides ? ", including the recorder's time" : ""));
  }
};

/// The ops of the input by the time that the result spends on them.
class RunTimeSection : public TimeSection {
public:
  explicit RunTimeSection(Workspace &workspace)
      : TimeSection(workspace, "run-time", "Run time", 3) {
    connect(addControl("Time it", "Compile the result to native code, and time it"),
            &QToolButton::clicked, this, &RunTimeSection::measure);
  }

  [[nodiscard]] bool applies() const override {
    return workspace_.document()->isComplete && workspace_.recording().succeeded();
  }

private:
  void measure() {
    say("Compiling and running the result…");
    const std::shared_ptr<Document> document = workspace_.document();
    tasks_.run(
        kMeasure,
        [document, worker = workspace_.worker](const client::Task &task) {
          return analysis::attribute(
              document->recording.trace,
              client::runTimeOf({std::string_view(*document->bytes)}, worker, task.stop));
        },
        [this, document](analysis::AttributedTime time) {
          present(document->runTime.emplace(std::move(time)));
          emit workspace_.timed();
        },
        [this](const QString &message) { say(message); });
  }

  void present(const analysis::AttributedTime &time) {
    std::vector<Item> items{{.title = Sentence(explain::summaryOf(time))}};
    for (const auto [op, seconds] : time.ops)
      if (seconds >= kLeastShare * time.whole.seconds)
        items.push_back({.title = Sentence() << explain::Namer(workspace_.trace())(op),
                         .note = qt(explain::shareOf(seconds, time.whole.seconds)),
                         .target = op});
    list(std::move(items), qt(explain::textOfSeconds(time.whole.seconds)));
  }
};

} // namespace

Section *makeCompileTimeSection(Workspace &workspace) { return new CompileTimeSection(workspace); }
Section *makeRunTimeSection(Workspace &workspace) { return new RunTimeSection(workspace); }

} // namespace irscope::views
