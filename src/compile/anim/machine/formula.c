// Parses a formula by precedence climbing, and writes its terms as it goes.
#include "base/suggest.h"
#include "compile/anim/machine/build.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_NESTING = 32,
    MAX_WORD = 128,
};

typedef enum Level {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_COMPARE,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_OPERAND,
} Level;

typedef struct Operator {
    const char *text;
    CirTermKind kind;
    Level level;
} Operator;

// Both Lua's spellings and C's. Of two that start alike, the longer is first.
static const Operator operators[] = {
    {"or", CIR_TERM_OR, LEVEL_OR},           {"||", CIR_TERM_OR, LEVEL_OR},
    {"and", CIR_TERM_AND, LEVEL_AND},        {"&&", CIR_TERM_AND, LEVEL_AND},
    {"<=", CIR_TERM_AT_MOST, LEVEL_COMPARE}, {">=", CIR_TERM_AT_LEAST, LEVEL_COMPARE},
    {"<", CIR_TERM_LESS, LEVEL_COMPARE},     {">", CIR_TERM_GREATER, LEVEL_COMPARE},
    {"==", CIR_TERM_EQUAL, LEVEL_COMPARE},   {"!=", CIR_TERM_UNEQUAL, LEVEL_COMPARE},
    {"~=", CIR_TERM_UNEQUAL, LEVEL_COMPARE}, {"+", CIR_TERM_ADD, LEVEL_SUM},
    {"-", CIR_TERM_SUBTRACT, LEVEL_SUM},     {"*", CIR_TERM_MULTIPLY, LEVEL_PRODUCT},
    {"/", CIR_TERM_DIVIDE, LEVEL_PRODUCT},
};

static const char *const keywords[] = {"and", "or", "not", "abs", "min", "max", "true", "false"};

static const char *const sense_names[CIR_SENSE_COUNT] = {
    [CIR_SENSE_SPEED] = "character.speed",       [CIR_SENSE_FORWARD] = "character.forward",
    [CIR_SENSE_RIGHT] = "character.right",       [CIR_SENSE_RISE] = "character.rise",
    [CIR_SENSE_GROUNDED] = "character.grounded", [CIR_SENSE_CROUCHING] = "character.crouching",
    [CIR_SENSE_SWIMMING] = "character.swimming", [CIR_SENSE_CLIMBING] = "character.climbing",
    [CIR_SENSE_STATE_TIME] = "state.time",       [CIR_SENSE_STATE_PHASE] = "state.phase",
};

typedef struct Parser {
    CirMachineBuild *build;
    const CirNode *node;
    const char *next;
    CirTerm *terms; // Each takes at least one byte of the text, so there is room.
    uint32_t count;
    uint32_t nesting;
    uint32_t sense_count;
} Parser;

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '.') {
        length++;
    }
    return length;
}

bool cir_build_is_variable_name(const char *text)
{
    bool is_name = text[0] != '\0' && !isdigit((unsigned char)text[0]) &&
                   text[word_length(text)] == '\0' && strchr(text, '.') == NULL &&
                   strlen(text) < MAX_WORD;
    for (uint32_t i = 0; i < CIR_COUNT(keywords); i++) {
        is_name &= strcmp(text, keywords[i]) != 0;
    }
    return is_name;
}

static bool is_next(Parser *parser, const char *token)
{
    parser->next += strspn(parser->next, " \t\r\n");
    const size_t length = strlen(token);
    return strncmp(parser->next, token, length) == 0 &&
           (!isalpha((unsigned char)token[0]) || word_length(parser->next) == length);
}

static bool accept(Parser *parser, const char *token)
{
    const bool is_there = is_next(parser, token);
    parser->next += is_there ? strlen(token) : 0;
    return is_there;
}

static bool fail_expecting(const Parser *parser, const char *expected)
{
    const CirNode *node = parser->node;
    if (*parser->next == '\0') {
        return cir_build_fail(parser->build, CIR_ERROR_SYNTAX, node->place,
                              "expected %s at the end of \"%.100s\"", expected, node->text);
    }
    return cir_build_fail(parser->build, CIR_ERROR_SYNTAX, node->place,
                          "expected %s before \"%.40s\" in \"%.100s\"", expected, parser->next,
                          node->text);
}

static bool expect(Parser *parser, const char *token, const char *description)
{
    return accept(parser, token) || fail_expecting(parser, description);
}

static bool emit(Parser *parser, CirTerm term)
{
    parser->terms[parser->count++] = term;
    return true;
}

static bool emit_operation(Parser *parser, CirTermKind kind)
{
    return emit(parser, (CirTerm){.kind = kind});
}

static bool emit_number(Parser *parser, double number)
{
    if (!(number >= -CIR_MAX_FORMULA_VALUE && number <= CIR_MAX_FORMULA_VALUE)) {
        return cir_build_fail(parser->build, CIR_ERROR_VALUE, parser->node->place,
                              "the number %g is too large for a formula", number);
    }
    return emit(parser, (CirTerm){CIR_TERM_NUMBER, .number = (float)number});
}

static bool parse_name(Parser *parser)
{
    const size_t length = word_length(parser->next);
    char word[MAX_WORD + 1] = "";
    memcpy(word, parser->next, CIR_MIN(length, MAX_WORD));
    parser->next += length;

    CirSuggestion suggestion = {.typed = word};
    const CirMachineSource *source = parser->build->source;
    for (uint32_t i = 0; i < source->variables.count; i++) {
        const char *name = cir_name_text(CIR_ITEMS(source->variables)[i].name.name);
        if (strcmp(word, name) == 0) {
            return emit(parser, (CirTerm){CIR_TERM_VARIABLE, .index = i});
        }
        cir_suggestion_offer(&suggestion, name);
    }

    for (uint32_t i = 0; i < parser->sense_count; i++) {
        if (strcmp(word, sense_names[i]) == 0) {
            parser->build->machine->senses_character |= i < CIR_SENSE_STATE_TIME;
            return emit(parser, (CirTerm){CIR_TERM_SENSE, .index = i});
        }
        cir_suggestion_offer(&suggestion, sense_names[i]);
    }
    for (uint32_t i = 0; i < parser->sense_count; i++) {
        if (strcmp(word, strchr(sense_names[i], '.') + 1) == 0) {
            suggestion.nearest = sense_names[i];
            suggestion.distance = 0;
        }
    }
    return cir_build_fail(parser->build, CIR_ERROR_UNKNOWN, parser->node->place,
                          "unknown variable \"%s\"%s", word, cir_suggestion_hint(&suggestion));
}

static bool parse_level(Parser *parser, Level level);

static bool parse_call(Parser *parser, CirTermKind kind)
{
    const bool has_first = expect(parser, "(", "\"(\"") && parse_level(parser, LEVEL_OR);
    return has_first &&
           (kind == CIR_TERM_ABS ||
            (expect(parser, ",", "\",\"") && parse_level(parser, LEVEL_OR))) &&
           expect(parser, ")", "\")\"") && emit_operation(parser, kind);
}

static bool parse_value(Parser *parser)
{
    if (accept(parser, "true")) {
        return emit_number(parser, 1);
    }
    if (accept(parser, "false")) {
        return emit_number(parser, 0);
    }

    const char *start = parser->next;
    if (isdigit((unsigned char)start[start[0] == '.'])) {
        char *end = NULL;
        const double number = strtod(start, &end);
        parser->next = end;
        return emit_number(parser, number);
    }
    return word_length(start) > 0 ? parse_name(parser)
                                  : fail_expecting(parser, "a number or a variable");
}

static bool parse_operand(Parser *parser)
{
    if (accept(parser, "(")) {
        return parse_level(parser, LEVEL_OR) && expect(parser, ")", "\")\"");
    }
    if (accept(parser, "-")) {
        return parse_level(parser, LEVEL_OPERAND) && emit_operation(parser, CIR_TERM_NEGATE);
    }

    // As in speech, `not speed > 1` denies the whole comparison.
    if (accept(parser, "not") || accept(parser, "!")) {
        return parse_level(parser, LEVEL_COMPARE) && emit_operation(parser, CIR_TERM_NOT);
    }
    if (accept(parser, "abs")) {
        return parse_call(parser, CIR_TERM_ABS);
    }
    if (accept(parser, "min")) {
        return parse_call(parser, CIR_TERM_MIN);
    }
    return accept(parser, "max") ? parse_call(parser, CIR_TERM_MAX) : parse_value(parser);
}

static const Operator *accept_operator(Parser *parser, Level level)
{
    for (uint32_t i = 0; i < CIR_COUNT(operators); i++) {
        if (operators[i].level >= level && accept(parser, operators[i].text)) {
            return &operators[i];
        }
    }
    return NULL;
}

static bool fail_nesting(const Parser *parser)
{
    return cir_build_fail(parser->build, CIR_ERROR_LIMIT, parser->node->place,
                          "this formula is nested too deeply; move a part of it into a variable");
}

// An operand, and all that follows it with operators of `level` or tighter.
static bool parse_level(Parser *parser, Level level)
{
    if (parser->nesting == MAX_NESTING) {
        return fail_nesting(parser);
    }

    parser->nesting++;
    bool is_valid = parse_operand(parser);
    bool has_compared = false;
    while (is_valid) {
        const Operator *found = accept_operator(parser, level);
        if (found == NULL) {
            break;
        }
        if (has_compared && found->level == LEVEL_COMPARE) {
            return cir_build_fail(parser->build, CIR_ERROR_SYNTAX, parser->node->place,
                                  "comparisons cannot be chained; write \"a < b and b < c\"");
        }

        has_compared = found->level == LEVEL_COMPARE;
        is_valid = parse_level(parser, found->level + 1) && emit_operation(parser, found->kind);
    }
    parser->nesting--;
    return is_valid;
}

static bool parse_text(Parser *parser)
{
    if (!parse_level(parser, LEVEL_OR)) {
        return false;
    }
    if (is_next(parser, "=")) {
        return fail_expecting(parser, "\"==\"");
    }
    return parser->next == parser->node->text + parser->node->length ||
           fail_expecting(parser, "an operator");
}

bool cir_build_formula(CirMachineBuild *build, CirFormulaSource source, bool is_in_layer,
                       CirFormula *formula)
{
    if (source == NULL) {
        return true;
    }

    Parser parser = {build, source, source->text,
                     .terms = CIR_ARENA_NEW(build->job->arena, CirTerm, (size_t)source->length + 1),
                     .sense_count = is_in_layer ? CIR_SENSE_COUNT : CIR_SENSE_STATE_TIME};
    if (parser.terms == NULL) {
        return cir_report_memory(build->job->diagnostics);
    }

    bool is_valid = false;
    if (source->kind == CIR_NODE_STRING) {
        is_valid = parse_text(&parser);
    } else if (source->kind == CIR_NODE_NUMBER || source->kind == CIR_NODE_BOOL) {
        is_valid =
            emit_number(&parser, source->kind == CIR_NODE_BOOL ? source->boolean : source->number);
    } else {
        return cir_build_fail(build, CIR_ERROR_TYPE, source->place,
                              "expected a number or a formula in quotes, not %s",
                              cir_node_describe(source));
    }

    CIR_SET_ITEMS(*formula, parser.terms, parser.count);
    return is_valid &&
           (cir_formula_is_sound(formula, build->source->variables.count) || fail_nesting(&parser));
}
