#include "views/lesson/StopCard.h"

#include "client/Files.h"
#include "views/look/Appearance.h"
#include "views/look/Markup.h"
#include "views/look/Terms.h"
#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QPushButton>

namespace irscope::views {
namespace {

constexpr double kTitlePixels = 19;
constexpr double kTextPixels = 15;

QString forLabel(QString html) {
  return "<style>p { margin: 4px 0 } code { font-family: '" + theme().mono.families().front() +
         "' }</style>" + withTermLinks(html.replace("<p></p>", ""));
}

} // namespace

StopCard::StopCard()
    : title_(wrappedLabel("")), place_(new QLabel), text_(wrappedLabel("")),
      reply_(wrappedLabel("")), head_(new QHBoxLayout), buttons_(new QHBoxLayout) {
  setObjectName("stopCard");
  setAttribute(Qt::WA_StyledBackground);
  title_->setObjectName("lesson title");
  place_->setTextFormat(Qt::PlainText);
  place_->setProperty("muted", true);
  reply_->setObjectName("lesson reply");
  for (QLabel *label : {text_, reply_}) {
    label->setTextFormat(Qt::RichText);
    explainTermsOf(label);
  }
  head_->addWidget(title_, 1);
  head_->addWidget(place_);
  head_->addSpacing(8);
  buttons_->addStretch();
  auto *column = new QVBoxLayout(this);
  column->setContentsMargins(16, 10, 12, 10);
  column->setSpacing(6);
  column->addLayout(head_);
  column->addWidget(text_);
  column->addLayout(buttons_);
  column->addWidget(reply_);
  connect(&Appearance::instance(), &Appearance::changed, this, &StopCard::restyle);
}

void StopCard::restyle() {
  title_->setStyleSheet(
      QString("font-size: %1px; font-weight: 600").arg(theme().scaled(kTitlePixels)));
  for (QLabel *label : {text_, reply_})
    label->setStyleSheet(QString("font-size: %1px").arg(theme().scaled(kTextPixels)));
  text_->setText(forLabel(html_));
  text_->setVisible(html_ != "<p></p>");
  const QString lead = QString(R"(<p><b style="color:%1">%2</b> )")
                           .arg(theme().foreground(tone_).name(), lead_.toHtmlEscaped());
  reply_->setText(lead_.isEmpty()                ? ""
                  : replyHtml_.startsWith("<p>") ? forLabel(lead + replyHtml_.mid(3))
                                                 : forLabel(lead + "</p>" + replyHtml_));
  reply_->setVisible(!lead_.isEmpty());
}

void StopCard::setStop(const QString &title, const QString &place, const QString &text) {
  while (buttons_->count() > 1) {
    const std::unique_ptr<QLayoutItem> item(buttons_->takeAt(0));
    item->widget()->hide();
    item->widget()->deleteLater();
  }
  title_->setText(title);
  place_->setText(place);
  html_ = safeHtml(text);
  setReply(Tone::Neutral, "", "");
}

void StopCard::showStill(const Note &note, const QString &place, bool isAnswered) {
  using client::qt;
  setStop(qt(note.title), place, qt(note.text));
  for (size_t index = 0; index < note.choices.size(); ++index)
    addButton((isAnswered && index == note.answer ? "✓ " : "") + qt(note.choices[index]), [] {
    })->setFocusPolicy(Qt::NoFocus);
  if (isAnswered && note.answer < note.choices.size())
    setReply(Tone::Good, "✓",
             note.answer < note.explanations.size() ? safeHtml(qt(note.explanations[note.answer]))
                                                    : "");
}

QPushButton *StopCard::addButton(const QString &label, std::function<void()> press) {
  auto *button = new QPushButton(plainLabel(label));
  button->setAutoDefault(true);
  button->setToolTip(plainTip(label));
  // A long choice must not make the window wider than the screen.
  button->setMinimumWidth(theme().scaled(40));
  connect(button, &QPushButton::clicked, this, std::move(press));
  buttons_->insertWidget(buttons_->count() - 1, button);
  button->show();
  return button;
}

QPushButton *StopCard::addNavigation(const QString &label, const QString &keys) {
  auto *button = new QPushButton(label);
  button->setAutoDefault(true);
  button->setToolTip(keys);
  button->setFocusPolicy(Qt::TabFocus);
  head_->addWidget(button, 0, Qt::AlignTop);
  return button;
}

void StopCard::setReply(Tone tone, const QString &lead, const QString &html) {
  tone_ = tone;
  lead_ = lead;
  replyHtml_ = html;
  restyle();
}

} // namespace irscope::views
