#include "ui/locale/languages.h"

#include "ui/locale/catalogue.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_CODE_BYTES = 32
};

#define LAZY_CATALOGUE CIR_RESOURCE_OF(&cir_catalogue_resource, .lazy = true)

static const CirField language_fields[] = {
    {CIR_FIELD(CirLanguage, code, &cir_type_name), .doc = "Such as `pl` or `pt_BR`."},
    {CIR_FIELD(CirLanguage, name, &cir_type_text), .doc = "What its speakers call it."},
    {CIR_FIELD(CirLanguage, fallback, CIR_LIST_OF(&cir_type_name, .words = true)),
     .doc = "The languages to try where it has no translation."},
    {CIR_FIELD(CirLanguage, right_to_left, &cir_type_bool), .doc = "Menus are mirrored for it."},
    {CIR_FIELD(CirLanguage, is_in_game, &cir_type_bool), .derived = true},
    {CIR_FIELD(CirLanguage, catalogue, LAZY_CATALOGUE), .derived = true},
    {CIR_FIELD(CirLanguage, core_catalogue, LAZY_CATALOGUE), .derived = true},
    {CIR_FIELD(CirLanguage, variants, CIR_LIST_OF(&cir_type_text)), .derived = true},
};

static bool check_language(const void *value, CirError *error)
{
    const CirLanguage *language = value;
    return cir_language_code(cir_name_text(language->code)) != 0 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "a language needs a `code`, such as \"pl\" or \"pt_BR\"");
}

static const CirType language_type = {CIR_STRUCT("language", CirLanguage, language_fields),
                                      .check = check_language};

static const CirField index_fields[] = {
    {CIR_FIELD(CirLanguageIndex, source, &cir_type_name),
     .doc = "The language that the menus and scripts are written in. Default: `en`."},
    {CIR_FIELD(CirLanguageIndex, languages, CIR_LIST_OF(&language_type)),
     .doc = "Those that need a name, a direction or a fallback."},
};
static const CirType index_type = {CIR_STRUCT("languages", CirLanguageIndex, index_fields)};

const CirResourceType cir_languages_resource = {
    .name = "languages",
    .doc = "The languages of a game.",
    .data = &index_type,
};

// By hand, since the C library's case follows the locale.
static char with_case(char byte, bool is_upper)
{
    if (is_upper && byte >= 'a' && byte <= 'z') {
        return (char)(byte - 'a' + 'A');
    }
    return (char)(!is_upper && byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

CirName cir_language_code(const char *typed)
{
    char code[MOST_CODE_BYTES];
    const int length = (int)CIR_MIN(strcspn(typed, ":.@ "), sizeof code - 1);
    snprintf(code, sizeof code, "%.*s", length, typed);

    // After the language comes a script, as "Hant", or a region, as "BR".
    for (char *part = code; *part != '\0';) {
        const size_t part_length = strcspn(part, "-_");
        for (size_t i = 0; i < part_length; i++) {
            const bool is_upper =
                part != code && (part_length == 2 || (part_length == 4 && i == 0));
            part[i] = with_case(part[i], is_upper);
        }

        part += part_length;
        if (*part != '\0') {
            *part++ = '_';
        }
    }
    return cir_name(code);
}

CirName cir_language_parent(CirName code)
{
    char parent[MOST_CODE_BYTES];
    snprintf(parent, sizeof parent, "%s", cir_name_text(code));
    char *last_break = strrchr(parent, '_');
    if (last_break == NULL) {
        return 0;
    }

    *last_break = '\0';
    return cir_name(parent);
}

const CirLanguage *cir_language_find(const CirLanguageIndex *index, CirName code)
{
    for (uint32_t i = 0; i < index->languages.count; i++) {
        if (CIR_ITEMS(index->languages)[i].code == code) {
            return &CIR_ITEMS(index->languages)[i];
        }
    }
    return NULL;
}

// Nothing follows the source's language, which has every phrase. Its place is always left free.
static bool can_join(const CirLanguageChain *chain, const CirLanguage *language, CirName source)
{
    for (uint32_t i = 0; i < chain->count; i++) {
        if (chain->languages[i] == language || chain->languages[i]->code == source) {
            return false;
        }
    }
    return language != NULL && (chain->count + 1 < CIR_MOST_FALLBACKS || language->code == source);
}

static void add_with_parents(CirLanguageChain *chain, const CirLanguageIndex *index, CirName code)
{
    for (; code != 0; code = cir_language_parent(code)) {
        const CirLanguage *language = cir_language_find(index, code);
        if (can_join(chain, language, index->source)) {
            chain->languages[chain->count++] = language;
        }
    }
}

CirLanguageChain cir_language_chain(const CirLanguageIndex *index, CirName code)
{
    CirLanguageChain chain = {0};
    add_with_parents(&chain, index, code);

    // The chain grows meanwhile, so a fallback's own fallbacks follow.
    for (uint32_t i = 0; i < chain.count; i++) {
        const CirLanguage *language = chain.languages[i];
        for (uint32_t j = 0; j < language->fallback.count; j++) {
            add_with_parents(&chain, index, CIR_ITEMS(language->fallback)[j]);
        }
    }

    add_with_parents(&chain, index, index->source);
    return chain;
}

// A player from Portugal would rather have Brazil's Portuguese than none.
static CirName find_nearest(const CirLanguageIndex *index, CirName wanted)
{
    for (CirName code = wanted; code != 0; code = cir_language_parent(code)) {
        const CirLanguage *language = cir_language_find(index, code);
        if (language != NULL && language->is_in_game) {
            return code;
        }
    }

    const CirName parent = cir_language_parent(wanted);
    for (uint32_t i = 0; wanted != 0 && i < index->languages.count; i++) {
        const CirLanguage *language = &CIR_ITEMS(index->languages)[i];
        if (language->is_in_game &&
            cir_language_parent(language->code) == (parent != 0 ? parent : wanted)) {
            return language->code;
        }
    }
    return 0;
}

CirName cir_language_choose(const CirLanguageIndex *index, const char *preferences)
{
    while (*preferences != '\0') {
        const CirName nearest = find_nearest(index, cir_language_code(preferences));
        if (nearest != 0) {
            return nearest;
        }

        preferences += strcspn(preferences, ":");
        preferences += *preferences == ':';
    }
    return index->source;
}
