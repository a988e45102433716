#include "views/widgets/Notices.h"

#include "views/look/Markup.h"
#include "views/widgets/Labels.h"

#include <QMenu>
#include <QPushButton>

namespace irscope::views {
namespace {

constexpr int kMostLines = 7;
constexpr int kLongestLine = 300;

QString shortened(const QString &text) {
  QStringList lines = text.split('\n');
  for (QString &line : lines)
    line = cutTo(line, kLongestLine);
  return lines.mid(0, kMostLines).join('\n') + (lines.size() > kMostLines ? "\n…" : "");
}

} // namespace

Notices::Notices() {
  column_->setContentsMargins(0, 0, 0, 0);
  column_->setSpacing(4);
  hide();
}

void Notices::post(const QString &key, const QString &text, bool isError,
                   const std::vector<Offer> &offers) {
  dismiss(key);
  if (onPosted)
    onPosted();
  auto *notice = new QFrame;
  notice->setObjectName("notice");
  notice->setProperty("error", isError);
  notice->setAccessibleName(text);
  auto *row = new QHBoxLayout(notice);
  row->setContentsMargins(10, 4, 4, 4);
  QLabel *label = wrappedLabel(shortened(text));
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  row->addWidget(label, 1);

  std::vector<Offer> all = offers;
  all.push_back({"Dismiss", [] {}});
  const auto taking = [this, key](const Offer &offer) {
    return [this, key, take = offer.take] {
      dismiss(key);
      take();
    };
  };
  for (const Offer &offer : all) {
    auto *button = new QPushButton(offer.label);
    button->setObjectName(offer.label);
    row->addWidget(button, 0, Qt::AlignTop);
    if (offer.choices.empty()) {
      connect(button, &QPushButton::clicked, this, taking(offer));
      continue;
    }
    button->setMenu(new QMenu(button));
    for (const Offer &choice : offer.choices)
      button->menu()->addAction(plainLabel(choice.label.left(kLongestLine / 2)), this,
                                taking(choice));
  }
  column_->addWidget(notice);
  shown_[key] = notice;
  show();
}

void Notices::postError(const QString &message) { post("error", upperFirst(message), true); }

bool Notices::attempt(const std::function<void()> &work) {
  try {
    work();
    return true;
  } catch (const std::runtime_error &error) {
    postError(error.what());
    return false;
  }
}

void Notices::dismiss(const QString &key) {
  if (QWidget *notice = shown_.take(key)) {
    notice->hide();
    notice->deleteLater();
  }
  setVisible(!shown_.isEmpty());
}

void Notices::clear() {
  for (const QString &key : shown_.keys())
    dismiss(key);
}

} // namespace irscope::views
