#include "cli/extract/script_phrases.h"

#include "base/name.h"
#include "base/path.h"
#include "cli/extract/tokens.h"

#include <string.h>

enum {
    MOST_ARGUMENTS = 5
};

// The text is always the first argument, so 0 stands for none.
typedef struct Function {
    const char *name;
    uint32_t plural_index;
    uint32_t context_index;
} Function;

static const Function functions[] = {{"text", 0, 2}, {"plural", 1, 4}, {"mark", 0, 1}};

typedef struct Search {
    CirArena arena;
    CirPhraseList *list;
    const char *path;
    const CirScriptToken *first;
    CirMap short_names; // To a Function.
} Search;

typedef struct Argument {
    const char *text; // Its strings, joined. NULL if it has none.
    bool is_computed; // It holds more than strings.
} Argument;

static bool is(const CirScriptToken *token, const char *text)
{
    return token->kind != CIR_SCRIPT_STRING && strcmp(token->text, text) == 0;
}

static bool is_any_sign(const CirScriptToken *token, const char *signs)
{
    return token->kind == CIR_SCRIPT_SIGN && strchr(signs, token->text[0]) != NULL;
}

// Whether the token that many before this one has the text.
static bool follows(const Search *search, const CirScriptToken *token, int distance,
                    const char *text)
{
    return token - search->first >= distance && is(token - distance, text);
}

static const Function *find_function(const Search *search, const CirScriptToken *word)
{
    if (!follows(search, word, 1, ".") && !follows(search, word, 1, ":")) {
        return cir_map_pointer(&search->short_names, cir_name_hash(word->text));
    }

    for (uint32_t i = 0; follows(search, word, 2, "locale") && i < CIR_COUNT(functions); i++) {
        if (is(word, functions[i].name)) {
            return &functions[i];
        }
    }
    return NULL;
}

static void note_short_name(Search *search, const CirScriptToken *word, const Function *function)
{
    const int distance = follows(search, word, 4, "cir") ? 5 : 3;
    const bool is_assigned =
        follows(search, word, distance, "=") && word - search->first > distance;
    if (is_assigned && word[-distance - 1].kind == CIR_SCRIPT_WORD &&
        !cir_map_put(&search->short_names, cir_name_hash(word[-distance - 1].text),
                     (CirMapValue){.pointer = (void *)function})) {
        (void)cir_report_memory(search->list->diagnostics);
    }
}

// `token` follows the opening bracket.
static void read_arguments(Search *search, const CirScriptToken *token, Argument *arguments)
{
    uint32_t depth = 0;
    for (uint32_t index = 0; token->kind != CIR_SCRIPT_END && index < MOST_ARGUMENTS; token++) {
        Argument *argument = &arguments[index];
        if (depth == 0 && is_any_sign(token, ")]}")) {
            return;
        }

        if (depth == 0 && is(token, ",")) {
            index++;
        } else if (depth == 0 && token->kind == CIR_SCRIPT_STRING) {
            const char *start = argument->text == NULL ? "" : argument->text;
            argument->text = cir_arena_format(&search->arena, "%s%s", start, token->text);
        } else if (!is(token, "..") && !is(token, "+")) {
            argument->is_computed = true;
            depth += is_any_sign(token, "([{");
            depth -= is_any_sign(token, ")]}");
        }
    }
}

static const char *written_text(const Argument *arguments, uint32_t index)
{
    const Argument *argument = &arguments[index];
    return index == 0 || argument->is_computed || argument->text == NULL ? "" : argument->text;
}

static void add_call(Search *search, const CirScriptToken *word, const Function *function)
{
    Argument arguments[MOST_ARGUMENTS] = {0};
    if (word[1].kind == CIR_SCRIPT_STRING) {
        arguments[0].text = word[1].text;
    } else {
        read_arguments(search, &word[2], arguments);
    }

    // A text in a variable is fine: `locale.mark` lists it where it is written.
    const CirPosition position = {search->path, {word->line, 1}};
    if (arguments[0].text != NULL && arguments[0].is_computed) {
        cir_warn(search->list->diagnostics, CIR_ERROR_VALUE, position,
                 "this text is put together while the game runs, so it is left out; write each "
                 "phrase whole, with a {name} for what varies");
    } else if (arguments[0].text != NULL) {
        const CirPhraseUse use = {
            arguments[0].text, written_text(arguments, function->plural_index),
            written_text(arguments, function->context_index), word->note, position};
        cir_phrase_list_add(search->list, &use);
    }
}

static void search_tokens(Search *search)
{
    for (const CirScriptToken *token = search->first; token->kind != CIR_SCRIPT_END; token++) {
        const Function *function =
            token->kind == CIR_SCRIPT_WORD ? find_function(search, token) : NULL;
        if (function == NULL) {
            continue;
        }

        if (is(&token[1], "(") || token[1].kind == CIR_SCRIPT_STRING) {
            add_call(search, token, function);
        } else {
            note_short_name(search, token, function);
        }
    }
}

void cir_script_list_phrases(CirSource source, CirPhraseList *list)
{
    CirHeap *heap = list->arena.heap;
    Search search = {{.heap = heap}, list, source.path, .short_names = {.heap = heap}};
    CirScriptTokens tokens = {0};

    const bool is_lua = cir_path_has_extension(source.path, ".lua");
    if (cir_script_tokens_read(&search.arena, source.bytes, is_lua, &tokens)) {
        search.first = tokens.items;
        search_tokens(&search);
    } else {
        (void)cir_report_memory(list->diagnostics);
    }

    CIR_ARRAY_FREE(heap, tokens);
    cir_map_free(&search.short_names);
    cir_arena_free(&search.arena);
}
