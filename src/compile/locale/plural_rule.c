#include "compile/locale/plural_rule.h"

#include "compile/locale/po.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum {
    MOST_STEPS = 512,
    MOST_NESTING = 64,
    COUNTS_TRIED = 1000, // As many as msgfmt tries.
};

typedef struct Parser {
    const char *at;
    CirPluralStep *steps;
    uint32_t step_count;
    uint32_t nesting;
    CirError *error;
} Parser;

// A longer sign comes before one that it starts with. A higher level binds more tightly.
static const struct {
    const char *sign;
    CirPluralOperation operation;
    uint32_t level;
} operators[] = {
    {"||", CIR_PLURAL_OR, 1},       {"&&", CIR_PLURAL_AND, 2},     {"==", CIR_PLURAL_EQUAL, 3},
    {"!=", CIR_PLURAL_UNEQUAL, 3},  {"<=", CIR_PLURAL_AT_MOST, 4}, {">=", CIR_PLURAL_AT_LEAST, 4},
    {"<", CIR_PLURAL_LESS, 4},      {">", CIR_PLURAL_GREATER, 4},  {"+", CIR_PLURAL_ADD, 5},
    {"-", CIR_PLURAL_SUBTRACT, 5},  {"*", CIR_PLURAL_MULTIPLY, 6}, {"/", CIR_PLURAL_DIVIDE, 6},
    {"%", CIR_PLURAL_REMAINDER, 6},
};

static bool take(Parser *parser, const char *sign)
{
    parser->at += strspn(parser->at, " \t");
    const bool is_next = strncmp(parser->at, sign, strlen(sign)) == 0;
    parser->at += is_next ? strlen(sign) : 0;
    return is_next;
}

static bool fail_expecting(const Parser *parser, const char *what)
{
    const int length = (int)CIR_MIN(strcspn(parser->at, "\n"), 20U);
    if (length == 0) {
        return cir_fail(parser->error, CIR_ERROR_SYNTAX, CIR_NOWHERE,
                        "Plural-Forms needs `%s` at its end", what);
    }
    return cir_fail(parser->error, CIR_ERROR_SYNTAX, CIR_NOWHERE,
                    "Plural-Forms needs `%s` before \"%.*s\"; it should read like \"%s\"", what,
                    length, parser->at, CIR_USUAL_PLURAL_FORMS);
}

static bool expect(Parser *parser, const char *sign)
{
    return take(parser, sign) || fail_expecting(parser, sign);
}

static bool fail_too_long(CirError *error)
{
    return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                    "the formula of Plural-Forms is too long or too deeply nested");
}

static bool add_step(Parser *parser, CirPluralOperation operation, uint32_t value)
{
    if (parser->step_count == MOST_STEPS) {
        return fail_too_long(parser->error);
    }
    parser->steps[parser->step_count++] = (CirPluralStep){operation, value};
    return true;
}

static bool read_number(Parser *parser, uint32_t *number)
{
    parser->at += strspn(parser->at, " \t");
    const size_t length = strspn(parser->at, DIGITS);
    if (length == 0 || length > 9) {
        return fail_expecting(parser, "a number");
    }

    *number = (uint32_t)strtoul(parser->at, NULL, 10);
    parser->at += length;
    return true;
}

static bool read_choice(Parser *parser);

static bool read_operand(Parser *parser)
{
    uint32_t negations = 0;
    while (take(parser, "!")) {
        negations++;
    }

    uint32_t number = 0;
    bool is_read = false;
    if (take(parser, "(")) {
        is_read = read_choice(parser) && expect(parser, ")");
    } else if (take(parser, "n")) {
        is_read = add_step(parser, CIR_PLURAL_COUNT, 0);
    } else {
        is_read = read_number(parser, &number) && add_step(parser, CIR_PLURAL_NUMBER, number);
    }

    for (uint32_t i = 0; is_read && i < negations; i++) {
        is_read = add_step(parser, CIR_PLURAL_NOT, 0);
    }
    return is_read;
}

// Reads operands, and the operators between them that bind more tightly than `level`.
static bool read_operations(Parser *parser, uint32_t level)
{
    bool is_read = read_operand(parser);
    for (uint32_t i = 0; is_read && i < CIR_COUNT(operators);) {
        if (operators[i].level > level && take(parser, operators[i].sign)) {
            is_read = read_operations(parser, operators[i].level) &&
                      add_step(parser, operators[i].operation, 0);
            i = 0;
        } else {
            i++;
        }
    }
    return is_read;
}

static bool read_choice(Parser *parser)
{
    if (++parser->nesting > MOST_NESTING) {
        return fail_too_long(parser->error);
    }

    bool is_read = read_operations(parser, 0);
    if (is_read && take(parser, "?")) {
        is_read = read_choice(parser) && expect(parser, ":") && read_choice(parser) &&
                  add_step(parser, CIR_PLURAL_CHOOSE, 0);
    }
    parser->nesting--;
    return is_read;
}

static bool check_forms(const CirPluralRule *rule, CirError *error)
{
    if (rule->form_count == 0 || rule->form_count > CIR_MOST_PLURAL_FORMS) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "nplurals must be from 1 to %d",
                        CIR_MOST_PLURAL_FORMS);
    }
    if (!cir_plural_rule_is_sound(rule)) {
        return fail_too_long(error);
    }

    for (uint32_t count = 0; count <= COUNTS_TRIED; count++) {
        const uint64_t form = cir_plural_rule_evaluate(rule, count);
        if (form >= rule->form_count) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "Plural-Forms chooses form %llu when n is %u, but with nplurals=%u "
                            "the last is %u",
                            (unsigned long long)form, count, rule->form_count,
                            rule->form_count - 1);
        }
    }
    return true;
}

bool cir_plural_rule_read(CirArena *arena, const char *text, CirPluralRule *rule, CirError *error)
{
    Parser parser = {text, CIR_ARENA_NEW(arena, CirPluralStep, MOST_STEPS), .error = error};
    if (parser.steps == NULL) {
        return cir_fail_memory(error);
    }

    const bool is_read = expect(&parser, "nplurals") && expect(&parser, "=") &&
                         read_number(&parser, &rule->form_count) && expect(&parser, ";") &&
                         expect(&parser, "plural") && expect(&parser, "=") && read_choice(&parser);
    const bool is_at_end = *parser.at == '\0' || *parser.at == '\n';
    if (!is_read || (!is_at_end && !expect(&parser, ";"))) {
        return false;
    }

    CIR_SET_ITEMS(rule->steps, parser.steps, parser.step_count);
    return check_forms(rule, error);
}
