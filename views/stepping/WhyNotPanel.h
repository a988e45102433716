#pragma once

#include "explain/passes/WhyNot.h"
#include "views/window/Panels.h"

class QComboBox;

namespace irscope::views {

class ItemList;

/// Asks why a pass left an op. It runs the pass again, so it does that only when told to.
class WhyNotPanel : public Panel {
public:
  explicit WhyNotPanel(Workspace &workspace);

  /// About the selection, and the pass that was chosen or else the likeliest.
  void askAboutSelection();

protected:
  void refresh(int changes) override;

private:
  [[nodiscard]] QString likeliestPass() const;
  void ask(OpId op);
  void showAnswer(const explain::WhyNot &answer);
  void clear(const QString &placeholder);

  QComboBox *passes_;
  ItemList *list_ = nullptr;
  QToolButton *button_;
  OpId asked_{};
  bool isPassChosen_ = false;
  client::Tasks tasks_;
};

} // namespace irscope::views
