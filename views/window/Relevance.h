#pragma once

#include "views/state/Document.h"

#include <QStringList>

namespace irscope::views {

/// The panels that have nothing to say about a complete run, or wait to be asked for.
QStringList idlePanelsOf(const Document &document);

} // namespace irscope::views
