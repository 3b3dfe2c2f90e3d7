// compile/locale/arguments.h: holds a translation to the arguments of its source.
#pragma once

#include "compile/locale/po.h"

// Checks one form of the entry. A plural form may leave out the number itself, since some languages
// say "two keys" in one word. An error has no place.
bool cir_po_check_arguments(const CirPoEntry *entry, const char *form, CirError *error);
