#include "views/widgets/Card.h"

#include "views/look/Appearance.h"

#include <QPainter>

namespace irscope::views {

/// Four corners that point outwards, or inwards once the card is maximized.
class Card::CornerButton : public QAbstractButton {
public:
  [[nodiscard]] QSize sizeHint() const override { return QSize(16, 16) * theme().zoom; }
  bool pointsInwards = false;

protected:
  void paintEvent(QPaintEvent * /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(QRectF(rect()).center());
    painter.scale(theme().zoom, theme().zoom);
    painter.setPen(
        QPen(hasFocus() || underMouse() || pointsInwards ? theme().accent : theme().muted, 1.2));
    const double bend = pointsInwards ? 1.5 : 4.5;
    for (int corner = 0; corner < 4; ++corner) {
      painter.drawPolyline(QPolygonF({{1.5, 4.5}, {bend, bend}, {4.5, 1.5}}));
      painter.rotate(90);
    }
  }
};

Card::Card(const QList<Panel *> &panels, bool canMaximize)
    : panels_(panels), corner_(new CornerButton) {
  setObjectName("cardBody");
  setAttribute(Qt::WA_StyledBackground);
  header_->setObjectName("cardHeader");
  auto *body = new QVBoxLayout(this);
  body->setContentsMargins(0, 0, 0, 0);
  body->addWidget(pages_);
  auto *row = new QHBoxLayout(header_);
  row->setContentsMargins(6, 2, 5, 2);
  row->setSpacing(2);
  for (Panel *panel : panels) {
    auto *tab = new QToolButton;
    tab->setObjectName(panel->objectName() + " tab");
    tab->setText(panel->windowTitle());
    tab->setCheckable(true);
    tab->setFocusPolicy(Qt::TabFocus);
    // A lone title is no button, and the card can be dragged by it.
    tab->setAttribute(Qt::WA_TransparentForMouseEvents, panels.size() == 1);
    connect(tab, &QToolButton::clicked, this, [this, index = tabs_.size()] { choose(index); });
    connect(panel, &QWidget::windowTitleChanged, tab, &QToolButton::setText);
    row->addWidget(tab);
    tabs_ << tab;
    pages_->addWidget(panel);
  }
  for (const Panel *panel : panels)
    row->addWidget(panel->controls(), 1);
  corner_->setObjectName(panels.front()->objectName() + " maximize");
  corner_->setFocusPolicy(Qt::TabFocus);
  corner_->setAttribute(Qt::WA_Hover);
  connect(corner_, &QAbstractButton::clicked, this, [this] {
    if (onMaximize)
      onMaximize();
  });
  row->addWidget(corner_);
  corner_->setVisible(canMaximize);
  setMaximized(false);
  choose(0);
  connect(&Appearance::instance(), &Appearance::changed, this,
          [this] { choose(pages_->currentIndex()); });
}

QWidget *Card::withHeader() {
  auto *whole = new QWidget;
  auto *column = tightColumn(whole);
  column->addWidget(header_);
  column->addWidget(this, 1);
  // The tallest of its panels must not keep the window from fitting a small screen.
  pages_->setMinimumHeight(1);
  return whole;
}

bool Card::showPanel(const QString &name) {
  const auto found = std::ranges::find(panels_, name, &QObject::objectName);
  if (found != panels_.end())
    choose(found - panels_.begin());
  return found != panels_.end();
}

void Card::setHasTab(const QString &name, bool hasTab) {
  const qsizetype index = names().indexOf(name);
  tabs_[index]->setVisible(hasTab);
  if (!hasTab && index == pages_->currentIndex())
    choose(0);
}

QStringList Card::names() const {
  QStringList all;
  for (const Panel *panel : panels_)
    all << panel->objectName();
  return all;
}

void Card::setMaximized(bool isMaximized) {
  corner_->pointsInwards = isMaximized;
  corner_->setAccessibleName(isMaximized ? "Restore the panels" : "Maximize this panel");
  corner_->setToolTip(corner_->accessibleName() + " (Ctrl+M)");
  corner_->update();
}

void Card::choose(qsizetype index) {
  corner_->updateGeometry();
  pages_->setCurrentIndex(static_cast<int>(index));
  if (tabs_[index]->isHidden() && tabs_[index]->testAttribute(Qt::WA_WState_ExplicitShowHide))
    tabs_[index]->show();
  updateGeometry();
  for (qsizetype each = 0; each < panels_.size(); ++each) {
    tabs_[each]->setChecked(each == index);
    tabs_[each]->setFont(each == index ? theme().bold : theme().ui);
    panels_[each]->controls()->setVisible(each == index);
  }
}

} // namespace irscope::views
