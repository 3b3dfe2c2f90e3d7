// ui/locale/languages.h: which languages a game has, and which stand in for one another.
//
// The index is compiled from what lies in `locale/` and `core/locale/`, so the engine itself never
// lists a folder, and a catalogue is loaded only when its language is chosen.
#pragma once

#include "cirrate/module.h"

#define CIR_LANGUAGES_FILE "languages.sjson"
#define CIR_LANGUAGE_INDEX "core/locale/" CIR_LANGUAGES_FILE "?languages"

enum {
    CIR_MOST_FALLBACKS = 8
};

typedef struct CirLanguage {
    CirName code;
    CirText name;
    CIR_LIST(CirName) fallback;
    bool right_to_left;

    bool is_in_game;            // The game is written in it, translated into it, or lists it.
    CirName catalogue;          // 0: none.
    CirName core_catalogue;     // Of the ready menus. 0: none.
    CIR_LIST(CirText) variants; // The paths that have a variant.
} CirLanguage;

typedef struct CirLanguageIndex {
    CirName source;
    CIR_LIST(CirLanguage) languages; // In the order of their codes.
} CirLanguageIndex;

extern const CirResourceType cir_languages_resource;

// The languages in which to look for a translation or a variant, the best first.
typedef struct CirLanguageChain {
    const CirLanguage *languages[CIR_MOST_FALLBACKS];
    uint32_t count;
} CirLanguageChain;

// Gives "pt_BR" for "pt-br" and for "pt_BR.UTF-8". Reads up to a colon.
CirName cir_language_code(const char *typed);

// Gives "pt" for "pt_BR", and 0 for "pt".
CirName cir_language_parent(CirName code);

// NULL if the index does not know it.
const CirLanguage *cir_language_find(const CirLanguageIndex *index, CirName code);

// The language itself, then it without its region, then its fallbacks. The source's comes last.
CirLanguageChain cir_language_chain(const CirLanguageIndex *index, CirName code);

// The first of `preferences`, which have colons between, that the game has; or else its source's.
CirName cir_language_choose(const CirLanguageIndex *index, const char *preferences);
