// compile/locale/plural_rule.h: reads a catalogue's `Plural-Forms`, whose formula is written in C.
#pragma once

#include "base/arena.h"
#include "ui/locale/plural.h"

// What a catalogue that says nothing has, as in gettext.
#define CIR_USUAL_PLURAL_FORMS "nplurals=2; plural=n != 1;"

// Reads such a text, up to the end of its line. The steps live in the arena. An error has no place.
bool cir_plural_rule_read(CirArena *arena, const char *text, CirPluralRule *rule, CirError *error);
