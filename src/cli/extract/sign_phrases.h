// cli/extract/sign_phrases.h: finds the text of the signs in a level or a unit.
#pragma once

#include "base/sjson.h"
#include "cli/extract/phrase_list.h"

// `root` is the whole file, and `path` is what the list is to call it.
void cir_signs_list_phrases(const CirNode *root, const char *path, CirPhraseList *list);
