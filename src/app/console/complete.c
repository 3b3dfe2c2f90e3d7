#include "app/console/complete.h"

#include <stdlib.h>
#include <string.h>

#include "app/console/arguments.h"
#include "app/console/choices.h"
#include "app/console/vocabulary.h"
#include "base/context.h"
#include "cirrate/keys.h"
#include "platform/files.h"
#include "render/views.h"

typedef struct Search {
    const CirContext *context;
    const char *typed; // The last word.
    CirArena arena;
    CIR_ARRAY(const char *) found;
} Search;

// Offers the first `kept` bytes of what was typed, followed by `ending`.
static void offer_after(Search *search, size_t kept, const char *ending)
{
    if (strncmp(ending, search->typed + kept, strlen(search->typed + kept)) != 0) {
        return;
    }

    const char *word = cir_arena_format(&search->arena, "%.*s%s", (int)kept, search->typed, ending);
    const char **slot = word == NULL ? NULL : CIR_ARRAY_PUSH(search->arena.heap, search->found);
    if (slot != NULL) {
        *slot = word;
    }
}

static size_t length_through_last(const char *text, char separator)
{
    const char *last = strrchr(text, separator);
    return last == NULL ? 0 : (size_t)(last - text) + 1;
}

// Until a dot is typed, a group stands for all that is in it.
static void offer_name(Search *search, size_t kept, const char *name)
{
    const char *dot = strchr(name, '.');
    if (dot == NULL || strchr(search->typed + kept, '.') != NULL) {
        offer_after(search, kept, name);
    } else {
        offer_after(search, kept, cir_path_format("%.*s", (int)(dot - name) + 1, name).text);
    }
}

static void offer_vocabulary(Search *search, bool only_variables)
{
    const char *lua = strstr(search->typed, "cir.");
    for (const char *later = lua; later != NULL; later = strstr(later + 1, "cir.")) {
        lua = later;
    }

    for (CirVocabulary word = {0}; cir_vocabulary_next(search->context, &word);) {
        if (lua != NULL && word.function != NULL && !word.is_command) {
            offer_name(search, (size_t)(lua - search->typed) + strlen("cir."), word.name);
        } else if (lua == NULL && (word.variable != NULL || !only_variables)) {
            offer_name(search, 0, word.name);
        }
    }
}

static void offer_values(Search *search, size_t kept, const CirType *type)
{
    if (type->kind == CIR_KIND_BOOL) {
        offer_after(search, kept, "false");
        offer_after(search, kept, "true");
    }
    for (uint32_t i = 0; type->kind == CIR_KIND_ENUM && type->choices[i] != NULL; i++) {
        offer_after(search, kept, type->choices[i]);
    }
}

static void offer_variable_values(Search *search, const char *name)
{
    const CirVariable *variable = cir_variables_find(search->context->variables, name);
    if (variable != NULL) {
        offer_values(search, 0, variable->desc.initial.type);
    }
}

static void offer_files(Search *search)
{
    const size_t kept = length_through_last(search->typed, '/');
    const CirPath folder = cir_path_format("%.*s", (int)kept, search->typed);
    CirListing listing;
    if (!cir_folder_list(&search->arena, folder.text, &listing, NULL)) {
        return;
    }

    for (uint32_t i = 0; i < listing.count; i++) {
        const CirFolderEntry *entry = &listing.entries[i];
        const bool is_hidden = entry->name[0] == '.' && search->typed[kept] != '.';
        if (!is_hidden && strchr(entry->name, '\n') == NULL) {
            const char *slash = entry->kind == CIR_FILE_FOLDER ? "/" : "";
            offer_after(search, kept, cir_path_format("%s%s", entry->name, slash).text);
        }
    }
}

static void offer_word(void *search, const char *word)
{
    offer_after(search, 0, word);
}

// `argument` is all that has been typed after the command.
static void offer_shown(Search *search, const char *argument)
{
    const char *end = search->typed;
    while (end > argument && strchr(CIR_BLANKS, end[-1]) != NULL) {
        end--;
    }

    const CirPath earlier = cir_path_format("%.*s", (int)CIR_MAX(end - argument, 0), argument);
    const char *previous = earlier.text[0] == '\0' ? NULL : cir_last_word(earlier.text);
    const CirSetup *setup = search->context->views->setup;
    if (setup != NULL) {
        cir_shown_offer_words(setup, previous, offer_word, search);
    }
}

static void offer_line(Search *search, const char *line);

// The table says only that these are text, so what they hold is told by the parameter's name.
static void offer_argument(Search *search, const CirFunction *function, uint32_t index,
                           const char *argument, const char *previous)
{
    const CirParameter *parameter = &function->parameters[index];
    const char *name = parameter->name;
    const bool is_of_variable = strcmp(function->group, "variable") == 0;

    if (strcmp(name, "line") == 0) {
        offer_line(search, argument);
    } else if (strcmp(name, "variable") == 0 || (is_of_variable && index == 0)) {
        offer_vocabulary(search, true);
    } else if (strcmp(name, "topic") == 0 || strstr(search->typed, "cir.") != NULL) {
        offer_vocabulary(search, false);
    } else if (strcmp(name, "value") == 0) {
        offer_variable_values(search, previous);
    } else if (strcmp(name, "target") == 0 && strcmp(function->group, "render") == 0) {
        offer_shown(search, argument);
    } else if (strcmp(name, "path") == 0) {
        offer_files(search);
    } else if (strcmp(name, "keys") == 0) {
        const size_t quote = search->typed[0] == '"' ? 1 : 0;
        offer_values(search, CIR_MAX(length_through_last(search->typed, '+'), quote),
                     &cir_type_key);
    } else {
        offer_values(search, 0, parameter->type);
    }
}

// Gives the word at `*text`, and moves past it. NULL, without moving, if it is the one being typed.
static const char *take_word(Search *search, const char **text)
{
    *text += strspn(*text, CIR_BLANKS);
    const size_t length = cir_word_length(*text);
    if (*text + length >= search->typed) {
        return NULL;
    }

    const char *word = cir_arena_copy(&search->arena, *text, length);
    *text += length;
    return word;
}

static void offer_line(Search *search, const char *line)
{
    const char *previous = take_word(search, &line);
    const CirFunction *function =
        previous == NULL ? NULL : cir_vocabulary_function(search->context, previous);

    if (previous == NULL || (function == NULL && strstr(search->typed, "cir.") != NULL)) {
        offer_vocabulary(search, false);
    } else if (function == NULL) {
        offer_variable_values(search, previous);
    }

    for (uint32_t i = 0; function != NULL && i < function->parameter_count; i++) {
        const char *argument = line;
        const char *word = take_word(search, &line);
        const bool takes_rest = i + 1 == function->parameter_count &&
                                function->parameters[i].type->kind == CIR_KIND_TEXT;
        if (word == NULL || takes_rest) {
            offer_argument(search, function, i, argument, previous);
            return;
        }
        previous = word;
    }
}

static int compare_words(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void cir_complete_line(const CirContext *context, const char *line, CirBuffer *words)
{
    // Nobody types more, and the search goes deeper with each `bind` in the line.
    if (strlen(line) >= CIR_CONSOLE_LINE_SIZE) {
        return;
    }

    Search search = {context, cir_last_word(line), .arena = {.heap = context->heap}};
    offer_line(&search, line);
    if (search.found.count > 0) {
        qsort(search.found.items, search.found.count, sizeof(const char *), compare_words);
    }

    for (uint32_t i = 0; i < search.found.count; i++) {
        if (i == 0 || strcmp(search.found.items[i], search.found.items[i - 1]) != 0) {
            cir_buffer_format(words, "%s\n", search.found.items[i]);
        }
    }
    CIR_ARRAY_FREE(context->heap, search.found);
    cir_arena_free(&search.arena);
}
