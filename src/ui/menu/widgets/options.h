// ui/menu/widgets/options.h: what a drop-down offers: the <option>s that are shown and enabled, and
// then the items that a script has given it.
#pragma once

#include "ui/menu/widgets/rows.h"

uint32_t cir_options_count(const CirWidget *drop_down);

// Empty past the last.
CirRowText cir_options_text(const CirWidget *drop_down, uint32_t index);

// Text lasts until the options change.
CirAny cir_options_value(const CirWidget *drop_down, uint32_t index);

// The option that has the drop-down's value, or -1. They are compared as they would be written.
int32_t cir_options_find_chosen(const CirWidget *drop_down);
