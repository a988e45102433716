#pragma once

#include "views/widgets/Panel.h"

namespace irscope::views {

class Project;

#define IRSCOPE_PANEL(make, Source, dock, key) Panel *make(std::add_lvalue_reference_t<Source>);
#include "views/window/Panels.def"
#undef IRSCOPE_PANEL

View *makeHeadline(Workspace &workspace);
View *makeTimeline(Workspace &workspace);

} // namespace irscope::views
