// play/player/player.h: the players' module, and what the files of this folder share.
#pragma once

#include "cirrate/player.h"

// Just short of straight up, where yaw and roll would be the same thing.
#define CIR_STEEPEST_PITCH 89.0f

// The component of an entity that a player has, which may be written. NULL if nobody has it.
CirPlayer *cir_player_of(CirContext *context, CirEntity entity);

// Gives the same angle, between -180 and 180.
float cir_wrap_degrees(float angle);

// Turns the view by a value of the axis `look` that has lasted for some seconds.
void cir_player_add_look(CirPlayer *player, CirVec2 look, float seconds);

extern const CirApi cir_player_api;

// List it before the controllers, which read what it works out.
extern const CirModule cir_player_module;
