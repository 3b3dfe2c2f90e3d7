#include "script/cplus/debug/expression.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/name.h"
#include "script/cplus/debug/operators.h"

enum {
    MAX_NESTING = 64
};

typedef struct Parser {
    const CirCplusScope *scope;
    CirArena *arena;
    CirError *error;
    const char *at;
    uint32_t nesting;
    bool is_skipping; // In what `&&` or `||` does not need, so only types count.
} Parser;

// Those that bind least come first. Within a level, the longer spelling does.
static const char *const levels[][5] = {
    {"||"}, {"&&"}, {"==", "!="}, {"<=", ">=", "<", ">"}, {"+", "-"}, {"*", "/", "%"},
};

static bool parse_level(Parser *parser, uint32_t level, CirCplusDatum *result);

static char peek(Parser *parser)
{
    parser->at += strspn(parser->at, " \t\r\n");
    return *parser->at;
}

static bool take(Parser *parser, const char *symbol)
{
    const bool matches = peek(parser) != '\0' && strncmp(parser->at, symbol, strlen(symbol)) == 0;
    parser->at += matches ? strlen(symbol) : 0;
    return matches;
}

static bool fail_expecting(Parser *parser, const char *wanted)
{
    if (peek(parser) == '\0') {
        return cir_fail(parser->error, CIR_ERROR_SYNTAX, CIR_NOWHERE, "expected %s at the end",
                        wanted);
    }
    return cir_fail(parser->error, CIR_ERROR_SYNTAX, CIR_NOWHERE, "expected %s before `%.20s`",
                    wanted, parser->at);
}

static bool expect(Parser *parser, const char *symbol)
{
    return take(parser, symbol) || fail_expecting(parser, symbol);
}

static bool make(Parser *parser, CirCplusKind kind, CirCplusDatum *result)
{
    const uint32_t count = CIR_MAX(cir_cplus_kind_slots(kind), (uint32_t)CIR_CPLUS_VECTOR_SLOTS);
    *result = (CirCplusDatum){{.kind = kind}, CIR_ARENA_NEW(parser->arena, CirCplusSlot, count)};
    return result->slots != NULL || cir_fail_memory(parser->error);
}

static bool make_int(Parser *parser, uint32_t bits, CirCplusDatum *result)
{
    if (!make(parser, CIR_CPLUS_INT, result)) {
        return false;
    }
    result->slots->bits = bits;
    return true;
}

static bool parse_number(Parser *parser, CirCplusDatum *result)
{
    char *whole_end = NULL;
    char *float_end = NULL;
    const uint64_t whole = strtoull(parser->at, &whole_end, 0);
    const float number = strtof(parser->at, &float_end);

    if (float_end <= whole_end) {
        parser->at = whole_end;
        return whole <= UINT32_MAX ? make_int(parser, (uint32_t)whole, result)
                                   : cir_fail(parser->error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                                              "the number does not fit an int");
    }

    parser->at = float_end + (*float_end == 'f');
    if (!make(parser, CIR_CPLUS_FLOAT, result)) {
        return false;
    }
    result->slots->number = number;
    return true;
}

static char unescape(char letter)
{
    static const char letters[] = "ntr";
    const char *known = strchr(letters, letter);
    return known == NULL ? letter : "\n\t\r"[known - letters];
}

// After its opening quote.
static bool parse_string(Parser *parser, CirCplusDatum *result)
{
    if (!make(parser, CIR_CPLUS_STRING, result)) {
        return false;
    }

    char *text = (char *)result->slots;
    for (size_t length = 0; *parser->at != '"' && *parser->at != '\0'; parser->at++) {
        if (length == CIR_CPLUS_MAX_STRING_BYTES) {
            return cir_fail(parser->error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                            "a string may hold up to %d bytes", CIR_CPLUS_MAX_STRING_BYTES);
        }

        const bool is_escape = parser->at[0] == '\\' && parser->at[1] != '\0';
        parser->at += is_escape;
        text[length++] = is_escape ? unescape(*parser->at) : *parser->at;
    }
    return expect(parser, "\"");
}

static bool parse_vector(Parser *parser, CirCplusDatum *result)
{
    if (!expect(parser, "(") || !make(parser, CIR_CPLUS_VECTOR, result)) {
        return false;
    }

    for (uint32_t i = 0; i < CIR_CPLUS_VECTOR_SLOTS; i++) {
        CirCplusDatum number;
        if ((i > 0 && !expect(parser, ",")) || !parse_level(parser, 0, &number)) {
            return false;
        }
        if (!cir_cplus_datum_is_number(number)) {
            return cir_fail(parser->error, CIR_ERROR_TYPE, CIR_NOWHERE,
                            "a vector is made of three numbers");
        }
        result->slots[i].number = cir_cplus_datum_float(number);
    }
    return expect(parser, ")");
}

static bool make_handle(Parser *parser, const char *class_name, CirEntity handle,
                        CirCplusDatum *result)
{
    if (!make(parser, CIR_CPLUS_HANDLE, result)) {
        return false;
    }
    result->type.class_name = class_name == NULL ? 0 : cir_name(class_name);
    result->slots[0].bits = handle.index;
    result->slots[1].bits = handle.generation;
    return true;
}

static bool find_variable(const CirCplusScope *scope, const char *name, CirCplusDatum *result)
{
    const CirCplusLocal *local = cir_cplus_scope_find_local(scope, name, strlen(name));
    if (local != NULL) {
        *result = cir_cplus_scope_local(scope, local);
        return result->slots != NULL;
    }

    for (uint32_t i = 0; i < scope->program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(scope->program->globals)[i];
        if (global->name == cir_name_hash(name)) {
            *result = cir_cplus_scope_global(scope, global);
            return result->slots != NULL;
        }
    }
    return false;
}

static bool refuse_name(Parser *parser, const char *name)
{
    if (peek(parser) == '(') {
        return cir_fail(parser->error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "the debugger calls no C+ function, such as \"%.100s\"", name);
    }
    return cir_fail(parser->error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                    "no variable called \"%.100s\" is in scope here", name);
}

static bool parse_name(Parser *parser, CirCplusDatum *result)
{
    const char *start = parser->at;
    while (isalnum((unsigned char)*parser->at) || *parser->at == '_') {
        parser->at++;
    }
    const char *name = cir_arena_copy(parser->arena, start, (size_t)(parser->at - start));
    if (name == NULL) {
        return cir_fail_memory(parser->error);
    }

    if (find_variable(parser->scope, name, result)) {
        return true;
    }
    if (strcmp(name, "true") == 0 || strcmp(name, "false") == 0) {
        return make_int(parser, name[0] == 't', result);
    }
    if (strcmp(name, "self") == 0) {
        return make_handle(parser, "entity", parser->scope->self, result);
    }
    if (strcmp(name, "none") == 0) {
        return make_handle(parser, NULL, (CirEntity){0}, result);
    }
    return strcmp(name, "vector") == 0 ? parse_vector(parser, result) : refuse_name(parser, name);
}

static bool parse_primary(Parser *parser, CirCplusDatum *result)
{
    const unsigned char first = (unsigned char)peek(parser);
    if (isdigit(first) || (first == '.' && isdigit((unsigned char)parser->at[1]))) {
        return parse_number(parser, result);
    }
    if (isalpha(first) || first == '_') {
        return parse_name(parser, result);
    }
    if (take(parser, "\"")) {
        return parse_string(parser, result);
    }
    if (take(parser, "(")) {
        return parse_level(parser, 0, result) && expect(parser, ")");
    }
    return fail_expecting(parser, "a value");
}

static bool parse_index(Parser *parser, CirCplusDatum *array)
{
    CirCplusDatum index;
    if (!parse_level(parser, 0, &index) || !expect(parser, "]")) {
        return false;
    }
    if (array->type.rows == 0 || !cir_cplus_datum_is(index, CIR_CPLUS_INT)) {
        return cir_fail(parser->error, CIR_ERROR_TYPE, CIR_NOWHERE, "[] needs an array and an int");
    }

    const uint32_t position = parser->is_skipping ? 0 : index.slots->bits;
    if (position >= array->type.rows) {
        return cir_fail(parser->error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the index %d is outside 0 to %u", index.slots->integer,
                        array->type.rows - 1);
    }
    *array = cir_cplus_datum_item(*array, position);
    return true;
}

static bool parse_component(Parser *parser, CirCplusDatum *vector)
{
    const char letter = peek(parser);
    if (!cir_cplus_datum_is(*vector, CIR_CPLUS_VECTOR) || letter < 'x' || letter > 'z') {
        return cir_fail(parser->error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "after a dot, the debugger knows only a vector's x, y and z");
    }

    parser->at++;
    *vector = cir_cplus_datum_component(*vector, (uint32_t)(letter - 'x'));
    return true;
}

static bool parse_postfix(Parser *parser, CirCplusDatum *result)
{
    bool is_parsed = parse_primary(parser, result);
    while (is_parsed && (peek(parser) == '[' || peek(parser) == '.')) {
        const bool is_index = *parser->at++ == '[';
        is_parsed = is_index ? parse_index(parser, result) : parse_component(parser, result);
    }
    return is_parsed;
}

static bool operate(Parser *parser, const char *symbol, CirCplusDatum *left, CirCplusDatum right)
{
    CirCplusDatum result;
    if (!make(parser, CIR_CPLUS_VECTOR, &result)) {
        return false;
    }

    const bool succeeded = cir_cplus_debug_operate(symbol, *left, right, &result, parser->error);
    *left = result;
    return succeeded || (parser->is_skipping && parser->error->code == CIR_ERROR_VALUE);
}

static bool parse_unary(Parser *parser, CirCplusDatum *result)
{
    if (parser->nesting++ == MAX_NESTING) {
        return cir_fail(parser->error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "the expression is nested more than %d deep", MAX_NESTING);
    }

    bool is_parsed = false;
    CirCplusDatum datum = {0};
    if (take(parser, "!")) {
        is_parsed = parse_unary(parser, &datum) &&
                    make_int(parser, !cir_cplus_datum_is_true(datum), result);
    } else if (take(parser, "-")) {
        is_parsed = parse_unary(parser, result) && make_int(parser, UINT32_MAX, &datum) &&
                    operate(parser, "*", result, datum);
    } else {
        is_parsed = parse_postfix(parser, result);
    }

    parser->nesting--;
    return is_parsed;
}

static const char *take_operator(Parser *parser, uint32_t level)
{
    const char *const *symbol = levels[level];
    while (*symbol != NULL && !take(parser, *symbol)) {
        symbol++;
    }
    return *symbol;
}

static bool parse_logic(Parser *parser, uint32_t level, bool is_or, CirCplusDatum *left)
{
    const bool was_skipping = parser->is_skipping;
    const bool is_decided = cir_cplus_datum_is_true(*left) == is_or;
    parser->is_skipping = was_skipping || is_decided;

    CirCplusDatum right;
    const bool is_parsed = parse_level(parser, level + 1, &right);
    parser->is_skipping = was_skipping;
    return is_parsed && make_int(parser, is_decided ? is_or : cir_cplus_datum_is_true(right), left);
}

static bool parse_level(Parser *parser, uint32_t level, CirCplusDatum *result)
{
    if (level == CIR_COUNT(levels)) {
        return parse_unary(parser, result);
    }

    bool is_parsed = parse_level(parser, level + 1, result);
    for (const char *symbol; is_parsed && (symbol = take_operator(parser, level)) != NULL;) {
        CirCplusDatum right;
        if (symbol[0] == '|' || symbol[0] == '&') {
            is_parsed = parse_logic(parser, level, symbol[0] == '|', result);
        } else {
            is_parsed =
                parse_level(parser, level + 1, &right) && operate(parser, symbol, result, right);
        }
    }
    return is_parsed;
}

bool cir_cplus_evaluate(const CirCplusScope *scope, CirArena *arena, const char *text,
                        bool *has_written, CirCplusDatum *result, CirError *error)
{
    Parser parser = {scope, arena, error, text};
    if (!parse_level(&parser, 0, result)) {
        return false;
    }

    CirCplusDatum value;
    const bool assigns = take(&parser, "=");
    if (assigns && has_written == NULL) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "`=` works only in the debug console; compare with `==`");
    }
    if (assigns && !parse_level(&parser, 0, &value)) {
        return false;
    }

    take(&parser, ";");
    if (peek(&parser) != '\0') {
        return fail_expecting(&parser, "the end");
    }
    return !assigns || (*has_written = cir_cplus_datum_assign(*result, value, error));
}
