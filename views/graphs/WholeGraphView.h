#pragma once

#include "graph/Whole.h"
#include "views/graphs/GraphCanvas.h"
#include "views/graphs/Layouts.h"
#include "views/widgets/Panel.h"

class QComboBox;
class QLineEdit;

namespace irscope::views {

/// A whole function at the workspace's step, with its repeats folded, and a search.
class WholeGraphView : public View {
public:
  /// Which function it shows while nothing is selected and the user has chosen none.
  enum class Subject : uint8_t { Largest, OfStep };

  explicit WholeGraphView(Workspace &workspace, Subject subject = Subject::Largest);

  [[nodiscard]] GraphCanvas &canvas() const { return *canvas_; }
  [[nodiscard]] bool isDrawing() const;

  /// Called when it has a new drawing, or has given up.
  std::function<void()> onDrawn = [] {};

protected:
  void refresh(int changes) override;
  bool eventFilter(QObject *watched, QEvent *event) override;

private:
  /// What only a walk over the recording can tell.
  struct Survey {
    graph::Graph graph;
    OpId function{};
    std::vector<OpId> functions;
    std::vector<OpId> matches;
  };

  void request();
  void adopt(Survey survey);
  void present(std::optional<Drawing> drawing);
  void listFunctions(const std::vector<OpId> &functions);
  void change(const std::function<void()> &edit);
  void goToMatch(int by);
  void showMatches();

  Subject subject_;
  GraphCanvas *canvas_;
  QComboBox *functions_;
  QLineEdit *search_;
  ElidedLabel *tally_;
  graph::WholeOptions options_;
  /// The one that the user chose, in the list or by selecting something in it.
  OpId chosenFunction_{};
  std::vector<OpId> matches_;
  bool wantsFirstMatch_ = false;
  GraphCanvas::Motion motion_ = GraphCanvas::Motion::FollowChange;
  bool isOutdated_ = false;
  Layouts layouts_;
  client::Tasks tasks_;
};

} // namespace irscope::views
