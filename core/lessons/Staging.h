#pragma once

#include "session/Playback.h"
#include "session/Recording.h"

namespace irscope::lessons {

/// The panel that a note names to have the memory picture.
inline constexpr std::string_view kPicturePanel = "picture";
/// In place of a panel: a button that flips the decision of the stop's step.
inline constexpr std::string_view kOverrideButton = "override";

/// Whether the notes are shown in the layout of lessons, and not as a tour of the full window.
bool isLesson(const Annotations &annotations);

/// What a stop shows beside its text, in the window and on a web page.
struct Staging {
  StepIndex step = 0;
  /// A question waits, so nothing may tell which values share a buffer.
  bool isAsking = false;
  bool showsInput = false;
  bool showsStep = false;
  /// What the step did and why, and which lines it changed.
  bool explainsStep = false;
  /// While a question waits, it stays at the start of the program.
  bool showsPicture = false;
  /// Another panel, or none.
  std::string panel;
  /// The line of the input that the stop is about, or 0.
  uint32_t line = 0;
};

Staging stagingOf(const Recording &recording, const Note &note, bool isAnswered);

/// The runs that a note's picture shows.
struct PictureRuns {
  PlayRequest request;
  /// The input's run stands above it.
  bool withInput = false;

  /// That of `request` comes last.
  [[nodiscard]] std::vector<PlayRequest> all() const;
};

PictureRuns runsOf(const Trace &trace, const Note &note);
/// False for an input on tensors alone, where colours would give away which will share a buffer.
bool mayHaveColours(const Playback &run);

} // namespace irscope::lessons
