// app/bakes.h: tells scripts and tools how far background work has come.
#pragma once

#include "cirrate/module.h"

// The function `resource.bakes`.
extern const CirModule cir_bakes_module;
