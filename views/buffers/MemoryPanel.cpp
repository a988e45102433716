#include "support/Text.h"
#include "views/buffers/MemoryCharts.h"
#include "views/widgets/Labels.h"
#include "views/window/Panels.h"

#include <QTimer>

namespace irscope::views {
namespace {

constexpr auto kEstimate = "estimate";
constexpr auto kPlot = "plot";
constexpr uint32_t kMostOpsAtOnce = 3000;
/// A large function's memory is worked out once the steps stand still.
constexpr int kDebounceMilliseconds = 150;

class MemoryPanel : public Panel {
public:
  explicit MemoryPanel(Workspace &workspace)
      : Panel(workspace, "memory", "Memory",
              Workspace::Stepped | Workspace::Selected | Workspace::Analyzed) {
    coverDuringQuestions();
    auto *row = new QHBoxLayout(add(new QWidget, 0));
    row->setContentsMargins(8, 2, 8, 0);
    row->addWidget(summary_, 1);
    chart_ = add(new LifetimeChart(workspace));
    plot_ = add(new CostPlot(workspace));
    plot_->hide();
    QToolButton *toggle =
        addControl("Plot", "Plot allocations, copied bytes and peak over the steps");
    toggle->setCheckable(true);
    connect(toggle, &QToolButton::toggled, this, [this](bool plots) {
      chart_->setVisible(!plots);
      plot_->setVisible(plots);
      invalidate(Workspace::Analyzed);
    });
    debounce_.setSingleShot(true);
    connect(&debounce_, &QTimer::timeout, this, [this] {
      debouncing_.reset();
      estimate();
    });
  }

protected:
  void refresh(int changes) override {
    const std::shared_ptr<Document> &document = workspace_.document();
    if (changes & Workspace::Opened) {
      tasks_.evict(kEstimate);
      tasks_.evict(kPlot);
      chart_->setMemory({});
      plot_->setSamples({});
      summary_->setText("");
      isPlotted_ = false;
    }
    if (!plot_->isHidden() && document->isComplete && !std::exchange(isPlotted_, true))
      tasks_.run(
          kPlot, [document] { return analysis::costCurve(document->recording.trace); },
          [this](std::vector<analysis::CostSample> samples) {
            plot_->setSamples(std::move(samples));
          });
    plot_->update();
    if (changes & ~(Workspace::Stepped | Workspace::Selected))
      chart_->viewport()->update();
    chart_->followSelection();
    if (changes == Workspace::Selected && workspace_.function() == function_)
      return;
    if (workspace_.trace().opCount() <= kMostOpsAtOnce) {
      show(analysis::Memory(workspace_.ir()).withCurrentPositions(workspace_.function()));
    } else if (document->isComplete) {
      debouncing_.emplace();
      debounce_.start(kDebounceMilliseconds);
    }
  }

private:
  void estimate() {
    if (workspace_.document()->isComplete)
      tasks_.run(
          kEstimate,
          [document = workspace_.document(), ir = workspace_.ir(),
           function = workspace_.function()] {
            return analysis::Memory(ir).withCurrentPositions(function);
          },
          [this](analysis::FunctionMemory memory) { show(std::move(memory)); });
  }

  void show(analysis::FunctionMemory memory) {
    function_ = memory.function;
    const std::string least =
        memory.leastPeak.nominal() < memory.peak.nominal()
            ? concat(" (", explain::textOf(memory.leastPeak), " if freed early)")
            : "";
    summary_->setText(memory.lifetimes.empty()
                          ? ""
                          : qt(concat("Peak ", explain::textOf(memory.peak), least, ", in @",
                                      workspace_.ir().symbol(function_))));
    summary_->parentWidget()->setVisible(!memory.lifetimes.empty());
    chart_->setMemory(std::move(memory));
  }

  ElidedLabel *summary_ = new ElidedLabel;
  LifetimeChart *chart_ = nullptr;
  CostPlot *plot_ = nullptr;
  OpId function_{};
  bool isPlotted_ = false;
  QTimer debounce_;
  std::optional<client::Busy> debouncing_;
  client::Tasks tasks_;
};

} // namespace

Panel *makeMemoryPanel(Workspace &workspace) { return new MemoryPanel(workspace); }

} // namespace irscope::views
