#include "views/look/Markup.h"

#include <QTextBlock>
#include <QTextDocument>
#include <QTextList>

namespace irscope::views {
namespace {

QString tagged(const char *tag, const QString &html) {
  return QString("<%1>%2</%1>").arg(tag, html);
}

QString htmlOf(const QTextFragment &fragment) {
  const QTextCharFormat format = fragment.charFormat();
  if (format.isImageFormat())
    return "[image " + format.toImageFormat().name().toHtmlEscaped() + ']';
  QString html = fragment.text().toHtmlEscaped();
  if (format.isAnchor() && format.anchorHref() != fragment.text())
    html += " (" + format.anchorHref().toHtmlEscaped() + ')';
  if (format.fontFixedPitch() || format.hasProperty(QTextFormat::FontFamilies))
    html = tagged("code", html);
  if (format.fontItalic())
    html = tagged("i", html);
  return format.fontWeight() > QFont::Normal ? tagged("b", html) : html;
}

} // namespace

QString safeHtml(const QString &markdown) {
  QTextDocument document;
  document.setMarkdown(markdown,
                       {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
  QString html;
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    QString inner;
    for (auto part = block.begin(); !part.atEnd(); ++part)
      inner += htmlOf(part.fragment());
    if (const QTextList *list = block.textList())
      inner.prepend(list->format().style() == QTextListFormat::ListDecimal
                        ? list->itemText(block) + ' '
                        : "• ");
    html += tagged(block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage) ? "pre" : "p",
                   inner);
  }
  return html.replace("</pre><pre>", "\n");
}

QString plainTip(const QString &text) {
  constexpr int kLongest = 1500;
  if (text.isEmpty())
    return {};
  const QString shown = cutTo(text, kLongest);
  const bool isShort =
      std::ranges::all_of(shown.split('\n'), [](const QString &line) { return line.size() < 100; });
  return QString("<p style='white-space:%1'>%2</p>")
      .arg(isShort ? "pre" : "pre-wrap", shown.toHtmlEscaped());
}

} // namespace irscope::views
