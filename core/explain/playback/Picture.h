#pragma once

#include "analysis/playback/Divergence.h"
#include "analysis/playback/Iterations.h"
#include "analysis/playback/Scene.h"
#include "explain/Sentence.h"

// The words of the memory picture, other than what happens at a moment.

namespace irscope::explain {

/// "What if %t were not copied?"
Sentence questionOf(const Snapshot &ir, const WhatIf &whatIf);
/// "The input: tensors are values", or "After step 9"
std::string laneTitle(const Playback &playback);
/// "argument", "new, 16 B", "copy of %t", "freed"
std::string noteOn(const Trace &trace, const PlaybackBuffer &store,
                   const analysis::Scene::Box &box);
/// "linalg.index 0 = %i = 2"
std::string axisText(const Trace &trace, const analysis::IterationGrid &grid, size_t axis);
/// "[0, 0] to [3, 7] of 64×64"
std::string windowText(const PlaybackBuffer &store, int64_t first, int64_t last);

/// Which two iterations race.
Sentence explanationOf(const Snapshot &ir, const Playback &playback,
                       const analysis::Collision &collision);
/// How a cell came to hold the wrong value.
Sentence explanationOf(const Snapshot &ir, const Playback &playback,
                       const analysis::Divergence::WrongCell &wrong);
/// How `run` ends, against `reference`. Empty if they cannot be compared.
Sentence verdictOf(const Trace &trace, const Playback &reference, const Playback &run,
                   const analysis::Divergence &divergence);

/// All that a scene shows, as text, a line for each buffer.
std::string textOf(const Snapshot &ir, const Playback &playback, const analysis::Scene &scene);
/// "%t[1] = 2.5", with all digits.
std::string cellText(const Trace &trace, const analysis::Scene::Box &box, int64_t cell);

} // namespace irscope::explain
