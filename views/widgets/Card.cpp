#include "views/widgets/Card.h"

#include "views/look/Appearance.h"

namespace irscope::views {

Card::Card(const QList<Panel *> &panels) : panels_(panels) {
  setObjectName("cardBody");
  setAttribute(Qt::WA_StyledBackground);
  header_->setObjectName("cardHeader");
  auto *body = new QVBoxLayout(this);
  body->setContentsMargins(1, 0, 1, 4);
  body->addWidget(pages_);
  auto *row = new QHBoxLayout(header_);
  row->setContentsMargins(6, 2, 8, 2);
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
  choose(0);
  connect(&Appearance::instance(), &Appearance::changed, this,
          [this] { choose(pages_->currentIndex()); });
}

QWidget *Card::withHeader() {
  auto *whole = new QWidget;
  auto *column = new QVBoxLayout(whole);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(header_);
  column->addWidget(this, 1);
  return whole;
}

bool Card::showPanel(const QString &name) {
  const auto found = std::ranges::find(panels_, name, &QObject::objectName);
  if (found != panels_.end())
    choose(found - panels_.begin());
  return found != panels_.end();
}

void Card::choose(qsizetype index) {
  pages_->setCurrentIndex(static_cast<int>(index));
  for (qsizetype each = 0; each < panels_.size(); ++each) {
    tabs_[each]->setChecked(each == index);
    tabs_[each]->setFont(each == index ? theme().bold : theme().ui);
    panels_[each]->controls()->setVisible(each == index);
  }
}

} // namespace irscope::views
