// script/lua/debug/lines.h: which lines of a Lua file have code.
#pragma once

#include "base/heap.h"
#include "cirrate/schema.h"

// The first from `line` on, or 0. The heading of a named function stands for its first statement.
uint32_t cir_lua_find_line(CirHeap *heap, const CirText *source, uint32_t line);
