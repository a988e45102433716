#pragma once

#include "session/Recording.h"

namespace irscope::host {

/// From now on, the kernel lets this process and its forks compute and read, but not write a file,
/// start a program or open a socket. Such a call fails with EACCES. Throws protocol::Refused if
/// the system cannot do that.
void confine();

/// What was refused last, here or in a fork.
Denial lastDenial();

} // namespace irscope::host
