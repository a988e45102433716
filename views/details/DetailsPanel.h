#pragma once

#include "views/widgets/Panel.h"

namespace irscope::views {

class Card;

/// One list of what is known at the step: how its rewrite works, the selection, the alias sets, the
/// casts and copies, and the hoists.
class DetailsPanel : public Panel {
public:
  explicit DetailsPanel(Workspace &workspace);

  /// By the name that notes and lessons use. Returns whether it has such a section.
  bool showSection(const QString &name);

protected:
  void refresh(int changes) override;
  bool eventFilter(QObject *watched, QEvent *event) override;

private:
  /// A card with its heading.
  struct Box {
    Card *card = nullptr;
    QWidget *whole = nullptr;
  };

  void addBox(const QList<Panel *> &sections);
  /// Each section gets the height that it needs. The long ones share what is left, and scroll.
  void arrange();

  QWidget *body_;
  std::vector<Box> boxes_;
  /// The section of the selection was asked for, so it shows with nothing selected too.
  bool keepsSelectionBox_ = false;
};

} // namespace irscope::views
