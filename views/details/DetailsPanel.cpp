#include "views/details/DetailsPanel.h"

#include "views/details/Sections.h"
#include "views/widgets/Card.h"
#include "views/widgets/RowLayout.h"

#include <QEvent>
#include <numeric>

namespace irscope::views {
namespace {

constexpr size_t kSelectionBox = 1;
constexpr int kBelowSection = 5;

} // namespace

DetailsPanel::DetailsPanel(Workspace &workspace)
    : Panel(workspace, "details", "Details", Workspace::Everything), body_(add(new QWidget)) {
  setAttribute(Qt::WA_StyledBackground);
  addBox({makeRewriteSection(workspace)});
  addBox({makeHistorySection(workspace), makeBufferSection(workspace), makeWhyNotSection(workspace),
          makeCallsSection(workspace)});
  addBox({makeAliasSection(workspace)});
  addBox({makeLedgerSection(workspace)});
  addBox({makeHoistingSection(workspace)});
  body_->installEventFilter(this);
  coverDuringQuestions();
}

void DetailsPanel::addBox(const QList<Panel *> &sections) {
  auto *card = new Card(sections, false);
  card->header()->setObjectName("sectionHeader");
  QWidget *whole = card->withHeader();
  whole->setParent(body_);
  whole->layout()->setSizeConstraint(QLayout::SetNoConstraint);
  boxes_.push_back({card, whole});
}

bool DetailsPanel::showSection(const QString &name) {
  if (name == "memory")
    findChild<QToolButton *>("aliases Lifetimes")->setChecked(true);
  for (const Box &box : boxes_)
    if (box.card->showPanel(name == "memory" ? "aliases" : name)) {
      keepsSelectionBox_ |= &box == &boxes_[kSelectionBox];
      refreshNow();
      arrange();
      return true;
    }
  return false;
}

void DetailsPanel::refresh(int changes) {
  if (changes & (Workspace::Selected | Workspace::Opened) &&
      !exists(workspace_.opOf(workspace_.selection())))
    keepsSelectionBox_ = false;
  for (const Box &box : boxes_)
    if (&box != &boxes_[kSelectionBox] || !box.whole->isHidden())
      box.card->current().refreshNow();
  boxes_[kSelectionBox].card->setHasTab(
      "calls", static_cast<Section *>(boxes_[kSelectionBox].card->panels().back())->applies());
  arrange();
}

void DetailsPanel::arrange() {
  std::vector<int> heights;
  for (const Box &box : boxes_) {
    const bool isShown = static_cast<Section *>(box.card->panels().front())->applies() ||
                         (&box == &boxes_[kSelectionBox] && keepsSelectionBox_);
    box.whole->setVisible(isShown);
    const int content = isShown ? box.card->current().sizeHint().height() : 0;
    heights.push_back(isShown ? box.card->header()->sizeHint().height() + content +
                                    (content > 0 ? kBelowSection : 0)
                              : 0);
  }
  std::vector<size_t> order(boxes_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t index) { return heights[index]; });
  // What is about this very step or the selection counts double.
  const auto weightOf = [](size_t index) { return index <= kSelectionBox ? 2 : 1; };
  int weights = 0;
  for (const size_t index : order)
    weights += weightOf(index);
  const int row =
      RowLayout({.title = Sentence("m")}, workspace_.analyses().buffers, 1, width()).height();
  const bool fits = std::accumulate(heights.begin(), heights.end(), 0) <= body_->height();
  for (int room = body_->height(); const size_t index : fits ? std::vector<size_t>() : order) {
    if (const int share = room * weightOf(index) / weights; heights[index] > share) {
      // A list that scrolls ends with a whole row.
      const int header = boxes_[index].card->header()->sizeHint().height();
      heights[index] = index == 0 ? share : share - std::max(share - header, 0) % row;
    }
    room -= heights[index];
    weights -= weightOf(index);
  }
  for (int top = 0, index = 0; const Box &box : boxes_) {
    box.whole->setGeometry(0, top, body_->width(), heights[index]);
    top += heights[index++];
  }
}

bool DetailsPanel::eventFilter(QObject * /*watched*/, QEvent *event) {
  if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Resize)
    arrange();
  return false;
}

} // namespace irscope::views
