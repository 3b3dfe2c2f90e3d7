// world/choice.h: tells a tick of the choices in its input.
//
// The choice `buy` is the event `choice::buy(value, player)`, sent to everyone before any system
// ticks. A C+ handler may leave off the last of those.
#pragma once

#include "world/world.h"

#define CIR_CHOICE_GROUP "choice::"

void cir_choices_announce(CirWorld *world);
