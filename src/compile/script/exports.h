// compile/script/exports.h: finds what a Lua file returns, with no game around it.
#pragma once

#include "base/arena.h"

typedef struct CirExport {
    const char *name;
    struct CirExport *next;
} CirExport;

// Lists the text keys of the table that `source` returns, in `arena`. False if those cannot be
// known: its top level calls anything from outside the file, runs long, fails, or gives no table.
bool cir_lua_list_exports(CirArena *arena, const char *source, CirExport **first);
