#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"

enum {
    HELP_INDENT = 26,
    HELP_WIDTH = 80,
};

static const char *const expectations[] = {
    [CIR_OPTION_UINT] = "a whole number",
    [CIR_OPTION_UINT64] = "a whole number",
    [CIR_OPTION_FLOAT] = "a number",
    [CIR_OPTION_VEC3] = "three numbers, such as 0,1.5,-2",
    [CIR_OPTION_SIZE] = "a width and a height, such as 1280x720",
};

static bool is_in_range(const CirOption *option, double number)
{
    return option->min == option->max || (number >= option->min && number <= option->max);
}

// Each of these two reads one number, which `ending` must follow, and steps over both.

static bool read_whole(const CirOption *option, const char **text, char ending, uint64_t largest,
                       uint64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoull(*text, &end, 10);

    const bool is_valid = isdigit((unsigned char)**text) && errno == 0 && *number <= largest &&
                          tolower((unsigned char)*end) == ending;
    *text = end + (*end != '\0');
    return is_valid && is_in_range(option, (double)*number);
}

static bool read_float(const CirOption *option, const char **text, char ending, float *number)
{
    char *end;
    *number = strtof(*text, &end);

    const bool is_valid = end != *text && *end == ending && isfinite(*number);
    *text = end + (*end != '\0');
    return is_valid && is_in_range(option, *number);
}

static bool read_numbers(const CirOption *option, const char *text, void *value)
{
    float *floats = value;
    uint32_t *naturals = value;
    uint64_t first = 0;
    uint64_t second = 0;

    switch (option->kind) {
    case CIR_OPTION_UINT64:
        return read_whole(option, &text, '\0', UINT64_MAX, value);
    case CIR_OPTION_FLOAT:
        return read_float(option, &text, '\0', floats);
    case CIR_OPTION_VEC3:
        return read_float(option, &text, ',', &floats[0]) &&
               read_float(option, &text, ',', &floats[1]) &&
               read_float(option, &text, '\0', &floats[2]);
    case CIR_OPTION_SIZE:
        if (!read_whole(option, &text, 'x', UINT32_MAX, &first) ||
            !read_whole(option, &text, '\0', UINT32_MAX, &second)) {
            return false;
        }
        naturals[1] = (uint32_t)second;
        break;
    default:
        if (!read_whole(option, &text, '\0', UINT32_MAX, &first)) {
            return false;
        }
        break;
    }

    naturals[0] = (uint32_t)first;
    return true;
}

// No list can hold more than there are words, so each is made that large at once.
static bool append(CirArena *arena, CirTextList *list, uint32_t word_count, const char *text,
                   CirError *error)
{
    if (list->items == NULL) {
        list->items = CIR_ARENA_NEW(arena, const char *, word_count);
    }
    if (list->items == NULL) {
        return cir_fail_memory(error);
    }

    list->items[list->count++] = text;
    return true;
}

typedef struct Parser {
    CirArena *arena;
    const CirOption *const *tables;
    CirTextList words;
    uint32_t next;
    uint8_t *settings;
    CirArguments *arguments;
    CirError *error;
} Parser;

static bool store(Parser *parser, const CirOption *option, const char *text)
{
    void *value = parser->settings + option->offset;
    if (option->check != NULL && !option->check(text, parser->error)) {
        return false;
    }

    if (option->kind == CIR_OPTION_TEXT) {
        *(const char **)value = text;
        return true;
    }
    if (option->kind == CIR_OPTION_LIST) {
        return append(parser->arena, value, parser->words.count, text, parser->error);
    }
    if (read_numbers(option, text, value)) {
        return true;
    }

    char range[80] = "";
    if (option->min != option->max) {
        snprintf(range, sizeof range, " (from %.10g to %.10g)", option->min, option->max);
    }
    return cir_fail(parser->error, CIR_ERROR_VALUE, CIR_NOWHERE, "--%s takes %s%s, not \"%s\"",
                    option->name, expectations[option->kind], range, text);
}

static const CirOption *find_option(Parser *parser, const char *word)
{
    char name[64];
    const char *typed = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);

    CirSuggestion suggestion = {.typed = name};
    cir_suggestion_offer(&suggestion, "help");
    for (const CirOption *const *table = parser->tables; table != NULL && *table != NULL; table++) {
        for (const CirOption *option = *table; option->name != NULL; option++) {
            const bool is_short =
                option->short_name != NULL && strcmp(option->short_name, word) == 0;
            if (is_short || (typed == word + 2 && strcmp(option->name, name) == 0)) {
                return option;
            }
            cir_suggestion_offer(&suggestion, option->name);
        }
    }

    const int length = (int)strcspn(word, "=");
    if (suggestion.distance <= strlen(name) / 3 + 1) {
        cir_error_set(parser->error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                      "unknown flag \"%.*s\"; did you mean \"--%s\"?", length, word,
                      suggestion.nearest);
    } else {
        cir_error_set(parser->error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "unknown flag \"%.*s\"",
                      length, word);
    }
    return NULL;
}

static bool read_flag(Parser *parser, const char *word)
{
    const CirOption *option = find_option(parser, word);
    if (option == NULL || !append(parser->arena, &parser->arguments->given, parser->words.count,
                                  option->name, parser->error)) {
        return false;
    }

    const char *equals = strchr(word, '=');
    if (option->kind == CIR_OPTION_FLAG) {
        *(bool *)(parser->settings + option->offset) = true;
        return equals == NULL || cir_fail(parser->error, CIR_ERROR_VALUE, CIR_NOWHERE,
                                          "--%s takes no value", option->name);
    }

    // A value may start with one dash, as a negative number does, but two mean it was forgotten.
    const bool has_next = parser->next < parser->words.count &&
                          strncmp(parser->words.items[parser->next], "--", 2) != 0;
    const char *value = "";
    if (equals != NULL) {
        value = equals + 1;
    } else if (has_next) {
        value = parser->words.items[parser->next++];
    }

    if (value[0] == '\0') {
        return cir_fail(parser->error, CIR_ERROR_VALUE, CIR_NOWHERE, "--%s needs a value: --%s %s",
                        option->name, option->name, option->value_name);
    }
    return store(parser, option, value);
}

static bool asks_for_help(CirTextList words)
{
    for (uint32_t i = 0; i < words.count && strcmp(words.items[i], "--") != 0; i++) {
        if (strcmp(words.items[i], "--help") == 0 || strcmp(words.items[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

bool cir_options_parse(CirArena *arena, const CirOption *const *tables, CirTextList words,
                       void *settings, CirArguments *arguments, CirError *error)
{
    *arguments = (CirArguments){.wants_help = asks_for_help(words)};
    Parser parser = {arena, tables, words, 0, settings, arguments, error};
    bool flags_have_ended = false;
    bool is_valid = true;

    while (is_valid && !arguments->wants_help && parser.next < words.count) {
        const char *word = words.items[parser.next++];
        if (flags_have_ended || word[0] != '-' || word[1] == '\0') {
            is_valid = append(arena, &arguments->operands, words.count, word, error);
        } else if (strcmp(word, "--") == 0) {
            flags_have_ended = true;
        } else {
            is_valid = read_flag(&parser, word);
        }
    }
    return is_valid;
}

bool cir_arguments_have(const CirArguments *arguments, const char *name)
{
    for (uint32_t i = 0; i < arguments->given.count; i++) {
        if (strcmp(arguments->given.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

void cir_options_print_row(const char *first, const char *second, const char *doc)
{
    int column = printf("  %s%s%s", first, second[0] == '\0' ? "" : " ", second);
    bool starts_line = true;

    while (*doc != '\0') {
        const int length = (int)strcspn(doc, " ");
        if (starts_line ? column + 2 > HELP_INDENT : column + 1 + length > HELP_WIDTH) {
            putchar('\n');
            column = 0;
            starts_line = true;
        }

        column += printf("%*s%.*s", starts_line ? HELP_INDENT - column : 1, "", length, doc);
        starts_line = false;
        doc += length + (doc[length] == ' ');
    }
    putchar('\n');
}

void cir_options_print(const CirOption *const *tables)
{
    for (; tables != NULL && *tables != NULL; tables++) {
        for (const CirOption *option = *tables; option->name != NULL; option++) {
            char flag[64];
            if (option->short_name != NULL) {
                snprintf(flag, sizeof flag, "%s, --%s", option->short_name, option->name);
            } else {
                snprintf(flag, sizeof flag, "--%s", option->name);
            }
            cir_options_print_row(flag, option->value_name == NULL ? "" : option->value_name,
                                  option->doc);
        }
    }
    cir_options_print_row("-h, --help", "", "Show this help.");
}
