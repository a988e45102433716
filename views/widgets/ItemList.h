#pragma once

#include "views/widgets/RowLayout.h"

#include <QTreeView>

namespace irscope::views {

/// A model whose rows are items. Its text roles are for assistive tools and tests.
class ItemModel : public QAbstractItemModel {
public:
  using QAbstractItemModel::QAbstractItemModel;

  [[nodiscard]] virtual Item item(const QModelIndex &index) const = 0;
  [[nodiscard]] int columnCount(const QModelIndex & /*parent*/) const override { return 1; }
  [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
};

/// Shows an ItemModel. Only the rows that can be seen are made and measured.
class ItemView : public QTreeView {
public:
  /// Titles take up to `titleLines`.
  ItemView(Workspace &workspace, const QString &name, int titleLines);

  /// Says what would appear here, while there are no rows.
  void setPlaceholder(const QString &text);
  /// Replaces what a click or the Enter key does with a row.
  std::function<void(const QModelIndex &)> onActivated;
  /// Replaces the selection's menu.
  std::function<void(const QModelIndex &, QPoint screenPosition)> onMenu;
  /// Marks a row, or none, without activating it.
  void highlight(const QModelIndex &index);
  void reset() override;
  /// As high as its rows, up to a screenful.
  [[nodiscard]] QSize sizeHint() const override;
  [[nodiscard]] QSize minimumSizeHint() const override { return {}; }

protected:
  void paintEvent(QPaintEvent *event) override;
  void resizeEvent(QResizeEvent *event) override;
  void mousePressEvent(QMouseEvent *event) override;
  void mouseMoveEvent(QMouseEvent *event) override;
  void keyPressEvent(QKeyEvent *event) override;
  bool viewportEvent(QEvent *event) override;
  [[nodiscard]] int verticalOffset() const override;

  Workspace &workspace_;

private:
  class Delegate;

  [[nodiscard]] Item itemAt(const QModelIndex &index) const;
  [[nodiscard]] Target linkAt(QPoint point) const;
  void activate(const QModelIndex &index);

  int titleLines_;
  Delegate *delegate_;
  QString placeholder_;
};

/// A flat list whose rows come from a function.
class ItemList : public ItemView {
public:
  ItemList(Workspace &workspace, const QString &name, const QString &placeholder,
           int titleLines = 2);

  /// The list stays scrolled as it is.
  void setItems(size_t count, std::function<Item(size_t)> make);
  void setItems(std::vector<Item> items);
  void highlightRow(std::optional<size_t> row);
  /// The row of `found` among `all`, or none for their end.
  template <class Rows> void highlightRow(const Rows &all, Rows::const_iterator found) {
    highlightRow(found == all.end() ? std::nullopt : std::optional<size_t>(found - all.begin()));
  }

private:
  class Model;
  Model *model_;
};

} // namespace irscope::views
