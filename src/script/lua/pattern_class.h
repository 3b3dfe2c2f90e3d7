// script/lua/pattern_class.h: the parts of a pattern that stand for one character: `x`, `.`, `%a`
// and `[set]`. Letters, digits and so on are those of ASCII, whatever the locale.
#pragma once

#include "script/lua/pattern.h"

// The class that starts at `at`, which is within the pattern. One that is cut short is an error.
CirLuaSlice cir_lua_class_read(const CirLuaMatcher *matcher, const char *at);

bool cir_lua_class_has(CirLuaSlice class, char character);
