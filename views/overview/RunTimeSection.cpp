#include "client/Profile.h"

#include "explain/passes/CompileTime.h"
#include "explain/passes/RunTime.h"
#include "views/overview/Sections.h"
#include "views/widgets/ItemList.h"
#include <QToolButton>

namespace irscope::views {

namespace {

/// The ops of the input by the time that the result spends on them.
class RunTimeSection : public Section {
public:
  explicit RunTimeSection(Workspace &workspace)
      : Section(workspace, "run-time", "Run time", Workspace::Analyzed),
        list_(add(new ItemList(workspace, "Run time", "", 3))) {
    connect(addControl("Time it", "Compile the result to native code, and time it"),
            &QToolButton::clicked, this, &RunTimeSection::measure);
  }

  [[nodiscard]] bool applies() const override {
    return workspace_.document()->isComplete && workspace_.recording().succeeded();
  }

protected:
  void refresh(int changes) override {
    if (changes & Workspace::Opened) {
      tasks_.evict(kTime);
      clear("");
    }
  }

private:
  static constexpr auto kTime = "time";

  void clear(const QString &placeholder) {
    setNote("");
    list_->setItems({});
    list_->setPlaceholder(placeholder);
  }

  void measure() {
    clear("Compiling and running the result…");
    const std::shared_ptr<Document> document = workspace_.document();
    tasks_.run(
        kTime,
        [document, worker = workspace_.worker](const client::Task &task) {
          return analysis::attribute(
              document->recording.trace,
              client::runTimeOf({std::string_view(*document->bytes)}, worker, task.stop));
        },
        [this, document](analysis::AttributedTime time) {
          present(document->runTime.emplace(std::move(time)));
          emit workspace_.timed();
        },
        [this](const QString &message) { clear(message); });
  }

  void present(const analysis::AttributedTime &time) {
    constexpr double kLeastListed = 0.01;
    std::vector<Item> items{{.title = Sentence(explain::summaryOf(time))}};
    for (const auto [op, seconds] : time.ops)
      if (seconds >= kLeastListed * time.whole.seconds)
        items.push_back({.title = Sentence() << explain::Namer(workspace_.trace())(op),
                         .note = qt(explain::shareOf(seconds, time.whole.seconds)),
                         .target = op});
    setNote(qt(explain::textOfSeconds(time.whole.seconds)));
    list_->setPlaceholder("");
    list_->setItems(std::move(items));
  }

  ItemList *list_;
  client::Tasks tasks_;
};

} // namespace

Section *makeRunTimeSection(Workspace &workspace) { return new RunTimeSection(workspace); }

} // namespace irscope::views
