// app/menus/menus.h: runs a game's menus and HUDs. cirrate/menu.h is the manual.
#pragma once

#include "cirrate/module.h"

// For a game that is starting: every menu goes at once, and no handler hears of it.
void cir_menus_clear(CirContext *context);

// For a plug-in's swap, since a script is linked to the functions of the build that it started
// with. The menus stay, and load their scripts again as they do after an edit.
void cir_menus_drop_scripts(CirContext *context);

// List it after the input's and the canvas's, and before whatever draws over menus.
extern const CirModule cir_menus_module;
