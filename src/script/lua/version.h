// script/lua/version.h: swaps in a new version of a game's code, all of it or none.
#pragma once

#include "script/lua/machine.h"

// Runs the game's script, and so each module that it requires, afresh. If that succeeds, what the
// script returned becomes CIR_LUA_SLOT_GAME. If not, the globals and modules are as they were.
bool cir_lua_load_version(CirLua *lua, CirError *error);

// Runs the files of the classes in CIR_LUA_SLOT_CLASSES_IN_USE that this version has not defined.
bool cir_lua_define_missing_classes(CirLua *lua, CirError *error);

// For a save that has loaded: see runtime/renames.lua. The check looks at the classes that were in
// use when the state was last saved or restored.
bool cir_lua_mend_scripts(CirLua *lua, CirError *error);
bool cir_lua_check_classes(CirLua *lua, CirError *error);
