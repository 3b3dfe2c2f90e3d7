// app/packages.h: follows the packages that a game is waiting for, and shows their progress.
#pragma once

#include "cirrate/module.h"

// The API of cirrate/package.h, and the variable `package.screen`.
extern const CirModule cir_packages_module;
