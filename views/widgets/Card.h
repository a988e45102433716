#pragma once

#include "views/widgets/Panel.h"

#include <QStackedWidget>

namespace irscope::views {

/// One or more panels behind a header that has their titles as tabs. The header is a widget of its
/// own, so that it can be the title bar of a dock.
class Card : public QWidget {
public:
  explicit Card(const QList<Panel *> &panels, bool canMaximize = true);

  [[nodiscard]] QWidget *header() const { return header_; }
  /// The header above the card, for use outside a dock.
  QWidget *withHeader();
  /// Returns whether it has a panel of this name.
  bool showPanel(const QString &name);
  /// A panel with no tab can still be shown by its name, which brings the tab back.
  void setHasTab(const QString &name, bool hasTab);
  [[nodiscard]] QStringList names() const;
  [[nodiscard]] const QList<Panel *> &panels() const { return panels_; }
  [[nodiscard]] Panel &current() const { return *panels_[pages_->currentIndex()]; }

  /// Called for the button in the corner, which maximizes and restores.
  std::function<void()> onMaximize;
  void setMaximized(bool isMaximized);

private:
  class CornerButton;

  void choose(qsizetype index);

  QList<Panel *> panels_;
  QList<QToolButton *> tabs_;
  QFrame *header_ = new QFrame(this);
  QStackedWidget *pages_ = new QStackedWidget;
  CornerButton *corner_;
};

} // namespace irscope::views
