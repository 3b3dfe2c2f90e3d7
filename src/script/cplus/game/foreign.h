// script/cplus/game/foreign.h: takes in a value from a level, from Lua or from a tool.
#pragma once

#include "script/cplus/game/state.h"

// `what` begins the message of a failure, as in `the property "speed"`. Text that stands for an
// entity is looked up in the world of `near`, which may be null. A failure leaves `slots` alone.
bool cir_cplus_take_in(CirCplusGame *game, const char *what, CirAny value, CirEntity near,
                       CirCplusType type, CirCplusSlot *slots, CirError *error);

// The same for a global array, from a list or a list of rows. A failure changes no slot.
bool cir_cplus_take_in_array(CirCplusGame *game, const CirCplusGlobal *global, CirAny value,
                             CirCplusSlot *slots, CirError *error);

// The reverse. The list lasts until the next one is asked for.
bool cir_cplus_give_out_array(CirCplusGame *game, CirCplusType type, const CirCplusSlot *slots,
                              CirAny *value, CirError *error);

// The same checks of a value from a file, as far as they need no game.
bool cir_cplus_would_take_in(const char *what, CirAny value, CirCplusType type, CirError *error);
