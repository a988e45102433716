#include "views/picture/PictureView.h"

#include "views/look/Theme.h"
#include "views/picture/PictureCanvas.h"
#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPushButton>
#include <QSlider>

namespace irscope::views {
namespace {

QPushButton *makeButton(const QString &sign, const QString &name, const QString &key) {
  auto *button = new QPushButton(sign);
  button->setAccessibleName(name);
  button->setToolTip(QString("%1 (%2)").arg(name, key));
  button->setFocusPolicy(Qt::TabFocus);
  button->setAutoRepeat(true);
  return button;
}

} // namespace

PictureView::PictureView(Workspace &workspace)
    : canvas_(new PictureCanvas(workspace)), back_(makeButton("◀", "Take back the last op", "[")),
      forward_(makeButton("▶", "Run the next op", "]")), slider_(new QSlider(Qt::Horizontal)),
      position_(wrappedLabel("", true)), cell_(new ElidedLabel(Qt::AlignLeft, false)) {
  auto *column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(2);
  column->addWidget(canvas_, 1);
  QLabel *title = wrappedLabel("Run the program", true);
  auto *row = new QHBoxLayout(clock_);
  row->setContentsMargins(12, 0, 12, 0);
  row->setSpacing(6);
  for (QWidget *each : std::initializer_list<QWidget *>{title, back_, forward_})
    row->addWidget(each);
  row->addWidget(slider_, 1);
  row->addWidget(cell_, 2);
  row->addWidget(position_);
  column->addWidget(clock_);
  title->setWordWrap(false);
  position_->setWordWrap(false);
  position_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  slider_->setObjectName("programClock");
  slider_->setAccessibleName("The program’s clock");
  slider_->setFocusPolicy(Qt::TabFocus);
  setFocusProxy(canvas_);
  for (QWidget *each : std::initializer_list<QWidget *>{canvas_, back_, forward_, slider_})
    each->installEventFilter(this);

  connect(back_, &QPushButton::clicked, this, [this] { stepBy(-1); });
  connect(forward_, &QPushButton::clicked, this, [this] { stepBy(1); });
  connect(slider_, &QSlider::valueChanged, this, [this](int moment) { goTo(moment); });
  canvas_->onIterationChosen = [this](MomentIndex moment) { goTo(moment); };
  canvas_->onCursorMoved = [this] { showCursor(); };
  connect(&workspace, &Workspace::changed, this, [this](int changes) {
    if (changes & Workspace::Opened) {
      setLanes({});
    } else if (changes & (Workspace::Restyled | Workspace::Analyzed)) {
      canvas_->setLanes(lanes_);
      showMoment();
    }
  });
  showMoment();
}

void PictureView::setLanes(Lanes lanes, MomentIndex moment) {
  if (std::exchange(lanes_, lanes.main ? std::move(lanes) : Lanes()) != lanes_)
    canvas_->setLanes(lanes_);
  goTo(moment);
}

MomentIndex PictureView::lastMoment() const {
  const size_t count = lanes_.main ? lanes_.main->moments.size() : 0;
  return std::min<MomentIndex>(std::max<size_t>(count, 1) - 1, limit_.value_or(kNever));
}

bool PictureView::isAtEnd() const { return moment_ == lastMoment(); }

void PictureView::setLimit(std::optional<MomentIndex> last) {
  if (std::exchange(limit_, last) != last)
    goTo(moment_);
}

void PictureView::stepBy(int ops) { goTo(std::max<int64_t>(int64_t{moment_} + ops, 0)); }

void PictureView::goTo(MomentIndex moment) {
  moment_ = std::min(moment, lastMoment());
  showMoment();
  OpId op = OpId::None;
  for (const explain::Still &still : canvas_->stills())
    if (still.playback == lanes_.main.get() && !lanes_.main->moments.empty())
      op = lanes_.main->moments[still.moment].op;
  emit ran(op);
}

void PictureView::showMoment() {
  const MomentIndex last = lastMoment();
  canvas_->showMoment(moment_, !limit_);
  const QSignalBlocker quiet(slider_);
  slider_->setRange(0, static_cast<int>(last));
  slider_->setValue(static_cast<int>(moment_));
  slider_->setEnabled(last > 0);
  // A button that is disabled would hand the focus on, to who knows what.
  if ((moment_ == 0 && back_->hasFocus()) || (moment_ == last && forward_->hasFocus()))
    canvas_->setFocus();
  back_->setEnabled(moment_ > 0);
  forward_->setEnabled(moment_ < last);
  const auto textAt = [last](MomentIndex moment) {
    return moment ? QString("op %1 of %2").arg(moment).arg(last) : "at the start";
  };
  const QFontMetrics metrics(theme().ui);
  position_->setMinimumWidth(
      std::max(metrics.horizontalAdvance(textAt(0)), metrics.horizontalAdvance(textAt(last))) + 4);
  position_->setText(lanes_.main && !lanes_.main->moments.empty() ? textAt(moment_) : "");
  showCursor();
}

void PictureView::showCursor() {
  cell_->setText(canvas_->cursorText());
  cell_->setVisible(!cell_->text().isEmpty());
}

/// While the picture has the focus, the keys of the compiler's clock move the program's.
bool PictureView::eventFilter(QObject *watched, QEvent *event) {
  const bool acts = event->type() == QEvent::KeyPress;
  if (!acts && event->type() != QEvent::ShortcutOverride)
    return false;
  const auto &press = static_cast<QKeyEvent &>(*event);
  if (press.modifiers() & ~Qt::KeypadModifier)
    return false;
  if (watched != canvas_ || !canvas_->takesKey(press.key(), acts)) {
    const std::map<int, MomentIndex> moments{{Qt::Key_Left, moment_ - (moment_ > 0)},
                                             {Qt::Key_Right, moment_ + 1},
                                             {Qt::Key_Home, 0},
                                             {Qt::Key_End, kNever}};
    const auto found = moments.find(press.key());
    if (found == moments.end())
      return false;
    if (acts)
      goTo(found->second);
  }
  event->accept();
  return true;
}

} // namespace irscope::views
