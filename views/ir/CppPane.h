#pragma once

#include "views/widgets/Panel.h"

namespace irscope::views {

class Project;

/// The C++ stack that made the selected op, or else the step, beside its source. It appears when
/// the workspace asks for it, and runs the pipeline again only while it is open.
View *makeCppPane(Project &project, const QString &editorCommand);

} // namespace irscope::views
