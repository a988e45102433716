#include "explain/stepping/Headline.h"
#include "support/Text.h"
#include "views/look/Markup.h"
#include "views/look/RunText.h"
#include "views/look/Theme.h"
#include "views/stepping/StepSlider.h"
#include "views/stepping/Stepping.h"
#include "views/stepping/Track.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace irscope::views {
namespace {

using explain::Landmark;

constexpr int kMargin = Track::kMargin;
constexpr double kMarkSize = 4;
constexpr double kGuiltyMarkSize = 8;
/// The timeline takes no more of the window's height than this, and scrolls beyond it.
constexpr double kLargestShare = 0.15;

/// The passes side by side, with a mark for each copy, cast, hoist and finding. Dragging scrubs.
class Timeline : public StepSlider {
public:
  explicit Timeline(Workspace &workspace)
      : StepSlider(workspace, Workspace::Grew | Workspace::Stepped | Workspace::Analyzed |
                                  Workspace::Evaluated) {
    setObjectName("timeline");
    setAccessibleName("Timeline");
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&workspace, &Workspace::askingChanged, this,
            [this] { invalidate(Workspace::Analyzed); });
  }

protected:
  void refresh(int changes) override {
    if (changes != Workspace::Stepped)
      arrange();
    if (changes & Workspace::Stepped) {
      scrollToStep();
      announceStep();
    }
    update();
  }

  void resizeEvent(QResizeEvent * /*event*/) override {
    arrange();
    scrollToStep();
  }

  void paintEvent(QPaintEvent * /*event*/) override {
    QPainter painter(this);
    if (backdrop_.isNull() || backdrop_.devicePixelRatio() != devicePixelRatio())
      paintBackdrop();
    painter.drawPixmap(0, 0, backdrop_);
    painter.setRenderHint(QPainter::Antialiasing);
    if (hasFocus()) {
      painter.setPen(QPen(theme().accent, 1, Qt::DashLine));
      painter.drawRoundedRect(QRectF(rect()).adjusted(3.5, 2.5, -3.5, -1.5), 5, 5);
    }
    painter.translate(-scrolled());
    const StepIndex step = workspace_.step();
    if (const Segment *segment = track_.segmentOf(step); segment && isInView(*segment)) {
      painter.setPen(QPen(theme().accent, 1.5));
      painter.drawRoundedRect(segment->box, 4, 4);
      const double x = segment->xOf(step);
      painter.setPen(QPen(theme().accent, 2.5, Qt::SolidLine, Qt::RoundCap));
      painter.drawLine(QPointF(x, segment->box.top() + theme().scaled(17)),
                       QPointF(x, segment->box.bottom() + 1));
    }
    paintCheck(painter);
  }

  void wheelEvent(QWheelEvent *event) override {
    constexpr int kNotch = 120;
    wheel_ += event->angleDelta().y();
    scrollTo(firstRow_ - wheel_ / kNotch);
    wheel_ %= kNotch;
  }

  // The keys that step work everywhere. These do what the mouse does here.
  void keyPressEvent(QKeyEvent *event) override {
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
      workspace_.jumpTo(
          workspace_.outline().nextPhase(workspace_.step(), event->key() == Qt::Key_Up ? -1 : 1));
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
      workspace_.revealVerdict();
    else
      StepSlider::keyPressEvent(event);
  }

  void mousePressEvent(QMouseEvent *event) override {
    isScrubbing_ = !isOnGuiltyMark(event->position());
    if (isScrubbing_)
      workspace_.jumpTo(stepAt(event->position()));
    else
      workspace_.revealVerdict();
  }
  void mouseMoveEvent(QMouseEvent *event) override {
    isScrubbing_ |= !isOnGuiltyMark(event->position());
    if (isScrubbing_)
      workspace_.stepTo(stepAt(event->position()));
  }

  bool event(QEvent *event) override {
    if (event->type() != QEvent::ToolTip || !workspace_.isOpen())
      return StepSlider::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    if (isOnGuiltyMark(help->pos())) {
      QToolTip::showText(help->globalPos(), plainTip(qt(check()->explanation)), this);
      return true;
    }
    const StepIndex step = stepAt(help->pos());
    const Segment *segment = track_.segmentOf(step);
    QToolTip::showText(help->globalPos(),
                       plainTip(qt(concat(segment ? segment->title + '\n' : "", "Step ", step, ": ",
                                          explain::titleOf(workspace_.trace(), step).text(),
                                          "\n◆ copy   ● cast   ▲ hoist   ■ finding"))),
                       this);
    return true;
  }

private:
  using Segment = Track::Segment;

  void arrange() {
    track_ = Track(workspace_.trace(), workspace_.outline(), width());
    shownRows_ =
        std::clamp(static_cast<int>(window()->height() * kLargestShare / track_.rowHeight()), 1,
                   track_.rowCount());
    setFixedHeight(shownRows_ * track_.rowHeight() + 2 * Track::kTop);
    backdrop_ = {};
    scrollTo(firstRow_);
  }

  void scrollTo(int row) {
    row = std::clamp(row, 0, track_.rowCount() - shownRows_);
    if (std::exchange(firstRow_, row) != row)
      backdrop_ = {};
    update();
  }

  void scrollToStep() {
    const Segment *segment = track_.segmentOf(workspace_.step());
    const int row = segment ? segment->row : 0;
    scrollTo(std::clamp(firstRow_, row - shownRows_ + 1, row));
  }

  [[nodiscard]] QPointF scrolled() const { return {0, 1.0 * firstRow_ * track_.rowHeight()}; }
  [[nodiscard]] bool isInView(const Segment &segment) const {
    return firstRow_ <= segment.row && segment.row < firstRow_ + shownRows_;
  }
  [[nodiscard]] StepIndex stepAt(QPointF point) const {
    point.setY(
        std::max<double>(std::min<double>(point.y(), height() - Track::kTop - 2), Track::kTop));
    return track_.stepAt(point + scrolled());
  }

  [[nodiscard]] const CheckResult *check() const {
    const std::optional<CheckResult> &check = workspace_.evaluation().check;
    return check && !workspace_.showsQuestion() ? &*check : nullptr;
  }

  [[nodiscard]] std::optional<QPointF> placeOfGuiltyMark() const {
    const Segment *segment = check() ? track_.segmentOf(check()->guilty.value_or(0)) : nullptr;
    if (!segment || !isInView(*segment))
      return std::nullopt;
    const double radius = kGuiltyMarkSize * theme().zoom;
    return QPointF(std::clamp(segment->xOf(*check()->guilty), radius, width() - radius),
                   segment->box.bottom() - radius / 2);
  }

  [[nodiscard]] bool isOnGuiltyMark(QPointF point) const {
    const std::optional<QPointF> guilty = placeOfGuiltyMark();
    return guilty && std::abs(point.x() - guilty->x()) <= kGuiltyMarkSize * theme().zoom &&
           track_.segmentOf(stepAt(point)) &&
           track_.segmentOf(stepAt(point))->row == track_.segmentOf(*check()->guilty)->row;
  }

  /// A line under the steps through which the results stay the same, and a cross on the guilty one.
  void paintCheck(QPainter &painter) const {
    if (!check())
      return;
    const StepIndex from = check()->sameFrom.value_or(0);
    const StepIndex through = check()->sameThrough.value_or(0);
    painter.setPen(QPen(theme().foreground(Tone::Good), 2));
    for (const Segment &segment : track_.segments())
      if (from < through && segment.first <= through && from < segment.last && isInView(segment)) {
        const double y = segment.box.bottom();
        painter.drawLine(
            QPointF(from >= segment.first ? segment.xOf(from) : segment.box.left(), y),
            QPointF(through < segment.last ? segment.xOf(through) : segment.box.right(), y));
      }
    if (const std::optional<QPointF> centre = placeOfGuiltyMark()) {
      const double radius = kGuiltyMarkSize * theme().zoom;
      const double arm = radius * 0.38;
      painter.setPen(QPen(theme().window, 1.5));
      painter.setBrush(theme().foreground(toneOf(*check())));
      painter.drawEllipse(*centre, radius, radius);
      painter.setPen(QPen(theme().card, 2, Qt::SolidLine, Qt::RoundCap));
      for (const double slope : {-arm, arm})
        painter.drawLine(*centre - QPointF(arm, slope), *centre + QPointF(arm, slope));
    }
  }

  static void paintMark(QPainter &painter, Landmark kind, QPointF at) {
    constexpr std::array kTones = {Tone::Bad, Tone::Neutral, Tone::Good, Tone::Warning, Tone::Bad};
    const double size = kMarkSize * theme().zoom;
    painter.setBrush(theme().foreground(kTones.at(static_cast<size_t>(kind))));
    if (kind == Landmark::Copy)
      painter.drawPolygon(QPolygonF({{0, -size}, {size, 0}, {0, size}, {-size, 0}}).translated(at));
    else if (kind == Landmark::Hoist || kind == Landmark::Unsafe)
      painter.drawPolygon(
          QPolygonF({{0, -size}, {size, size * 0.8}, {-size, size * 0.8}}).translated(at));
    else if (kind == Landmark::Cast)
      painter.drawEllipse(at, size * 0.7, size * 0.7);
    else
      painter.drawRect(QRectF(at - QPointF(size, size) * 0.75, QSizeF(size, size) * 1.5));
  }

  void paintBackdrop() {
    backdrop_ = QPixmap(size() * devicePixelRatio());
    backdrop_.setDevicePixelRatio(devicePixelRatio());
    backdrop_.fill(theme().header);
    QPainter painter(&backdrop_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(theme().small);
    painter.setPen(theme().muted);
    if (track_.segments().empty())
      painter.drawText(rect().adjusted(2 * kMargin, 0, 0, 0), Qt::AlignVCenter,
                       workspace_.document()->isComplete ? "There are no steps."
                                                         : "The passes appear here as they run.");
    if (const double row = 1.0 * height() / track_.rowCount(); shownRows_ < track_.rowCount())
      painter.fillRect(QRectF(width() - 5, firstRow_ * row, 3, shownRows_ * row), theme().muted);
    painter.translate(-scrolled());
    for (const Segment &segment : track_.segments()) {
      if (!isInView(segment))
        continue;
      painter.setPen(Qt::NoPen);
      const bool isDangerous =
          !workspace_.showsQuestion() && workspace_.isDangerous(segment.first, segment.last);
      painter.setBrush(isDangerous      ? theme().background(Tone::Bad)
                       : theme().isDark ? QColor(0x303745)
                                        : QColor(0xDDE3EE));
      painter.drawRoundedRect(segment.box, 4, 4);
      for (const Landmark kind :
           {Landmark::Cast, Landmark::Hoist, Landmark::Copy, Landmark::Finding, Landmark::Unsafe}) {
        const std::vector<StepIndex> &steps = workspace_.outline().landmarks(kind);
        // While a lesson asks what comes after this step, later marks would tell.
        const StepIndex last =
            std::min(segment.last, workspace_.showsQuestion() ? workspace_.step() : kNever);
        double free = 0;
        for (auto at = std::ranges::lower_bound(steps, segment.first);
             at != steps.end() && *at <= last; ++at)
          if (const double x = segment.xOf(*at);
              x >= free &&
              (kind == Landmark::Unsafe || !workspace_.outline().is(*at, Landmark::Unsafe))) {
            // A finding shares its step with the copy or the hoist that it is about.
            const double aside = kind == Landmark::Finding ? 2.2 * kMarkSize * theme().zoom : 0;
            paintMark(painter, kind,
                      {x + (x + 2 * aside < segment.box.right() ? aside : -aside),
                       segment.box.bottom() - 5 * theme().zoom});
            free = x + 2.5 * kMarkSize * theme().zoom;
          }
      }
      const QRectF label = segment.box.adjusted(Track::kPadding, 0.5, -2, 0);
      painter.setPen(isDangerous ? theme().foreground(Tone::Bad) : theme().text);
      painter.drawText(label, Qt::AlignLeft | Qt::AlignTop,
                       painter.fontMetrics().elidedText(qt(segment.title), Qt::ElideRight,
                                                        qRound(label.width())));
    }
  }

  Track track_;
  int firstRow_ = 0;
  int shownRows_ = 1;
  int wheel_ = 0;
  QPixmap backdrop_;
  bool isScrubbing_ = false;
};

} // namespace

View *makeTimeline(Workspace &workspace) { return new Timeline(workspace); }

} // namespace irscope::views
