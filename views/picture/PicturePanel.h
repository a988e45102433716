#pragma once

#include "views/widgets/Panel.h"

namespace irscope::views {

class Project;

Panel *makePicturePanel(Project &project);

} // namespace irscope::views
