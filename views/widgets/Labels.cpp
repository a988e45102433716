#include "views/widgets/Labels.h"

#include "views/look/Markup.h"
#include "views/look/Terms.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace irscope::views {

ElidedLabel::ElidedLabel(Qt::Alignment alignment, bool isMuted)
    : alignment_(alignment | Qt::AlignVCenter), isMuted_(isMuted) {
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void ElidedLabel::setText(const QString &text) {
  if (std::exchange(text_, text) == text)
    return;
  setAccessibleName(text.trimmed());
  update();
}

void ElidedLabel::paintEvent(QPaintEvent * /*event*/) {
  QPainter painter(this);
  painter.setPen(isMuted_ ? theme().muted : theme().text);
  painter.drawText(rect(), static_cast<int>(alignment_),
                   fontMetrics().elidedText(text(), Qt::ElideRight, width()));
}

bool ElidedLabel::event(QEvent *event) {
  if (event->type() == QEvent::ToolTip)
    setToolTip(fontMetrics().horizontalAdvance(text()) > width() ? plainTip(text()) : "");
  return QWidget::event(event);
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

const SentenceLayout &SentenceLabel::lines() const {
  const bool isTitle = role_ == Role::Title;
  if (!lines_)
    lines_.emplace(sentence_, workspace_.analyses().buffers,
                   SentenceLayout::Style{isTitle ? theme().title : theme().ui,
                                         tone_ ? theme().foreground(*tone_) : theme().text,
                                         mostLines_, !isTitle, !isTitle},
                   width() - 2);
  return *lines_;
}

void SentenceLabel::setSentence(Sentence sentence, std::optional<Tone> tone) {
  tone_ = tone;
  sentence_ = std::move(sentence);
  setAccessibleName(qt(sentence_.text()));
  lines_.reset();
  fit();
  update();
}

void SentenceLabel::fit() { setFixedHeight(sentence_.empty() ? 0 : lines().height()); }

void SentenceLabel::resizeEvent(QResizeEvent *event) {
  if (event->size().width() != event->oldSize().width())
    lines_.reset();
  fit();
}

void SentenceLabel::paintEvent(QPaintEvent * /*event*/) {
  QPainter painter(this);
  lines().paint(painter, {1, 0});
}

void SentenceLabel::mouseMoveEvent(QMouseEvent *event) {
  setCursor(lines().targetAt(event->pos()).index() ? Qt::PointingHandCursor
            : lines().termAt(event->pos())         ? Qt::WhatsThisCursor
                                                   : Qt::ArrowCursor);
}

void SentenceLabel::mousePressEvent(QMouseEvent *event) {
  const Target target = lines().targetAt(event->pos());
  if (const explain::Term *term = lines().termAt(event->pos()))
    showGlossary(this, term);
  if (target.index() == 0)
    return;
  workspace_.reveal(target);
  if (event->button() == Qt::RightButton)
    emit workspace_.contextMenuRequested(event->globalPosition().toPoint());
}

bool SentenceLabel::event(QEvent *event) {
  if (event->type() != QEvent::ToolTip)
    return QWidget::event(event);
  const auto *help = static_cast<QHelpEvent *>(event);
  const SentenceLayout &layout = lines();
  if (const explain::Term *term = layout.termAt(help->pos())) {
    QToolTip::showText(help->globalPos(), tipOf(*term), this);
    return true;
  }
  const QString about = workspace_.describe(layout.targetAt(help->pos()));
  QToolTip::showText(help->globalPos(),
                     plainTip(about.isEmpty() && layout.isElided() ? qt(sentence_.text()) : about),
                     this);
  return true;
}

} // namespace irscope::views
