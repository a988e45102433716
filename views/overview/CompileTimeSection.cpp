#include "client/Profile.h"
#include "explain/passes/CompileTime.h"
#include "views/overview/Sections.h"
#include "views/widgets/ItemList.h"

#include <QToolButton>

namespace irscope::views {
namespace {

constexpr auto kMeasure = "measure";
/// Less than this share of the run is not listed.
constexpr double kLeastShare = 0.01;

/// The passes by their time, each with its costliest patterns.
class CompileTimeSection : public Section {
public:
  explicit CompileTimeSection(Workspace &workspace)
      : Section(workspace, "compile-time", "Compile time", Workspace::Analyzed),
        list_(add(new ItemList(workspace, "Compile time", "", 1))) {
    connect(addControl("Measure", "Run the passes again with no recording, and time them"),
            &QToolButton::clicked, this, &CompileTimeSection::measure);
  }

  [[nodiscard]] bool applies() const override {
    return workspace_.document()->isComplete && workspace_.recording().hasMlirInput() &&
           workspace_.recording().ending().status <= Status::Failed;
  }

protected:
  void refresh(int changes) override {
    if (changes & Workspace::Opened) {
      tasks_.evict(kMeasure);
      clear("");
    }
  }

private:
  void clear(const QString &placeholder) {
    setNote("");
    list_->setItems({});
    list_->setPlaceholder(placeholder);
  }

  void measure() {
    clear("Running the passes…");
    tasks_.onNotTrusted = workspace_.askingForTrust([this] { measure(); });
    tasks_.run(
        kMeasure,
        [document = workspace_.document(), worker = workspace_.worker](const client::Task &task) {
          return client::compileTimeOf(document->recording.origin, document->recording.ending(),
                                       worker, task.stop);
        },
        [this](const CompileTime &time) { present(time); },
        [this](const QString &message) { clear(message); });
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
    setNote(qt(explain::textOfSeconds(time.seconds)) +
            (workspace_.recording().origin.overrides.empty() ? "" : ", with the recorder's own"));
    list_->setPlaceholder("");
    list_->setItems(std::move(items));
  }

  ItemList *list_;
  client::Tasks tasks_;
};

} // namespace

Section *makeCompileTimeSection(Workspace &workspace) { return new CompileTimeSection(workspace); }

} // namespace irscope::views
