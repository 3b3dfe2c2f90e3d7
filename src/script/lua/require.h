// script/lua/require.h: loads a project's Lua files as resources, and notices when they change.
#pragma once

#include "script/lua/machine.h"

// Lua's `require`: "enemies.bat", "enemies/bat" and "enemies/bat.lua" all name the same file.
int cir_lua_require(lua_State *state);

// Holds a file, and watches it from now on. NULL when it cannot
// be acquired, which has been reported. The pointer lasts until the next call.
CirLuaFile *cir_lua_watch_file(CirLua *lua, CirName name);

// The same, for a script or a data file.
CirLuaFile *cir_lua_watch_typed(CirLua *lua, const CirResourceType *type, CirName name);

// Holds a menu's script, so that errors and the debugger find their places in it. False as above.
bool cir_lua_note_local_file(CirLua *lua, CirName name);

// Runs the top level of a file that has loaded, and pushes what it returns.
void cir_lua_run_file(lua_State *state, const CirResource *file);

// Whether any file has a new version since this was last asked.
bool cir_lua_take_changes(CirLua *lua);

// Before and after loading a new version of the game: lets go of files that it no longer needs.
void cir_lua_mark_files_unused(CirLua *lua);
void cir_lua_release_unused_files(CirLua *lua);
