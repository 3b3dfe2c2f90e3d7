// script/failure.h: whether a game's scripts have failed, in either language.
#pragma once

#include "base/context.h"

// An error that a running script has met since the last edit, or NULL.
const CirError *cir_scripts_failure(CirContext *context);

// Whether an interactive run is to pause for it.
bool cir_scripts_await_mend(CirContext *context, bool has_window);

// Forgets those errors, so that the game may try again.
void cir_scripts_forgive(CirContext *context);

// Takes the edits to scripts of both languages, and says whether there were any. Call it between
// ticks, each frame, after the level has been reloaded.
bool cir_scripts_reload(CirContext *context, bool has_new_level);
