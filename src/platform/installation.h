// platform/installation.h: finds the files that are installed with the engine. Threads: any.
#pragma once

#include "base/path.h"
#include "cirrate/error.h"

// Looks for a path such as "../share/cirrate/core", first from the running program's folder, and
// then from the bin/ beside each folder that shared libraries are looked for in. Those include the
// program's run path, where the package files record the installation that it was built with.
// If it is nowhere, gives the first place, for the caller's message.
bool cir_installed_path(const char *from_bin, CirPath *path, CirError *error);
