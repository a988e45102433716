#pragma once

#include "suggest/Suggest.h"
#include "views/state/Project.h"

namespace irscope::views {

/// Shows what a suggestion of the project's suggester changes, and offers to apply it. Returns at
/// once.
void showChange(Project &project, const suggest::Suggestion &suggestion, QWidget *parent);

} // namespace irscope::views
