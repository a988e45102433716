#include "views/look/Terms.h"

#include "client/Files.h"
#include "views/look/Markup.h"
#include "views/look/Theme.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScreen>
#include <QTextBrowser>
#include <QToolTip>

namespace irscope::views {
namespace {

using client::qt;

constexpr QLatin1StringView kScheme("term:");

QString titleOf(const explain::Term &term) { return upperFirst(qt(term.name)); }

const explain::Term *termOfLink(const QString &link) {
  return link.startsWith(kScheme) ? explain::termNamed(link.mid(kScheme.size()).toStdString())
                                  : nullptr;
}

class GlossaryDialog : public QDialog {
public:
  explicit GlossaryDialog(QWidget *window) : QDialog(window) {
    setObjectName("glossary");
    setWindowTitle("Glossary");
    setAttribute(Qt::WA_DeleteOnClose);
    filter_->setPlaceholderText("Find a term");
    filter_->setAccessibleName("Find a term");
    filter_->setClearButtonEnabled(true);
    text_->setAccessibleName("Terms");
    text_->setOpenLinks(false);
    auto *column = new QVBoxLayout(this);
    column->addWidget(filter_);
    column->addWidget(text_);
    connect(filter_, &QLineEdit::textEdited, this, [this] { fill(nullptr); });
    connect(text_, &QTextBrowser::anchorClicked, this,
            [this](const QUrl &link) { goTo(termOfLink(link.toString())); });
    resize(
        QSize(theme().scaled(520), theme().scaled(520)).boundedTo(screen()->availableSize() * 0.9));
  }

  void goTo(const explain::Term *term) {
    filter_->clear();
    show();
    fill(term);
    if (term)
      text_->scrollToAnchor(qt(term->name));
  }

private:
  void fill(const explain::Term *chosen) {
    const QString wanted = filter_->text().trimmed();
    QString named;
    QString others;
    for (const explain::Term &term : explain::glossary()) {
      const bool isNamed =
          (qt(term.name) + '|' + qt(term.spellings)).contains(wanted, Qt::CaseInsensitive);
      if (isNamed || qt(term.meaning).contains(wanted, Qt::CaseInsensitive))
        (isNamed ? named : others) +=
            QString(R"(<p style="background:%1"><a name="%2"></a><b>%3</b><br>%4</p>)")
                .arg((&term == chosen ? theme().selection : theme().card).name(), qt(term.name),
                     titleOf(term), withTermLinks(qt(term.meaning).toHtmlEscaped()));
    }
    text_->setHtml(named.isEmpty() && others.isEmpty() ? "No term has these words."
                                                       : named + others);
  }

  QLineEdit *filter_ = new QLineEdit;
  QTextBrowser *text_ = new QTextBrowser;
};

} // namespace

QString withTermsMarked(
    const QString &html,
    const std::function<QString(const explain::Term &term, const QString &words)> &mark) {
  static const QRegularExpression kParts(R"((<(code|pre)\b.*?</\2>|<[^>]*>?)|[^<]+)",
                                         QRegularExpression::DotMatchesEverythingOption);
  explain::TermFinder finder;
  QString marked;
  for (const QRegularExpressionMatch &part : kParts.globalMatch(html)) {
    if (part.hasCaptured(1)) {
      marked += part.captured();
      continue;
    }
    const std::string prose = part.captured().toStdString();
    size_t done = 0;
    for (const auto &[term, start, length] : finder.find(prose)) {
      marked += qt(prose.substr(done, start - done)) + mark(*term, qt(prose.substr(start, length)));
      done = start + length;
    }
    marked += qt(prose.substr(done));
  }
  return marked;
}

QString withTermLinks(const QString &html) {
  return withTermsMarked(html, [](const explain::Term &term, const QString &words) {
    return QString(R"(<a href="%1" style="color:%2">%3</a>)")
        .arg(kScheme + qt(term.name), theme().text.name(), words);
  });
}

void explainTermsOf(QLabel *label) {
  label->setTextInteractionFlags(label->textInteractionFlags() | Qt::LinksAccessibleByMouse |
                                 Qt::LinksAccessibleByKeyboard);
  label->setFocusPolicy(Qt::TabFocus);
  QObject::connect(label, &QLabel::linkHovered, label, [label](const QString &link) {
    const explain::Term *term = termOfLink(link);
    QToolTip::showText(QCursor::pos(), term ? tipOf(*term) : QString(), label);
  });
  QObject::connect(label, &QLabel::linkActivated, label, [label](const QString &link) {
    if (const explain::Term *term = termOfLink(link))
      showGlossary(label, term);
  });
}

QString tipOf(const explain::Term &term) {
  return QString("<p><b>%1</b><br>%2</p>").arg(titleOf(term), qt(term.meaning).toHtmlEscaped());
}

void showGlossary(QWidget *parent, const explain::Term *term) {
  auto *dialog = dynamic_cast<GlossaryDialog *>(parent->window()->findChild<QDialog *>("glossary"));
  if (!dialog)
    dialog = new GlossaryDialog(parent->window());
  dialog->goTo(term);
  dialog->raise();
  dialog->activateWindow();
}

} // namespace irscope::views
