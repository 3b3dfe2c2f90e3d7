#include "base/literal.h"

#include "base/schema_read.h"

static bool read_literal(CirReader *reader, const CirNode *node, void *value)
{
    CirLiteral *literal = value;
    *literal = (CirLiteral){.kind = CIR_LITERAL_NUMBERS, .count = 1, .place = node->place};

    if (node->kind == CIR_NODE_BOOL) {
        literal->kind = CIR_LITERAL_BOOL;
        literal->numbers.x = node->boolean ? 1.0f : 0.0f;
        return true;
    }
    if (node->kind == CIR_NODE_STRING) {
        literal->kind = CIR_LITERAL_WORD;
        return cir_schema_read(reader, &cir_type_name, node, &literal->word);
    }
    if (node->kind == CIR_NODE_NUMBER) {
        return cir_schema_read(reader, &cir_type_float, node, &literal->numbers.x);
    }
    if (node->kind != CIR_NODE_ARRAY || node->child_count == 0 || node->child_count > 4) {
        const char *advice = node->child_count > 4 ? "; a decimal comma splits a number" : "";
        return cir_reader_fail(reader, CIR_ERROR_TYPE, node,
                               "\"%s\" must be true, false, a word in quotes, a number or a list "
                               "of up to 4 numbers%s",
                               node->key == NULL ? "this value" : node->key->text, advice);
    }

    bool valid = true;
    literal->count = 0;
    for (const CirNode *item = node->first_child; item != NULL; item = item->next) {
        float *number = &literal->numbers.raw[literal->count++];
        valid &= cir_schema_read(reader, &cir_type_float, item, number);
    }
    return valid;
}

static const CirType kind_type = {CIR_ENUM("kind of value", "bool", "numbers", "word")};

static const CirField literal_fields[] = {
    {CIR_FIELD(CirLiteral, kind, &kind_type)},
    {CIR_FIELD(CirLiteral, count, &cir_type_uint)},
    {CIR_FIELD(CirLiteral, numbers, &cir_type_vec4)},
    {CIR_FIELD(CirLiteral, word, &cir_type_name)},
    {CIR_FIELD(CirLiteral, place, &cir_type_place)},
};
const CirType cir_type_literal = {CIR_STRUCT("value", CirLiteral, literal_fields),
                                  .read = read_literal};

static const CirField named_literal_fields[] = {
    {CIR_FIELD(CirNamedLiteral, key, &cir_type_word)},
    {CIR_FIELD(CirNamedLiteral, value, &cir_type_literal)},
};
const CirType cir_type_named_literal = {
    CIR_STRUCT("named value", CirNamedLiteral, named_literal_fields)};

const char *cir_literal_describe(const CirLiteral *literal)
{
    static const char *const numbers[] = {"a number", "a list of 2 numbers", "a list of 3 numbers",
                                          "a list of 4 numbers"};
    if (literal->kind == CIR_LITERAL_NUMBERS) {
        return numbers[CIR_MIN(literal->count - 1, 3)];
    }
    return literal->kind == CIR_LITERAL_BOOL ? "true or false" : "a word in quotes";
}
