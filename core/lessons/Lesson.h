#pragma once

#include "trace/Recording.h"

namespace irscope::lessons {

/// Says what is wrong with a lesson's file, or which of its claims does not hold.
struct LessonError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Something that must be true of a recording at a step; docs/lessons.md lists the kinds.
struct Claim {
  std::string kind;
  std::vector<std::string> words;
};

/// Finds a step by what happens in it. Empty fields match anything.
struct Anchor {
  std::string place; ///< "start" or "end", in place of the rest.
  std::string kind;
  std::string name;
  std::string function;
  std::string title; ///< A part of the step's title.
  uint32_t nth = 1;
};

struct Choice {
  std::string text;
  /// It is the right one if the headline of the step asked about says this.
  std::string says;
};

struct Stop {
  Anchor at;
  std::string title;
  std::string text;
  std::string panel;
  std::string select;
  std::vector<Claim> claims;
  /// With choices, the stop stands just before its step and asks what comes.
  std::vector<Choice> choices;
};

struct Exercise {
  std::string text;
  /// One solution: texts of the input and what replaces them, and maybe another pipeline.
  std::vector<std::pair<std::string, std::string>> edits;
  std::string pipeline;
  /// True of the last step once it is solved.
  std::vector<Claim> goal;
};

struct Lesson {
  std::string title;
  std::string summary;
  std::string inputFile; ///< Beside the lesson's file.
  std::string pipeline;
  std::vector<Stop> stops;
  Exercise exercise;
};

/// Throws LessonError.
Lesson parseLesson(std::string_view json);

} // namespace irscope::lessons
