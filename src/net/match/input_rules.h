// net/match/input_rules.h: what stands in for input that has not come, and what becomes of input
// that comes late. The server orders by these rules and a client guesses by them, so most guesses
// are right.
#pragma once

#include "cirrate/input.h"

// The tick after `latest`, for a player who has not been heard from: the same is held, and nothing
// happens. `relative_axes` is as in CirMatchServerDesc.
CirInput cir_input_repeat(const CirInput *latest, uint32_t relative_axes);

// The same, for one who has let go of everything.
CirInput cir_input_let_go(const CirInput *latest);

// The same, for a number that nobody has.
CirInput cir_input_absent(const CirInput *latest);

// A record has room for one choice and a little text, so a later one may have to wait.
bool cir_input_can_merge(const CirInput *earlier, const CirInput *later);

// Makes `earlier` a record of both ticks.
void cir_input_merge(CirInput *earlier, const CirInput *later, uint32_t relative_axes);

// Makes `input` the clean record of a player who is present, in the tick after `latest`. Whatever
// became of the ticks between, a button that is newly held was pressed, and the other way round.
// An axis that the mouse is not bound to goes no further than a stick can, whatever a client says.
void cir_input_settle(CirInput *input, const CirInput *latest, uint32_t relative_axes);
