#pragma once

#include "views/widgets/Panel.h"

class QPushButton;

namespace irscope::views {

class Project;

/// The copies, allocations and peak of the last step, and the verdict on its results.
class TotalsRow : public View {
public:
  explicit TotalsRow(Project &project);

protected:
  void refresh(int changes) override;

private:
  class Tile;

  void count();
  void showVerdict();
  void checkOrReveal();

  Project &project_;
  Tile *copies_;
  Tile *allocations_;
  Tile *peak_;
  Tile *result_;
  QPushButton *check_;
  client::Tasks tasks_;
};

} // namespace irscope::views
