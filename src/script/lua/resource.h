// script/lua/resource.h: a compiled Lua file.
#pragma once

#include "asset/assets.h"
#include "cirrate/module.h"

// Source text whose syntax has been checked, rather than bytecode: Lua cannot verify bytecode, so a
// damaged file could crash the game, and error messages find their column in the text.
typedef struct CirScriptData {
    CirText source; // Without a byte-order mark, and with lines ended by \n.
} CirScriptData;

extern const CirResourceType cir_script_resource;

// An SJSON file, kept in the same form: as text that has been checked.
extern const CirResourceType cir_data_resource;

// For the names in a save: a script that is missing goes unreported, as it may have been renamed.
extern const CirAssetsAsker cir_lua_save_asker;
