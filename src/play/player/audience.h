// play/player/audience.h: the players for whom this machine draws and plays sound.
//
// With no network, that is all of them. It differs between machines, so no tick may depend on it.
#pragma once

#include "cirrate/player.h"

typedef struct CirAudience {
    uint32_t elsewhere; // A bit for each player who is not at this machine.
    uint32_t first;     // Who has the keyboard and the mouse.
} CirAudience;

void cir_audience_set(CirContext *context, CirAudience audience);
bool cir_audience_has(CirContext *context, uint32_t player);
uint32_t cir_audience_first(CirContext *context);

// The player who has an entity, or else the nearest above it that anyone has. May be NULL.
const CirPlayer *cir_player_above(CirContext *context, CirEntity entity);

// Whether a camera, a listener or a HUD belongs in that way to a player at another machine.
bool cir_audience_excludes(CirContext *context, CirEntity entity);

extern const CirModule cir_audience_module;
