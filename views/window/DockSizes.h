#pragma once

#include <QDockWidget>
#include <QMainWindow>

namespace irscope::views {

/// Keeps the docks at the shares of the window that the user gave them. Qt hands out room afresh
/// whenever a dock comes or goes, or the window is resized, and never takes it back.
class DockSizes : public QObject {
public:
  explicit DockSizes(QMainWindow &window);

  /// `share` is of the window's width and height. Docks in one row or column divide its length in
  /// the ratio of their shares.
  void setShare(QDockWidget *dock, QSizeF share);
  [[nodiscard]] QSizeF shareOf(QDockWidget *dock) const { return shares_.value(dock); }
  /// Gives each dock that can be seen its share.
  void apply();

protected:
  bool eventFilter(QObject *watched, QEvent *event) override;

private:
  void remember();
  [[nodiscard]] bool isPlaced(const QDockWidget *dock) const;
  /// Whether the docks of its area follow one another in this direction.
  [[nodiscard]] bool isStacked(QDockWidget *dock, Qt::Orientation direction) const;
  /// The docks in line with `dock`, itself too.
  [[nodiscard]] QList<QDockWidget *> lineOf(QDockWidget *dock, Qt::Orientation direction) const;

  QMainWindow &window_;
  QMap<QDockWidget *, QSizeF> shares_;
  bool isDragging_ = false;
};

} // namespace irscope::views
