#include "explain/passes/Failure.h"
#include "graph/Dot.h"
#include "lessons/Staging.h"
#include "views/ir/IrView.h"
#include "views/look/Markup.h"
#include "views/look/SentenceLayout.h"
#include "views/share/Replay.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QTextDocument>

namespace irscope::views {
namespace {

constexpr QSize kPage{1120, 630};
constexpr int kMargin = 28;
constexpr int kGap = 10;
constexpr int kWidth = kPage.width() - 2 * kMargin;
constexpr int kTallestNote = 200;

double scaleIn(const QRect &box, const Drawing &drawing) {
  const QRectF whole = drawing.bounds();
  return std::min({box.width() / whole.width(), box.height() / whole.height(), 1.0});
}

class PdfPages : public Pages {
public:
  explicit PdfPages(Replay replay) : Pages(std::move(replay)) {
    workspace_.open(replay_.document);
    ir_.setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    ir_.setAttribute(Qt::WA_DontShowOnScreen);
    ir_.show();
    buffer_.open(QIODevice::WriteOnly);
    writer_.setTitle(replay_.title);
    writer_.setCreator("irscope");
    writer_.setResolution(graph::kPointsPerInch);
    writer_.setPageSize(QPageSize(kPage, "", QPageSize::ExactMatch));
    writer_.setPageMargins({});
    painter_.begin(&writer_);
  }

private:
  QByteArray close() override {
    painter_.end();
    return buffer_.data();
  }

  void add(const Slide &slide) override {
    if (&slide != replay_.slides.data())
      writer_.newPage();
    const Note &note = slide.note;
    // Paper cannot hide an answer, so a question has only the code that it is about.
    const lessons::Staging staging = lessons::stagingOf(workspace_.recording(), note, false);
    const StepIndex step = staging.isAsking && !staging.showsStep ? 0 : note.step;
    const Drawing none;
    const Drawing &drawing = staging.isAsking ? none : slide.drawing;
    workspace_.stepTo(step);
    workspace_.setAsking(staging.isAsking);
    workspace_.selectFor(note);
    const explain::Headline headline = headlineOfSlide(workspace_.recording(), step);
    top_ = kMargin;
    QFont large = theme().title;
    large.setPixelSize(24);
    write(note.title.empty() ? headline.title : Sentence(note.title), large);
    writeNote(note);
    if (!note.title.empty() && note.title != headline.title.text())
      write(headline.title, theme().title);
    write(headline.detail, theme().ui);

    const QRect rest(kMargin, top_ + kGap, kWidth, kPage.height() - top_ - 2 * kGap - kMargin);
    // The graph goes beside the IR or below it, wherever it comes out larger.
    const QRect beside = rest.adjusted(kWidth * 7 / 10, 0, 0, 0);
    const QRect below = rest.adjusted(0, rest.height() * 6 / 10, 0, 0);
    const bool isBeside = scaleIn(beside, drawing) >= scaleIn(below, drawing);
    paintIr(drawing.graph.nodes.empty() ? rest
            : isBeside                  ? rest.adjusted(0, 0, -beside.width() - kGap, 0)
                                        : rest.adjusted(0, 0, 0, -below.height() - kGap));
    if (!drawing.graph.nodes.empty())
      paintDrawing(drawing, isBeside ? beside : below);
    painter_.setFont(theme().small);
    painter_.setPen(theme().muted);
    painter_.drawText(kMargin, kPage.height() - kMargin / 2,
                      QString("%1 · step %2 of %3")
                          .arg(replay_.title, QString::number(step),
                               QString::number(workspace_.trace().stepCount())));
  }

  void write(const Sentence &sentence, const QFont &font) {
    const SentenceLayout layout(sentence, workspace_.analyses().buffers,
                                {font, theme().text, 4, false}, kWidth);
    layout.paint(painter_, {kMargin, top_});
    top_ += layout.height() + 2;
  }

  void writeNote(const Note &note) {
    QString html = safeHtml(qt(note.text));
    for (const std::string &choice : note.choices)
      html += "☐ " + qt(choice).toHtmlEscaped() + " &nbsp; &nbsp; ";
    if (html == "<p></p>" || html.isEmpty())
      return;
    QTextDocument text;
    QFont font = theme().ui;
    font.setPixelSize(16);
    text.setDefaultFont(font);
    text.setDefaultStyleSheet("p { margin: 3px 0 } body { color: " + theme().text.name() + " }");
    text.setDocumentMargin(0);
    text.setHtml("<body>" + html + "</body>");
    text.setTextWidth(kWidth);
    // A long note gets smaller type rather than losing its end.
    const double scale = std::min(1.0, std::sqrt(kTallestNote / text.size().height()));
    text.setTextWidth(kWidth / scale);
    painter_.save();
    painter_.translate(kMargin, top_);
    painter_.scale(scale, scale);
    text.drawContents(&painter_);
    painter_.restore();
    top_ += qRound(text.size().height() * scale) + kGap;
  }

  void paintIr(const QRect &box) {
    const int caption = QFontMetrics(theme().bold).height() + 6;
    painter_.fillRect(QRect(box.topLeft(), QSize(box.width(), caption)), theme().header);
    painter_.setFont(theme().bold);
    painter_.setPen(theme().text);
    ir_.resize(box.width(), box.height() - caption);
    ir_.refresh(Workspace::Everything);
    painter_.drawText(box.adjusted(kGap, 3, 0, 0), ir_.hasBefore() ? "Before" : "Before and after");
    if (ir_.hasBefore())
      painter_.drawText(box.adjusted(box.width() / 2 + kGap, 3, 0, 0), "After");
    painter_.save();
    painter_.translate(box.left(), box.top() + caption);
    ir_.paintRows(painter_);
    painter_.restore();
    painter_.setPen(theme().border);
    painter_.setBrush(Qt::NoBrush);
    painter_.drawRect(box);
  }

  void paintDrawing(const Drawing &drawing, const QRect &box) {
    const QRectF whole = drawing.bounds();
    const double scale = scaleIn(box, drawing);
    painter_.save();
    painter_.translate(box.center().x(), box.top());
    painter_.scale(scale, scale);
    painter_.translate(-whole.center().x(), -whole.top());
    paintGraph(painter_, drawing, {});
    painter_.restore();
  }

  QBuffer buffer_;
  QPdfWriter writer_{&buffer_};
  QPainter painter_;
  Workspace workspace_;
  IrView ir_{workspace_, true};
  int top_ = 0;
};

} // namespace

std::unique_ptr<Pages> pdfPages(Replay replay) {
  return std::make_unique<PdfPages>(std::move(replay));
}

} // namespace irscope::views
