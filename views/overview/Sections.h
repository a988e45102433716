#pragma once

#include "views/widgets/Panel.h"

namespace irscope::views {

class Project;

Section *makeFindingsSection(Workspace &workspace);
Section *makeSuggestionsSection(Project &project);
Section *makeRunTimeSection(Workspace &workspace);
Section *makeCompileTimeSection(Workspace &workspace);

} // namespace irscope::views
