// ui/locale/catalogue.h: a compiled `.po` file: the translations into one language.
#pragma once

#include "cirrate/module.h"
#include "ui/locale/plural.h"

typedef struct CirTranslation {
    CirText context;
    CirText source;
    CIR_LIST(CirText) forms; // One, or one for each plural form. An empty one is not translated.
} CirTranslation;

typedef struct CirCatalogue {
    CirPluralRule plural_rule;
    CIR_LIST(CirTranslation) translations; // In the order of cir_translation_compare.
} CirCatalogue;

extern const CirResourceType cir_catalogue_resource;

// Takes two CirTranslation, as qsort does.
int cir_translation_compare(const void *left, const void *right);

// The form of a translation that suits `count`, or NULL if the catalogue lacks it.
const char *cir_catalogue_find(const CirCatalogue *catalogue, const char *context,
                               const char *source, uint64_t count);
