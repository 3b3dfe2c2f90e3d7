// app/content.h: keeps the running game in step with its files. All of it runs between ticks.
#pragma once

#include "asset/assets.h"
#include "cirrate/engine.h"

typedef struct CirContent {
    CirResource *project; // NULL for a loose file.
    uint64_t seed;
    CirName chosen_config; // Stands in for the project's. 0: none.

    // What is in use, which lags behind project.sjson while a file that it names is broken.
    bool has_game;
    CirName render_config;
    CirName level;
    CirName script;
} CirContent;

// Starts the compiler and asks for the project, without waiting.
bool cir_content_open(CirEngine *engine, const CirEngineDesc *desc, CirError *error);

// Waits for the project, and starts its game. If it is broken, the world is empty until the mend.
bool cir_content_start(CirEngine *engine, CirError *error);

// Applies whatever has loaded or been edited. With no news it costs next to nothing.
void cir_content_update(CirEngine *engine);

// The same, after waiting until nothing is left loading.
void cir_content_settle(CirEngine *engine);
