#pragma once

#include "explain/Glossary.h"

#include <QString>

#include <functional>

class QLabel;
class QWidget;

namespace irscope::views {

/// `html`, as safeHtml makes it, with what `mark` makes of the first use of each term outside code.
QString withTermsMarked(
    const QString &html,
    const std::function<QString(const explain::Term &term, const QString &words)> &mark);
/// The same, with links for a label that `explainTermsOf` was called on. They have the text's
/// colour in the present theme.
QString withTermLinks(const QString &html);
/// Hovering over a term's link then shows its meaning, and a click or Enter opens the glossary.
void explainTermsOf(QLabel *label);

/// A tooltip with its name and meaning.
QString tipOf(const explain::Term &term);
/// Opens the glossary beside the window, at `term` if that is not null.
void showGlossary(QWidget *parent, const explain::Term *term = nullptr);

} // namespace irscope::views
