#pragma once

#include "cli/Command.h"

namespace irscope::cli {

/// For the commands that need Qt's painting, though not always a display.
std::unique_ptr<QCoreApplication> paintingApplication(int &count, char **words);

} // namespace irscope::cli
