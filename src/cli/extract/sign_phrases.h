// cli/extract/sign_phrases.h: finds the text of the signs in a level, a unit or a map.
#pragma once

#include "base/sjson.h"
#include "cli/extract/phrase_list.h"
#include "world/level.h"

// `root` is the whole file, and `path` is what the list is to call it.
void cir_signs_list_phrases(const CirNode *root, const char *path, CirPhraseList *list);

// The same for what has been compiled, whose uses have no line.
void cir_level_list_phrases(const CirLevelData *level, const char *path, CirPhraseList *list);
