#pragma once

#include "explain/passes/IdlePasses.h"
#include "views/widgets/ItemList.h"

namespace irscope::views {

/// Empty fields let everything through.
struct StepFilter {
  QString function;
  std::optional<StepKind> kind;
  QString text;

  [[nodiscard]] bool isEmpty() const { return function.isEmpty() && !kind && text.isEmpty(); }
};

/// The steps by phase, with each run of clean-ups folded into one row. A pass that changed nothing
/// is a row with no steps.
class StepModel : public ItemModel {
public:
  StepModel(Workspace &workspace, QObject *parent) : ItemModel(parent), workspace_(workspace) {}

  void reset(const StepFilter &filter);
  /// Adds the rows of the steps that have arrived.
  void extend();
  /// The row of a step. For a clean-up it is a child of its run's row. Invalid if filtered out.
  [[nodiscard]] QModelIndex indexOf(StepIndex step) const;
  [[nodiscard]] size_t shownSteps() const;
  /// Null for other rows.
  [[nodiscard]] const explain::IdlePass *idlePassAt(const QModelIndex &index) const;

  [[nodiscard]] Item item(const QModelIndex &index) const override;
  [[nodiscard]] int rowCount(const QModelIndex &parent) const override;
  [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex &parent) const override;
  [[nodiscard]] QModelIndex parent(const QModelIndex &child) const override;

private:
  struct Group {
    size_t phase = 0; ///< Past the last for an idle pass.
    std::vector<explain::Phase::Item> items;
    uint32_t stepCount = 0;
    std::optional<explain::IdlePass> idle;
  };

  [[nodiscard]] bool passes(StepIndex step) const;
  void addRows(size_t phase, std::span<const explain::Phase::Item> items);
  void addIdlePasses();
  /// The row of the group that `index` is in; -1 for a group.
  [[nodiscard]] int groupOf(const QModelIndex &index) const;
  [[nodiscard]] Item stepItem(StepIndex step) const;

  Workspace &workspace_;
  StepFilter filter_;
  std::vector<Group> groups_;
  StepIndex seen_ = 0;
  bool hasIdlePasses_ = false;
};

} // namespace irscope::views
