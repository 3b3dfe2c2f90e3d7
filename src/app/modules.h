// app/modules.h: the one list of the systems built into the engine.
#pragma once

#include "cirrate/module.h"

extern const CirRegistry cir_builtin_registry;
