// ui/menu/widgets/graphemes.h: steps through valid UTF-8 as a reader sees it, so that a letter with
// its accents, a flag or a family of emoji is one step. Places are in bytes.
#pragma once

#include "cirrate/types.h"

// `place` must be the start of a grapheme. At the end of the text, gives the end.
uint32_t cir_grapheme_after(const char *text, uint32_t place);

// The last boundary that is not after `place`.
uint32_t cir_grapheme_start(const char *text, uint32_t place);

// How many graphemes start before `place`.
uint32_t cir_grapheme_count(const char *text, uint32_t place);

// Where the grapheme with this index starts, or the end if there are too few.
uint32_t cir_grapheme_place(const char *text, uint32_t index);

// The same, counting code points, as an input method does.
uint32_t cir_character_place(const char *text, uint32_t index);
