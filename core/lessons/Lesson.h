#pragma once

#include "session/Recording.h"

namespace irscope::lessons {

/// Says what is wrong with a lesson's file, or which of its claims does not hold.
struct LessonError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Finds a step by what happens in it. Empty fields match anything.
struct Anchor {
  std::string place; ///< "start", "end" or "guilty", in place of the rest.
  std::string kind;
  std::string name;
  std::string function;
  std::string title; ///< A part of the step's title.
  uint32_t nth = 1;
};

struct Choice {
  std::string text;
  /// It is the right one if all of these hold.
  std::vector<LessonClaim> claims;
  std::string why;
};

/// Ops are named by a part of their text.
struct Picture {
  std::string entry;
  std::vector<std::string> arguments;
  /// The program stops once this op has run for the `nth` time, or else at its end.
  std::string after;
  uint32_t nth = 1;
  std::string whatIf;
};

struct Stop {
  Anchor at;
  std::string title;
  std::string text;
  std::string panel;
  std::string select;
  std::vector<LessonClaim> claims;
  std::vector<Choice> choices;
  /// The choices are about what its step says, so the stop stands just before that.
  bool asksAhead = false;
  NoteCode code = NoteCode::Automatic;
  std::optional<Picture> picture;
};

struct Lesson {
  std::string title;
  std::string summary;
  std::string inputFile; ///< Beside the lesson's file.
  std::string pipeline;
  std::vector<Stop> stops;
  /// Without its input and its solution, which `edits` make of that.
  Exercise exercise;
  std::vector<std::pair<std::string, std::string>> edits;
};

/// Throws LessonError.
Lesson parseLesson(std::string_view json);

} // namespace irscope::lessons
