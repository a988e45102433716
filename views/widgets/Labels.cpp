#include "views/widgets/Labels.h"

#include "views/look/Markup.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace irscope::views {

ElidedLabel::ElidedLabel() {
  setTextFormat(Qt::PlainText);
  setProperty("muted", true);
}

void ElidedLabel::paintEvent(QPaintEvent * /*event*/) {
  QPainter painter(this);
  painter.setPen(theme().muted);
  painter.drawText(rect(), static_cast<int>(alignment()),
                   fontMetrics().elidedText(text(), Qt::ElideRight, width()));
}

bool ElidedLabel::event(QEvent *event) {
  if (event->type() == QEvent::ToolTip)
    setToolTip(fontMetrics().horizontalAdvance(text()) > width() ? plainTip(text()) : "");
  return QLabel::event(event);
}

QLabel *wrappedLabel(const QString &text, bool isMuted) {
  auto *label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setWordWrap(true);
  label->setProperty("muted", isMuted);
  return label;
}

SentenceLabel::SentenceLabel(Workspace &workspace, Role role, int mostLines)
    : workspace_(workspace), role_(role), mostLines_(mostLines) {
  setMouseTracking(true);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

SentenceLayout SentenceLabel::layoutFor(int width) const {
  const bool isTitle = role_ == Role::Title;
  return {sentence_,
          workspace_.insights().buffers,
          {isTitle ? theme().title : theme().ui, theme().text, mostLines_, !isTitle},
          width - 2};
}

void SentenceLabel::setSentence(Sentence sentence) {
  sentence_ = std::move(sentence);
  setAccessibleName(qt(sentence_.text()));
  fit();
  update();
}

void SentenceLabel::fit() { setFixedHeight(sentence_.empty() ? 0 : layoutFor(width()).height()); }

void SentenceLabel::resizeEvent(QResizeEvent * /*event*/) { fit(); }

void SentenceLabel::paintEvent(QPaintEvent * /*event*/) {
  QPainter painter(this);
  layoutFor(width()).paint(painter, {1, 0});
}

void SentenceLabel::mouseMoveEvent(QMouseEvent *event) {
  setCursor(layoutFor(width()).targetAt(event->pos()).index() ? Qt::PointingHandCursor
                                                              : Qt::ArrowCursor);
}

void SentenceLabel::mousePressEvent(QMouseEvent *event) {
  const Target target = layoutFor(width()).targetAt(event->pos());
  if (target.index() == 0)
    return;
  workspace_.reveal(target);
  if (event->button() == Qt::RightButton)
    emit workspace_.menuWanted(event->globalPosition().toPoint());
}

bool SentenceLabel::event(QEvent *event) {
  if (event->type() != QEvent::ToolTip)
    return QWidget::event(event);
  const auto *help = static_cast<QHelpEvent *>(event);
  const SentenceLayout layout = layoutFor(width());
  const QString about = workspace_.describe(layout.targetAt(help->pos()));
  QToolTip::showText(help->globalPos(),
                     plainTip(about.isEmpty() && layout.isCut() ? qt(sentence_.text()) : about),
                     this);
  return true;
}

} // namespace irscope::views
