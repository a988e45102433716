#pragma once

#include "explain/provenance/Compare.h"
#include "views/state/Project.h"
#include "views/widgets/Panel.h"

namespace irscope::views {

class IrView;
class ItemList;
struct Item;
class SentenceLabel;

/// The open run (A) beside another (B), stepping together.
class ComparePanel : public Panel {
public:
  explicit ComparePanel(Project &project);
  ~ComparePanel() override;
  ComparePanel(const ComparePanel &) = delete;
  ComparePanel &operator=(const ComparePanel &) = delete;

  void fork(client::RecordRequest request);
  void compareWith(const Path &sessionPath);
  /// With the run that the open one was forked from. The cursor stays where it is.
  void compareWithFormer(std::shared_ptr<Document> former);
  [[nodiscard]] Workspace &other() { return other_; }

  /// Called to make B the run that the window is about. Its argument hands B over and puts A in
  /// its place, so that the comparison goes on.
  std::function<void(const std::function<std::shared_ptr<Document>()> &)> onKeep;
  /// Two runs side by side need more room, while they are in view.
  std::function<void(bool)> onSpaceRequested = [](bool) {};
  std::function<void()> onClosed = [] {};

protected:
  void refresh(int changes) override;
  void showEvent(QShowEvent *event) override;
  void hideEvent(QHideEvent *event) override;

private:
  struct Column {
    ElidedLabel *totals = nullptr;
    SentenceLabel *title = nullptr;
    IrView *ir = nullptr;
  };

  Workspace &sideOf(size_t side) { return side ? other_ : workspace_; }
  void start(const QString &message);
  void match();
  void checkResults();
  void stopChecking();
  [[nodiscard]] Item resultsItem() const;
  void list();
  void goTo(const analysis::Difference &difference);
  void refreshColumn(size_t side, int changes);

  const Checker &checker_;
  Workspace other_;
  Runner runner_{other_};
  QWidget *columnsBox_;
  std::array<Column, 2> columns_;
  ItemList *differences_ = nullptr;
  QToolButton *keep_;
  QToolButton *close_;
  std::shared_ptr<const analysis::Comparison> comparison_;
  /// Whether both compute the same. A saved session is run only when the user asks.
  std::optional<CheckResult> results_;
  bool checksResults_ = false;
  /// It has yet to go to the first difference.
  bool goesToFirstDifference_ = false;
  client::Tasks tasks_;
};

} // namespace irscope::views
