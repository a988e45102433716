#pragma once

#include "interpreter/machine/Ops.h"

namespace irscope::interpreter {

void addLlvmMemory(Ops &ops);
void addLlvmVectors(Ops &ops);

} // namespace irscope::interpreter
