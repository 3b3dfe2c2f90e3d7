// script/cplus/game/foreign.h: takes in a value from a level, from Lua or from a tool.
#pragma once

#include "script/cplus/game/state.h"

// `what` begins the message of a failure, as in `the property "speed"`. Text that stands for an
// entity is looked up in the world of `near`, which may be null. A failure leaves `slots` alone.
bool cir_cplus_take_in(CirCplusGame *game, const char *what, CirAny value, CirEntity near,
                       CirCplusType type, CirCplusSlot *slots, CirError *error);
