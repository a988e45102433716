#include "graph/Dot.h"
#include "support/Strings.h"
#include "support/Text.h"
#include "views/share/Stage.h"

#include <QBuffer>
#include <QPdfWriter>

namespace irscope::views {
namespace {

constexpr QSize kSlide{1280, 720};
constexpr size_t kLinesOfText = 22;

class PdfPages : public Pages {
public:
  explicit PdfPages(Replay replay) : Pages(std::move(replay)) {
    buffer_.open(QIODevice::WriteOnly);
    writer_.setTitle(replay_.title);
    writer_.setCreator("irscope");
    writer_.setResolution(graph::kPointsPerInch);
    writer_.setPageSize(QPageSize(kSlide, "", QPageSize::ExactMatch));
    writer_.setPageMargins({});
    painter_.begin(&writer_);
  }

private:
  /// A question has a second page, with its answer.
  void add(const Slide &slide) override {
    if (!stage_) {
      stage_ = std::make_unique<Stage>(replay_, kSlide, true);
      addText({.title = replay_.title.toStdString()}, replay_.overview);
    }
    const QString place = QString("%1 · %2 of %3")
                              .arg(replay_.title)
                              .arg(&slide - replay_.slides.data() + 1)
                              .arg(replay_.slides.size());
    for (const bool isAnswered : {false, true})
      if (isAnswered || !slide.note.choices.empty()) {
        stage_->present(slide, place, isAnswered);
        addPage();
      }
  }

  QByteArray close() override {
    if (const Exercise &exercise = replay_.document->recording.annotations.exercise;
        replay_.isLesson && !exercise.text.empty()) {
      const auto passes = [&](const std::string &pipeline) {
        return exercise.pipeline == exercise.solutionPipeline ? ""
                                                              : "// Pipeline: " + pipeline + '\n';
      };
      addText({.title = "Try it", .text = exercise.text},
              passes(exercise.pipeline) + exercise.input);
      if (!exercise.solution.empty())
        addText({.title = "A solution", .text = joined(exercise.hints, "\n\n")},
                passes(exercise.solutionPipeline) + exercise.solution);
    }
    painter_.end();
    return buffer_.data();
  }

  /// On as many pages as it takes.
  void addText(const Note &words, std::string_view text) {
    const std::vector<std::string_view> lines = linesOf(text);
    for (size_t first = 0; stage_ && first < lines.size(); first += kLinesOfText) {
      stage_->present(words, joined(std::span(lines).subspan(
                                        first, std::min(kLinesOfText, lines.size() - first)),
                                    "\n"));
      addPage();
    }
  }

  void addPage() {
    if (std::exchange(hasPage_, true))
      writer_.newPage();
    for (const Shape &shape : stage_->shapes())
      shape.paint(painter_);
  }

  QBuffer buffer_;
  QPdfWriter writer_{&buffer_};
  QPainter painter_;
  /// Made with the first slide, in the colours for print.
  std::unique_ptr<Stage> stage_;
  bool hasPage_ = false;
};

} // namespace

std::unique_ptr<Pages> pdfPages(Replay replay) {
  return std::make_unique<PdfPages>(std::move(replay));
}

} // namespace irscope::views
