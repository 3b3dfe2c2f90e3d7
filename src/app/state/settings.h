// app/state/settings.h: the player's settings. cirrate/settings.h is the manual.
#pragma once

#include "cirrate/module.h"

// Reads the file and sets its variables, the first time. Call it once the project has loaded, since
// the file is named for the game, and the render_config declares some of the variables.
void cir_settings_restore(CirContext *context);

extern const CirModule cir_settings_module;
