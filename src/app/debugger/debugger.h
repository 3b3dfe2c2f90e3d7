// app/debugger/debugger.h: the game's end of the script debugger. See docs/debugging.md.
#pragma once

#include "cirrate/module.h"

// Must come after the socket's.
extern const CirModule cir_debugger_module;
