#pragma once

#include "explain/passes/IdlePasses.h"
#include "views/state/Workspace.h"
#include "views/widgets/RowLayout.h"

namespace irscope::views {

/// Empty fields let everything through.
struct StepFilter {
  QString function;
  std::optional<StepKind> kind;
  QString text;

  [[nodiscard]] bool isEmpty() const { return function.isEmpty() && !kind && text.isEmpty(); }
};

/// The rows of the Steps panel: the breakpoints, and then the steps in their order under their
/// passes, with the notes among them. Each run of clean-ups is one row until it is opened.
class StepList {
public:
  struct Row {
    enum Kind : uint8_t {
      Breakpoint,
      Input,
      Pass,
      IdlePass,
      Stage,
      Step,
      CleanUps,
      Refusal,
      Override,
      Note,
      Result
    };
    Kind kind = Step;
    bool isOpen = false;
    uint8_t depth = 0;
    /// Which breakpoint, phase, idle pass, refusal, override or note it is.
    uint32_t index = 0;
    /// The steps that it stands for.
    StepIndex first = 0;
    StepIndex last = 0;
  };

  explicit StepList(const Workspace &workspace) : workspace_(workspace) {}

  StepFilter filter;

  /// Forgets what was opened, for another run.
  void reset();
  void rebuild();
  /// Whether the cursor has gone into a pass that must open for it.
  [[nodiscard]] bool isStale() const;
  /// Opens or closes a pass or a run of clean-ups.
  void toggle(const Row &row);

  [[nodiscard]] const std::vector<Row> &rows() const { return rows_; }
  [[nodiscard]] size_t stepsThatPass() const { return stepsThatPass_; }
  [[nodiscard]] std::optional<size_t> currentRow() const;
  [[nodiscard]] const explain::IdlePass &idlePass(const Row &row) const {
    return idlePasses_[row.index];
  }
  [[nodiscard]] Item itemOf(const Row &row) const;

private:
  [[nodiscard]] std::optional<size_t> currentPhase() const;
  [[nodiscard]] bool passes(StepIndex step) const;
  void addPass(uint32_t firstPhase, uint32_t endPhase);
  void addPhase(uint32_t phase, bool isOpen);
  /// Adds the notes, and the overrides that took effect, up to `step`.
  void addNotesThrough(StepIndex step);
  void addIdlePassesBefore(uint32_t position);
  [[nodiscard]] Item stepItem(StepIndex step) const;
  [[nodiscard]] Item passItem(const Row &row) const;

  const Workspace &workspace_;
  std::vector<Row> rows_;
  /// The user's choices: passes by their first phase, and clean-ups by their first step.
  std::map<uint32_t, bool> openedPasses_;
  std::set<StepIndex> openedCleanUps_;
  std::vector<explain::IdlePass> idlePasses_;
  bool hasIdlePasses_ = false;
  /// The phases of the pass that was opened for the cursor.
  std::pair<size_t, size_t> openForCursor_;
  size_t stepsThatPass_ = 0;

  // How far `rebuild` has come.
  std::vector<uint32_t> notesLeft_; ///< The next is last.
  uint32_t nextRefusal_ = 0;
  uint32_t nextOverride_ = 0; ///< Among the trace's rows.
  uint32_t nextIdlePass_ = 0;
};

} // namespace irscope::views
