// compile/map/compiler.h: compiles a .map or a .bsp file to a level, with its shapes as parts.
#pragma once

#include "compile/map/import.h"

extern const CirCompiler cir_map_compiler;
extern const CirType cir_map_settings_type;

// The compiler's `inspect`, for a CirBsp.
void cir_map_inspect(const void *data, CirBuffer *json);
