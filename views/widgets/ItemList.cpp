#include "views/widgets/ItemList.h"

namespace irscope::views {

class ItemList::Model : public ItemModel {
public:
  using ItemModel::ItemModel;

  void reset(size_t count, std::function<Item(size_t)> make) {
    beginResetModel();
    count_ = static_cast<int>(count);
    make_ = std::move(make);
    endResetModel();
  }

  [[nodiscard]] Item item(const QModelIndex &index) const override { return make_(index.row()); }
  [[nodiscard]] int rowCount(const QModelIndex &parent) const override {
    return parent.isValid() ? 0 : count_;
  }
  [[nodiscard]] QModelIndex parent(const QModelIndex & /*child*/) const override { return {}; }
  [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex &parent) const override {
    return hasIndex(row, column, parent) ? createIndex(row, column) : QModelIndex();
  }

private:
  int count_ = 0;
  std::function<Item(size_t)> make_;
};

ItemList::ItemList(Workspace &workspace, const QString &name, const QString &placeholder,
                   int titleLines)
    : ItemView(workspace, name, titleLines), model_(new Model(this)) {
  setModel(model_);
  setPlaceholder(placeholder);
}

void ItemList::setItems(size_t count, std::function<Item(size_t)> make) {
  // Scrolling by pixel has every row measured.
  constexpr size_t kFewRows = 12;
  const int scrolled = verticalScrollBar()->value();
  const ScrollMode mode = verticalScrollMode();
  if (count > kFewRows)
    setVerticalScrollMode(ScrollPerItem);
  model_->reset(count, std::move(make));
  if (count <= kFewRows)
    setVerticalScrollMode(ScrollPerPixel);
  if (scrolled > 0 && mode == verticalScrollMode()) {
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
  }
}

void ItemList::setItems(std::vector<Item> items) {
  const size_t count = items.size();
  setItems(count, [items = std::move(items)](size_t row) { return items[row]; });
}

void ItemList::highlightRow(std::optional<size_t> row) {
  highlight(row ? model()->index(static_cast<int>(*row), 0) : QModelIndex());
}

} // namespace irscope::views
