#pragma once

#include "views/ir/IrView.h"
#include "views/widgets/Panel.h"

namespace irscope::views {

class SentenceLabel;

class IrPanel : public Panel {
public:
  explicit IrPanel(Workspace &workspace);

  [[nodiscard]] IrView &view() const { return *view_; }

protected:
  void refresh(int changes) override;

private:
  void addViewMenu();
  void showCaptions();

  QWidget *captions_ = new QWidget;
  ElidedLabel *before_;
  ElidedLabel *after_;
  /// What came of running each side.
  std::array<SentenceLabel *, 2> runs_{};
  QWidget *runsBox_ = new QWidget;
  IrView *view_ = nullptr;
};

} // namespace irscope::views
