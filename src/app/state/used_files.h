// app/state/used_files.h: tells a recording, and a replay, of each file that the simulation uses.
//
// A tick waits for any data that it reads, so those files are the ones that are waited for.
#pragma once

#include "cirrate/engine.h"

// Call before the game starts. Does nothing without a recording or a replay.
void cir_used_files_watch(CirEngine *engine);

// Call once it has started, for what is read without a wait.
void cir_used_files_note_project(CirEngine *engine);
