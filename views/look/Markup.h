#pragma once

#include <QString>

namespace irscope::views {

/// HTML that shows a note's Markdown, with nothing in it that loads or runs: HTML in the note stays
/// text, and of links and images only the words and the address are left.
QString safeHtml(const QString &markdown);

/// A tooltip that shows `text` as it is. Qt would otherwise guess whether it is markup.
QString plainTip(const QString &text);
/// A menu entry or a button's label that shows `text` as it is.
inline QString plainLabel(QString text) { return text.replace('&', "&&"); }

/// At most `longest` characters of `text`, and an ellipsis if it has more.
inline QString cutTo(const QString &text, qsizetype longest) {
  return text.size() > longest ? text.left(longest) + "…" : text;
}

inline QString upperFirst(const QString &text) { return text.left(1).toUpper() + text.mid(1); }

} // namespace irscope::views
