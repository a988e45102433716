#include "explain/Headline.h"
#include "trace/Text.h"
#include "views/look/Markup.h"
#include "views/look/Theme.h"
#include "views/panels/Panels.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace irscope::views {
namespace {

using explain::Landmark;

constexpr int kMargin = 8;
constexpr double kGap = 2;
constexpr double kMarkSize = 4;
constexpr double kGuiltyMarkSize = 8;

/// The phases side by side, with a mark for each copy, cast, hoist and finding. Dragging scrubs.
class Timeline : public View {
public:
  explicit Timeline(Workspace &workspace)
      : View(workspace,
             Workspace::Grew | Workspace::Stepped | Workspace::Analyzed | Workspace::Evaluated) {
    setObjectName("timeline");
    setAccessibleName("Timeline");
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&workspace, &Workspace::askingChanged, this,
            [this] { invalidate(Workspace::Analyzed); });
  }

protected:
  void refresh(int changes) override {
    setFixedHeight(theme().scaled(36) + 12);
    if (changes != Workspace::Stepped)
      arrange();
    update();
  }

  void resizeEvent(QResizeEvent * /*event*/) override { arrange(); }

  void paintEvent(QPaintEvent * /*event*/) override {
    QPainter painter(this);
    if (backdrop_.isNull())
      paintBackdrop();
    painter.drawPixmap(0, 0, backdrop_);
    painter.setRenderHint(QPainter::Antialiasing);
    const StepIndex step = workspace_.step();
    for (const Segment &segment : segments_)
      if (segment.first <= step && step <= segment.last) {
        painter.setPen(QPen(theme().accent, 1.5));
        painter.drawRoundedRect(segment.box, 4, 4);
        const double x = xOf(segment, step);
        painter.setPen(QPen(theme().accent, 2.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(x, segment.box.center().y() + 2),
                         QPointF(x, segment.box.bottom() + 3));
      }
    paintCheck(painter);
  }

  void mousePressEvent(QMouseEvent *event) override {
    isScrubbing_ = !isOnGuiltyMark(event->position().x());
    if (isScrubbing_)
      workspace_.jumpTo(stepAt(event->position().x()));
    else
      workspace_.revealVerdict();
  }
  void mouseMoveEvent(QMouseEvent *event) override {
    isScrubbing_ |= !isOnGuiltyMark(event->position().x());
    if (isScrubbing_)
      workspace_.stepTo(stepAt(event->position().x()));
  }

  bool event(QEvent *event) override {
    if (event->type() != QEvent::ToolTip || !workspace_.isOpen())
      return View::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    if (isOnGuiltyMark(help->x())) {
      QToolTip::showText(help->globalPos(), plainTip(qt(check()->explanation)), this);
      return true;
    }
    const StepIndex step = stepAt(help->x());
    QToolTip::showText(
        help->globalPos(),
        plainTip(qt(concat("Step ", step, ": ", explain::titleOf(workspace_.trace(), step).text(),
                           "\n◆ copy   ● cast   ▲ hoist   ■ finding"))),
        this);
    return true;
  }

private:
  struct Segment : explain::Outline::Stretch {
    QRectF box;
  };

  // Each segment gets room for its title, and a share of the rest that follows its length.
  void arrange() {
    segments_.clear();
    backdrop_ = {};
    const QFontMetricsF metrics(theme().small);
    const auto need = [&](const Segment &segment) {
      return metrics.horizontalAdvance(qt(segment.title)) + 16;
    };
    double needed = 0;
    for (const explain::Outline::Stretch &stretch : workspace_.outline().stretches()) {
      // The two hoisting passes are one idea.
      if (!segments_.empty() && segments_.back().title == stretch.title)
        segments_.back().last = stretch.last;
      else
        needed += need(segments_.emplace_back(Segment{stretch}));
    }
    const double room = width() - 2 * kMargin + kGap;
    const double squeeze = std::min(1.0, room / std::max(needed, 1.0));
    double x = kMargin;
    for (Segment &segment : segments_) {
      const double share =
          static_cast<double>(segment.last - segment.first + 1) / workspace_.outline().stepCount();
      const double span = need(segment) * squeeze + (room - needed * squeeze) * share;
      segment.box = {x, 6, std::max(span - kGap, 1.0), height() - 12.0};
      x += span;
    }
  }

  static double xOf(const Segment &segment, StepIndex step) {
    return segment.box.left() +
           segment.box.width() * (step - segment.first + 0.5) / (segment.last - segment.first + 1);
  }

  /// Nothing for the input, which has no segment.
  [[nodiscard]] std::optional<double> xOf(StepIndex step) const {
    for (const Segment &segment : segments_)
      if (segment.first <= step && step <= segment.last)
        return xOf(segment, step);
    return std::nullopt;
  }

  [[nodiscard]] const CheckResult *check() const {
    const std::optional<CheckResult> &check = workspace_.evaluation().check;
    return check && !workspace_.showsQuestion() ? &*check : nullptr;
  }

  [[nodiscard]] std::optional<double> xOfGuiltyStep() const {
    return check() ? xOf(check()->guilty.value_or(0)) : std::nullopt;
  }

  [[nodiscard]] bool isOnGuiltyMark(double x) const {
    const std::optional<double> guilty = xOfGuiltyStep();
    return guilty && std::abs(x - *guilty) <= kGuiltyMarkSize * theme().zoom;
  }

  /// A line under the steps through which the results stay the same, and a cross on the guilty one.
  void paintCheck(QPainter &painter) const {
    if (!check())
      return;
    const StepIndex through = check()->sameThrough.value_or(0);
    if (const auto end = xOf(through); end && through > check()->firstStep) {
      const double y = height() - 2.0;
      painter.setPen(QPen(theme().foreground(Tone::Good), 2));
      painter.drawLine(
          QPointF(xOf(check()->firstStep).value_or(kMargin), y),
          QPointF(through == segments_.back().last ? segments_.back().box.right() : *end, y));
    }
    if (const std::optional<double> x = xOfGuiltyStep()) {
      const double radius = kGuiltyMarkSize * theme().zoom;
      const double arm = radius * 0.38;
      const QPointF centre(std::clamp(*x, radius, width() - radius), height() - radius - 6);
      painter.setPen(QPen(theme().window, 1.5));
      painter.setBrush(theme().foreground(Tone::Bad));
      painter.drawEllipse(centre, radius, radius);
      painter.setPen(QPen(theme().card, 2, Qt::SolidLine, Qt::RoundCap));
      for (const double slope : {-arm, arm})
        painter.drawLine(centre - QPointF(arm, slope), centre + QPointF(arm, slope));
    }
  }

  [[nodiscard]] StepIndex stepAt(double x) const {
    if (x < kMargin)
      return 0;
    for (const Segment &segment : segments_)
      if (x < segment.box.right() + kGap) {
        const double share = std::max((x - segment.box.left()) / segment.box.width(), 0.0);
        return std::min(segment.first +
                            static_cast<StepIndex>(share * (segment.last - segment.first + 1)),
                        segment.last);
      }
    return workspace_.trace().stepCount();
  }

  static void paintMark(QPainter &painter, Landmark kind, QPointF at) {
    constexpr std::array kTones = {Tone::Bad, Tone::Neutral, Tone::Good, Tone::Warning};
    const double size = kMarkSize * theme().zoom;
    painter.setBrush(theme().foreground(kTones.at(static_cast<size_t>(kind))));
    if (kind == Landmark::Copy)
      painter.drawPolygon(QPolygonF({{0, -size}, {size, 0}, {0, size}, {-size, 0}}).translated(at));
    else if (kind == Landmark::Hoist)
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
    backdrop_.fill(theme().window);
    QPainter painter(&backdrop_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(theme().small);
    painter.setPen(theme().muted);
    if (segments_.empty())
      painter.drawText(rect().adjusted(2 * kMargin, 0, 0, 0), Qt::AlignVCenter,
                       workspace_.document()->isComplete ? "There are no steps."
                                                         : "The passes appear here as they run.");
    for (const Segment &segment : segments_) {
      painter.setPen(Qt::NoPen);
      painter.setBrush(theme().isDark ? theme().header : QColor(0xDDE3EE));
      painter.drawRoundedRect(segment.box, 4, 4);
      for (const Landmark kind :
           {Landmark::Cast, Landmark::Hoist, Landmark::Copy, Landmark::Finding}) {
        const std::vector<StepIndex> &steps = workspace_.outline().landmarks(kind);
        // While a lesson asks what comes after this step, later marks would tell.
        const StepIndex last =
            std::min(segment.last, workspace_.showsQuestion() ? workspace_.step() : kNever);
        double free = 0;
        for (auto at = std::ranges::lower_bound(steps, segment.first);
             at != steps.end() && *at <= last; ++at)
          if (const double x = xOf(segment, *at); x >= free) {
            // A finding shares its step with the copy or the hoist that it is about.
            const double aside = kind == Landmark::Finding ? 2.2 * kMarkSize * theme().zoom : 0;
            paintMark(painter, kind,
                      {x + (x + 2 * aside < segment.box.right() ? aside : -aside),
                       segment.box.bottom() - 8 * theme().zoom});
            free = x + 2.5 * kMarkSize * theme().zoom;
          }
      }
      const QRectF label = segment.box.adjusted(6, 2, -2, 0);
      painter.setPen(theme().text);
      painter.drawText(label, Qt::AlignLeft | Qt::AlignTop,
                       painter.fontMetrics().elidedText(qt(segment.title), Qt::ElideRight,
                                                        qRound(label.width())));
    }
  }

  std::vector<Segment> segments_;
  QPixmap backdrop_;
  bool isScrubbing_ = false;
};

} // namespace

View *makeTimeline(Workspace &workspace) { return new Timeline(workspace); }

} // namespace irscope::views
