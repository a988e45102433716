#pragma once

#include "views/state/Project.h"

namespace irscope::views {

/// Reduces the crash, the error or the wrong result of the open run, and shows the best case so
/// far. Returns at once.
void prepareBugReport(Project &project, QWidget *parent);

} // namespace irscope::views
