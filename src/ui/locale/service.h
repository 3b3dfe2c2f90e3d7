// ui/locale/service.h: keeps the chosen language's catalogues loaded.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "ui/locale/languages.h"

typedef struct CirResource CirResource;

typedef struct CirLocale {
    const struct CirVariable *variable;
    const char *preferences; // The system's, as cir_language_choose takes them.

    CirResource *index;                              // NULL until first use.
    CirResource *catalogues[2 * CIR_MOST_FALLBACKS]; // In the order to search them. May hold NULL.
    CirLanguageChain chain;                          // Points into the index.
    CirName code;
    bool is_mirrored;
    bool is_pseudo;

    uint32_t version;
    uint32_t variable_version; // This and the next two are what the version stands for.
    uint32_t index_version;
    uint32_t catalogue_versions; // Their sum.
    uint32_t variants_version;   // The version whose variants have been chosen.

    CirBuffer pseudo_text;
    CirBuffer results[2]; // In turn, so that one result can be an argument of the next call.
    uint32_t result_count;
    CirArena listing;
} CirLocale;

// Brings the locale up to date with its variable and its files. NULL where no engine runs.
CirLocale *cir_locale_service(CirContext *context);

extern const CirApi cir_locale_api;
