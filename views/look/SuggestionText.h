#pragma once

#include "explain/Sentence.h"
#include "jobs/Suggest.h"
#include "views/look/Theme.h"

namespace irscope::views {

/// "tested", "checking" or "unchecked".
QString badgeOf(const jobs::Suggestion &suggestion);
Tone toneOf(const jobs::Suggestion &suggestion);
/// What it gains, how it changes the contract, and how it was checked, each on a line.
explain::Sentence detailOf(const jobs::Suggestion &suggestion);

} // namespace irscope::views
