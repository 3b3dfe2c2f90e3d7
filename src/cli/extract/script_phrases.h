// cli/extract/script_phrases.h: finds the calls of `locale.text`, `plural` and `mark` in a script.
//
// It follows a short name too, as in `local tr = cir.locale.text`, within the one file.
#pragma once

#include "base/source.h"
#include "cli/extract/phrase_list.h"

// `source` is Lua or C+, by its extension, and is followed by a zero byte.
void cir_script_list_phrases(CirSource source, CirPhraseList *list);
