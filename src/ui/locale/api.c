// The functions of cirrate/locale.h.
#include "cirrate/locale.h"

#include "asset/variants.h"
#include "base/context.h"
#include "cirrate/api_table.h"
#include "cirrate/node.h"
#include "ui/locale/locale.h"
#include "ui/locale/service.h"
#include "ui/locale/template.h"

#include <string.h>

enum {
    MOST_ARGUMENTS = 16
};

typedef struct Arguments {
    CirPhraseArgument items[MOST_ARGUMENTS + 1]; // One more, for a plural's count.
    uint32_t count;
} Arguments;

static bool add_arguments(Arguments *arguments, const CirNode *tree, CirError *error)
{
    // Lua cannot tell an empty list from an empty object.
    if (tree == NULL || tree->kind == CIR_NODE_NULL ||
        (tree->kind == CIR_NODE_ARRAY && tree->child_count == 0)) {
        return true;
    }
    if (tree->kind != CIR_NODE_OBJECT) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "the arguments are %s; give them by name, as in { gold = 12 }",
                        cir_node_describe(tree));
    }
    if (tree->child_count > MOST_ARGUMENTS) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE, "a text takes at most %d arguments",
                        MOST_ARGUMENTS);
    }

    for (const CirNode *value = tree->first_child; value != NULL; value = value->next) {
        if (value->kind != CIR_NODE_STRING && value->kind != CIR_NODE_NUMBER) {
            return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                            "the argument \"%s\" is %s; give text or a number", value->key->text,
                            cir_node_describe(value));
        }
        arguments->items[arguments->count++] = (CirPhraseArgument){
            value->key->text, value->kind == CIR_NODE_STRING ? value->text : NULL, value->number};
    }
    return true;
}

static bool check_complete(const CirPhrase *phrase, const char *template, CirError *error)
{
    for (CirTemplatePiece piece; cir_template_next(&template, &piece);) {
        if (piece.is_name && cir_phrase_find_argument(phrase, piece.text, piece.length) == NULL) {
            return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                            "no argument is given for {%.*s}; write {{ for a plain brace",
                            (int)piece.length, piece.text);
        }
    }
    return true;
}

// NULL after failing the call.
static CirLocale *need_locale(CirContext *context)
{
    CirLocale *locale = cir_locale_service(context);
    if (locale == NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "there is no language without a running game");
    }
    return locale;
}

static CirBuffer *next_result(CirLocale *locale)
{
    CirBuffer *result = &locale->results[locale->result_count++ % CIR_COUNT(locale->results)];
    cir_buffer_clear(result);
    return result;
}

static const char *finish_result(CirContext *context, const CirBuffer *result)
{
    if (result->failed) {
        cir_call_fail_memory(context);
    }
    return cir_buffer_text(result);
}

static const char *translate(CirContext *context, CirPhrase phrase, Arguments *arguments,
                             const CirNode *tree)
{
    CirError error;
    const bool has_arguments = add_arguments(arguments, tree, &error);
    phrase.arguments = arguments->items;
    phrase.argument_count = arguments->count;
    if (!has_arguments || !check_complete(&phrase, phrase.text, &error) ||
        !check_complete(&phrase, phrase.plural, &error)) {
        cir_call_fail_with(context, &error);
        return "";
    }

    CirLocale *locale = need_locale(context);
    if (locale == NULL) {
        return "";
    }

    CirBuffer *result = next_result(locale);
    cir_locale_write(context, &phrase, result);
    return finish_result(context, result);
}

static const char *locale_text(CirContext *context, const char *text, const CirNode *arguments,
                               const char *meaning)
{
    return translate(context, (CirPhrase){text, "", meaning}, &(Arguments){0}, arguments);
}

static const char *locale_plural(CirContext *context, const char *text, const char *plural,
                                 int32_t count, const CirNode *arguments, const char *meaning)
{
    Arguments all = {{{.name = CIR_PHRASE_COUNT, .number = count}}, 1};
    return translate(context, (CirPhrase){text, plural, meaning}, &all, arguments);
}

static const char *locale_mark(CirContext *context, const char *text, const char *meaning)
{
    (void)context;
    (void)meaning;
    return text;
}

static const char *locale_current(CirContext *context)
{
    return cir_locale_code(context);
}

static bool locale_right_to_left(CirContext *context)
{
    return cir_locale_is_mirrored(context);
}

static CirNode string_node(const char *text)
{
    return (CirNode){.kind = CIR_NODE_STRING, .text = text, .length = (uint32_t)strlen(text)};
}

typedef struct Row {
    CirNode object;
    CirNode keys[2];
    CirNode values[2];
} Row;

static void describe(const CirLanguage *language, Row *row)
{
    *row = (Row){
        .object = {.kind = CIR_NODE_OBJECT, .child_count = 2, .first_child = row->values},
        .keys = {string_node("code"), string_node("name")},
        .values = {string_node(cir_name_text(language->code)),
                   string_node(cir_text(&language->name))},
    };
    row->values[0].key = &row->keys[0];
    row->values[0].next = &row->values[1];
    row->values[1].key = &row->keys[1];
}

// A game with no translations of its own offers those of the ready menus.
static bool is_offered(const CirLanguageIndex *index, const CirLanguage *language)
{
    uint32_t own_count = 0;
    for (uint32_t i = 0; i < index->languages.count; i++) {
        own_count += CIR_ITEMS(index->languages)[i].is_in_game;
    }
    return language->is_in_game || (own_count == 1 && language->core_catalogue != 0);
}

static const CirNode *locale_languages(CirContext *context)
{
    CirLocale *locale = need_locale(context);
    if (locale == NULL) {
        return NULL;
    }

    const CirLanguageIndex *index = cir_resource_data(locale->index);
    const uint32_t count = index == NULL ? 0 : index->languages.count;
    cir_arena_reset(&locale->listing);
    CirNode *list = CIR_ARENA_NEW(&locale->listing, CirNode, 1);
    Row *rows = CIR_ARENA_NEW(&locale->listing, Row, count);
    if (list == NULL || rows == NULL) {
        cir_call_fail_memory(context);
        return NULL;
    }

    list->kind = CIR_NODE_ARRAY;
    const CirNode **link = &list->first_child;
    for (uint32_t i = 0; i < count; i++) {
        if (is_offered(index, &CIR_ITEMS(index->languages)[i])) {
            describe(&CIR_ITEMS(index->languages)[i], &rows[i]);
            *link = &rows[i].object;
            link = &rows[i].object.next;
            list->child_count++;
        }
    }
    return list;
}

static bool has_variant(const CirLanguage *language, const char *path)
{
    for (uint32_t i = 0; i < language->variants.count; i++) {
        if (strcmp(cir_text(&CIR_ITEMS(language->variants)[i]), path) == 0) {
            return true;
        }
    }
    return false;
}

static const char *locale_path(CirContext *context, const char *path)
{
    CirLocale *locale = need_locale(context);
    for (uint32_t i = 0; locale != NULL && i < locale->chain.count; i++) {
        const CirLanguage *language = locale->chain.languages[i];
        if (has_variant(language, path)) {
            CirBuffer *result = next_result(locale);
            cir_buffer_format(result, CIR_LOCALE_FOLDER "/%s/%s", cir_name_text(language->code),
                              path);
            return finish_result(context, result);
        }
    }
    return path;
}

CIR_API_DEFINE(cir_locale_api, CIR_LOCALE_API);
