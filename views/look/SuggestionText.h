#pragma once

#include "explain/Sentence.h"
#include "suggest/Suggest.h"
#include "views/look/Theme.h"

namespace irscope::views {

/// "tested", "checking" or "unchecked".
QString badgeOf(const suggest::Suggestion &suggestion);
Tone toneOf(const suggest::Suggestion &suggestion);
/// What it gains, how it changes the contract, and how it was checked, each on a line.
explain::Sentence detailOf(const suggest::Suggestion &suggestion);

} // namespace irscope::views
