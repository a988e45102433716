#pragma once

#include "views/widgets/Panel.h"

namespace irscope::views {

/// A view that a screen reader takes for a slider over the steps, and that reads out each one.
class StepSlider : public View {
public:
  StepSlider(Workspace &workspace, int interests);

protected:
  void announceStep();

private:
  class Accessible;
};

} // namespace irscope::views
