#include "views/graphs/AccessibleGraph.h"

#include "graph/Dot.h"
#include "views/graphs/GraphCanvas.h"

#include <QAccessibleWidget>
#include <QPointer>

#include <utility>

namespace irscope::views {
namespace {

/// Whichever node is at one place in the drawing.
class AccessibleNode : public QAccessibleInterface, public QAccessibleActionInterface {
public:
  AccessibleNode(GraphCanvas *canvas, size_t index) : canvas_(canvas), index_(index) {}

  [[nodiscard]] bool isValid() const override {
    return canvas_ && std::cmp_less(index_, parent()->childCount());
  }
  [[nodiscard]] QObject *object() const override { return nullptr; }
  [[nodiscard]] QAccessibleInterface *parent() const override {
    return QAccessible::queryAccessibleInterface(canvas_);
  }
  [[nodiscard]] QAccessibleInterface *child(int /*index*/) const override { return nullptr; }
  [[nodiscard]] QAccessibleInterface *childAt(int /*x*/, int /*y*/) const override {
    return nullptr;
  }
  [[nodiscard]] int childCount() const override { return 0; }
  int indexOfChild(const QAccessibleInterface * /*child*/) const override { return -1; }
  [[nodiscard]] QAccessible::Role role() const override { return QAccessible::ListItem; }
  void setText(QAccessible::Text /*kind*/, const QString & /*text*/) override {}

  [[nodiscard]] QString text(QAccessible::Text kind) const override {
    if (!isValid())
      return {};
    if (kind == QAccessible::Name)
      return qt(graph::descriptionOf(node(index_)));
    return kind == QAccessible::Description ? (neighbours("Takes from ", Direction::Backward) +
                                               neighbours("Gives to ", Direction::Forward))
                                                  .trimmed()
                                            : QString();
  }

  [[nodiscard]] QRect rect() const override {
    return isValid()
               ? canvas_->screenBoxOf(index_).toRect().translated(canvas_->mapToGlobal(QPoint()))
               : QRect();
  }

  [[nodiscard]] QAccessible::State state() const override {
    QAccessible::State state;
    state.invalid = !isValid();
    if (state.invalid)
      return state;
    const graph::Node &own = node(index_);
    state.focusable = state.selectable = true;
    state.focused = canvas_->hasFocus() && canvas_->cursorNode() == index_;
    state.selected = canvas_->selectedNode() == index_;
    state.expandable = own.isCollapsed && own.kind != graph::Node::Kind::Repeat;
    state.collapsed = state.expandable && own.isCollapsed == true;
    state.expanded = state.expandable && own.isCollapsed == false;
    state.invisible = !isShown(own.presence, canvas_->mode());
    state.offscreen = !canvas_->screenBoxOf(index_).intersects(canvas_->rect());
    return state;
  }

  void *interface_cast(QAccessible::InterfaceType type) override {
    return type == QAccessible::ActionInterface ? static_cast<QAccessibleActionInterface *>(this)
                                                : nullptr;
  }
  [[nodiscard]] QStringList actionNames() const override { return {pressAction(), toggleAction()}; }
  [[nodiscard]] QStringList keyBindingsForAction(const QString & /*name*/) const override {
    return {};
  }
  void doAction(const QString &name) override {
    if (isValid() && name == pressAction())
      canvas_->choose(index_);
    else if (isValid() && name == toggleAction())
      canvas_->activate(index_);
  }

private:
  [[nodiscard]] const graph::Node &node(size_t index) const {
    return canvas_->drawing().graph.nodes[index];
  }

  [[nodiscard]] QString neighbours(const QString &opening, Direction direction) const {
    QStringList labels;
    for (const size_t other : canvas_->neighboursOf(index_, direction))
      labels << qt(node(other).label);
    return labels.empty() ? QString() : opening + labels.join("; ") + ". ";
  }

  QPointer<GraphCanvas> canvas_;
  size_t index_;
};

class AccessibleCanvas : public QAccessibleWidget {
public:
  explicit AccessibleCanvas(GraphCanvas *canvas) : QAccessibleWidget(canvas, QAccessible::List) {}
  ~AccessibleCanvas() override {
    for (const auto &[index, id] : children_)
      QAccessible::deleteAccessibleInterface(id);
  }

  [[nodiscard]] int childCount() const override {
    return canvas() ? static_cast<int>(canvas()->drawing().graph.nodes.size()) : 0;
  }
  [[nodiscard]] QAccessibleInterface *child(int index) const override {
    if (index < 0 || index >= childCount())
      return nullptr;
    const auto [entry, isNew] = children_.try_emplace(index);
    if (isNew)
      entry->second = QAccessible::registerAccessibleInterface(new AccessibleNode(canvas(), index));
    return QAccessible::accessibleInterface(entry->second);
  }
  int indexOfChild(const QAccessibleInterface *child) const override {
    for (const auto &[index, id] : children_)
      if (QAccessible::accessibleInterface(id) == child)
        return index;
    return -1;
  }
  [[nodiscard]] QAccessibleInterface *focusChild() const override {
    const std::optional<size_t> cursor = canvas() ? canvas()->cursorNode() : std::nullopt;
    return cursor && canvas()->hasFocus() ? child(static_cast<int>(*cursor)) : nullptr;
  }

private:
  /// Null while the widget is being destroyed.
  [[nodiscard]] GraphCanvas *canvas() const { return dynamic_cast<GraphCanvas *>(widget()); }

  mutable std::map<int, QAccessible::Id> children_;
};

QAccessibleInterface *interfaceFor(const QString & /*className*/, QObject *object) {
  auto *canvas = dynamic_cast<GraphCanvas *>(object);
  return canvas ? new AccessibleCanvas(canvas) : nullptr;
}

} // namespace

void makeGraphsAccessible() { QAccessible::installFactory(interfaceFor); }

void announceDrawing(GraphCanvas &canvas) {
  QAccessibleEvent event(&canvas, QAccessible::ObjectReorder);
  if (QAccessible::isActive())
    QAccessible::updateAccessibility(&event);
  announceCursor(canvas);
}

void announceCursor(GraphCanvas &canvas) {
  const std::optional<size_t> cursor = canvas.cursorNode();
  if (!QAccessible::isActive() || !cursor || !canvas.hasFocus())
    return;
  QAccessibleEvent event(&canvas, QAccessible::Focus);
  event.setChild(static_cast<int>(*cursor));
  QAccessible::updateAccessibility(&event);
}

} // namespace irscope::views
