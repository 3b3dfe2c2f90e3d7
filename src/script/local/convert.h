// script/local/convert.h: the conversions between what a player sees and what a script keeps.
//
// They go further than cir_any_store's: a label shows a number, and a drop-down picks one.
#pragma once

#include "base/number_text.h"
#include "cirrate/api.h"

// False for no value, false, 0, empty text and the null entity.
bool cir_any_is_true(CirAny value);

// Gives a bool, a number or text, if that is the kind `wanted`. A number is rounded to a whole one,
// and no value gives zero. What cannot be converted comes back as it is, for its taker to refuse.
CirAny cir_any_convert(CirAny value, CirKind wanted, CirNumberText *room);

// A name, a path or a choice as its text. Anything else as it is.
CirAny cir_any_spell(CirAny value);
