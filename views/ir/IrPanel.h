#pragma once

#include "views/ir/IrView.h"
#include "views/widgets/Panel.h"

namespace irscope::views {

class IrPanel : public Panel {
public:
  explicit IrPanel(Workspace &workspace);

  [[nodiscard]] IrView &view() const { return *view_; }

protected:
  void refresh(int changes) override;

private:
  ElidedLabel *before_;
  ElidedLabel *after_;
  IrView *view_ = nullptr;
};

} // namespace irscope::views
