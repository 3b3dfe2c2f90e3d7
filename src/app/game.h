// app/game.h: calls the callbacks of a game in C, each in its phase, and reports their failures.
#pragma once

#include "base/context.h"
#include "base/map.h"
#include "cirrate/engine.h"
#include "cirrate/system.h"

typedef struct CirNativeGame {
    CirGame callbacks;
    bool has_started; // Only a game whose `init` has run is updated and drawn.
    CirMap reported;  // The errors since `init`.
} CirNativeGame;

void cir_native_game_init(CirNativeGame *game, CirContext *context);
bool cir_native_game_migrate(CirNativeGame *game, CirContext *context, uint32_t from_version,
                             CirError *error);
void cir_native_game_rewound(CirNativeGame *game, CirContext *context);
void cir_native_game_between_ticks(CirNativeGame *game, CirContext *context);
void cir_native_game_draw(CirNativeGame *game, CirContext *context);

// Calls `update`, and saves and restores the game's state. Idle in a context with no engine.
extern const CirSystem cir_native_game_system;
