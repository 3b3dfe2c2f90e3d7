#include "render/condition.h"

#include "base/name.h"
#include "base/schema_read.h"

#include <string.h>

#define MARKS " !=<>&|"

static const struct {
    const char *mark;
    CirRelation relation;
    bool is_negated;
} comparisons[] = {
    {"==", CIR_RELATION_EQUAL},         {"!=", CIR_RELATION_EQUAL, true},
    {"<=", CIR_RELATION_GREATER, true}, {">=", CIR_RELATION_LESS, true},
    {"<", CIR_RELATION_LESS},           {">", CIR_RELATION_GREATER},
};

// Also passes the spaces around it. NULL if there is none.
static const char *read_word(CirArena *arena, const char **text)
{
    const char *start = *text + strspn(*text, " ");
    const size_t length = strcspn(start, MARKS);
    *text = start + length + strspn(start + length, " ");
    return length == 0 ? NULL : cir_arena_copy(arena, start, length);
}

static void ignore(void *context, const CirError *error)
{
    (void)context;
    (void)error;
}

static bool read_operand(CirArena *arena, const char *text, CirCondition *condition)
{
    const char *word = read_word(arena, &text);
    if (word == NULL || *text != '\0') {
        return false;
    }

    CirDiagnostics quiet = {ignore};
    const CirSource source = {.bytes = word, .size = strlen(word)};
    const CirNode *value = cir_sjson_parse_value(arena, source, &quiet);
    if (value != NULL && (value->kind == CIR_NODE_NUMBER || value->kind == CIR_NODE_BOOL)) {
        condition->number = value->kind == CIR_NODE_BOOL ? value->boolean : (float)value->number;
        return true;
    }
    condition->choice = cir_name(word);
    return true;
}

static bool parse(CirArena *arena, const char *text, CirCondition *condition)
{
    for (; *text == '!' || *text == ' '; text++) {
        condition->is_negated ^= *text == '!';
    }
    const char *word = read_word(arena, &text);
    if (word == NULL) {
        return false;
    }

    condition->word.name = cir_name(word);
    for (uint32_t i = 0; i < CIR_COUNT(comparisons); i++) {
        const size_t length = strlen(comparisons[i].mark);
        if (strncmp(text, comparisons[i].mark, length) == 0) {
            condition->relation = comparisons[i].relation;
            condition->is_negated ^= comparisons[i].is_negated;
            return read_operand(arena, text + length, condition);
        }
    }
    condition->is_negated = !condition->is_negated;
    return *text == '\0';
}

static bool read_condition(CirReader *reader, const CirNode *node, void *value)
{
    CirCondition *condition = value;
    *condition = (CirCondition){.word.place = node->place};

    const char *text = node->text == NULL ? "" : node->text;
    return parse(reader->arena, text, condition) ||
           cir_reader_fail(reader, CIR_ERROR_SYNTAX, node,
                           "\"%s\" is no condition; write \"bloom\", \"!bloom\", \"msaa > 1\" or "
                           "\"quality == high\", or a list of them that must all hold",
                           text + strspn(text, "!"));
}

static const CirType relation_type = {CIR_ENUM("relation", "equal", "less", "greater")};

static const CirField fields[] = {
    {CIR_FIELD(CirCondition, word, &cir_type_word)},
    {CIR_FIELD(CirCondition, relation, &relation_type)},
    {CIR_FIELD(CirCondition, number, &cir_type_float)},
    {CIR_FIELD(CirCondition, choice, &cir_type_name)},
    {CIR_FIELD(CirCondition, is_negated, &cir_type_bool)},
};

const CirType cir_type_conditions = {
    .kind = CIR_KIND_LIST,
    .name = "list",
    .size = sizeof(CirSpan),
    .element =
        &(const CirType){CIR_STRUCT("condition", CirCondition, fields), .read = read_condition},
};
