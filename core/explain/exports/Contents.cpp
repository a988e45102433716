#include "explain/exports/Contents.h"

#include "explain/Sentence.h"
#include "support/Text.h"

namespace irscope::explain {

std::string notesCarriedOver(size_t carried, size_t moved) {
  if (carried == 0)
    return {};
  return concat("The file had ", counted(carried, "other note"),
                carried == 1 ? ", which was" : ", which were", " kept.",
                moved ? concat(' ', counted(moved, "note"),
                               " moved to the nearest step, since the new run lacks ",
                               moved == 1 ? "its" : "their", " step or op.")
                      : "");
}

std::string contentsOf(ExportKind kind, const Recording &recording) {
  using enum ExportKind;
  const Origin &origin = recording.origin;
  std::vector<Sentence::Piece> parts;
  const auto add = [&](bool holds, std::string text) {
    if (holds)
      parts.push_back({std::move(text)});
  };
  add(kind == Session || kind == WebPage,
      origin.inputKind == InputKind::Log ? concat("the dumps and diagnostics of ", origin.inputName)
                                         : concat("the text of ", origin.inputName));
  add(true, kind == Session      ? "the IR of every step"
            : kind == Reproducer ? "the IR of the input"
            : kind == LitTest    ? "the IR before the pass"
                                 : "the IR of the steps that it shows");
  add(kind != WebPage && kind != Slides && !origin.pipeline.empty(),
      kind == LitTest ? "that pass's options" : "the pipeline");
  add((kind == Session || kind == LitTest) && !origin.schedules.empty(),
      counted(origin.schedules.size(), "schedule file"));
  add(kind <= Slides && !recording.annotations.notes.empty(),
      counted(recording.annotations.notes.size(), "note"));
  return concat("It includes ", listed(parts).text(), '.');
}

} // namespace irscope::explain
