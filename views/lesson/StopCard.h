#pragma once

#include "session/Annotations.h"
#include "views/look/Theme.h"

#include <QWidget>

#include <functional>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace irscope::views {

/// The words at the top of a lesson: a title, a text, things to press, and a reply to that.
class StopCard : public QWidget {
public:
  StopCard();

  /// Takes away the buttons and the reply. `text` is Markdown.
  void setStop(const QString &title, const QString &place, const QString &text);
  /// A stop whose choices cannot be pressed, for a preview or a slide.
  void showStill(const Note &note, const QString &place, bool isAnswered);
  /// In the row under the text.
  QPushButton *addButton(const QString &label, std::function<void()> press);
  /// Beside the title. It stays from stop to stop.
  QPushButton *addNavigation(const QString &label, const QString &keys);
  /// `lead` is plain text, in the tone's colour, and `html` as safeHtml makes it.
  void setReply(Tone tone, const QString &lead, const QString &html);

private:
  void restyle();

  QLabel *title_;
  QLabel *place_;
  QLabel *text_;
  QLabel *reply_;
  QBoxLayout *head_;
  QBoxLayout *buttons_;
  QString html_;
  Tone tone_ = Tone::Neutral;
  QString lead_;
  QString replyHtml_;
};

} // namespace irscope::views
