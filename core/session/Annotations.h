#pragma once

#include "trace/Ids.h"

#include <string>
#include <vector>

namespace irscope {

/// What the memory picture shows at a stop.
struct NotePicture {
  std::string entry;
  std::vector<std::string> arguments; ///< MLIR attributes; with none, they are seeded.
  uint32_t moment = kNever;           ///< How far the program has run; kNever is to its end.
  OpId whatIf{};                      ///< The copy to leave out, or the allocation to hoist.

  bool operator==(const NotePicture &) const = default;
};

/// Which code a stop shows. Sessions hold these by number.
enum class NoteCode : uint8_t { Automatic, Input, Step, Both };

/// A bookmark or a stop of a tour.
struct Note {
  StepIndex step = 0;
  OpId op{};
  ValueId value{};
  std::string panel;
  std::string title;
  std::string text; ///< Markdown.
  /// With choices it is a question, and `answer` is the right one.
  std::vector<std::string> choices;
  uint32_t answer = 0;
  /// Why each choice is right or wrong. There may be fewer than choices.
  std::vector<std::string> explanations;
  /// Whether the answer is at the next step, and not at this one.
  bool asksAhead = true;
  NoteCode code = NoteCode::Automatic;
  NotePicture picture;

  bool operator==(const Note &) const = default;
};

enum class BreakOn : uint8_t { OpName, Pattern, Pass, Line, Cause, OpChange, ValueChange, Alias };

struct Breakpoint {
  BreakOn on = BreakOn::OpName;
  std::string text;
  uint32_t first = 0; ///< A line, an op or a value.
  uint32_t second = 0;
  bool enabled = true;

  [[nodiscard]] bool isWatchpoint() const { return on >= BreakOn::OpChange; }
  bool operator==(const Breakpoint &) const = default;
};

/// Something that must be true of a recording at a step; docs/lessons.md lists the kinds.
struct LessonClaim {
  std::string kind;
  std::vector<std::string> words;

  bool operator==(const LessonClaim &) const = default;
};

/// What a lesson ends with, if it has a text. It does not depend on the run that holds it.
struct Exercise {
  /// What an answer must compute the same as. Sessions hold these by number.
  enum class SameAs : uint8_t { Nothing, Input, Solution };

  std::string text; ///< Markdown, as the hints are.
  std::vector<std::string> hints;
  /// What the student starts from.
  std::string input;
  std::string pipeline;
  std::string solution;
  std::string solutionPipeline;
  /// True of the last step once it is solved.
  std::vector<LessonClaim> goal;
  SameAs sameAs = SameAs::Nothing;
  /// These are tried before seeded arguments.
  std::string entry;
  std::vector<std::string> arguments;

  bool operator==(const Exercise &) const = default;
};

/// What people add to a recording.
struct Annotations {
  std::string title; ///< With one, the notes are a lesson.
  std::vector<Note> notes;
  std::vector<Breakpoint> breakpoints;
  Exercise exercise;

  /// Breakpoints do not count, since they are quickly set again.
  [[nodiscard]] bool hasWriting() const { return !notes.empty() || !exercise.text.empty(); }
  bool operator==(const Annotations &) const = default;
};

} // namespace irscope
