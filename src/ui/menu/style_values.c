#include "ui/menu/style_values.h"

#include "base/schema_read.h"
#include "ui/menu/style.h"
#include "ui/text/colors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool fail_value(CirReader *reader, const CirNode *node, const char *expected)
{
    const char *key = node->key == NULL ? "this" : node->key->text;
    if (node->text == NULL) {
        return cir_reader_fail(reader, CIR_ERROR_VALUE, node, "\"%s\" must be %s", key, expected);
    }
    return cir_reader_fail(reader, CIR_ERROR_VALUE, node, "\"%s\" must be %s, not \"%.80s\"", key,
                           expected, node->text);
}

static bool read_length(CirReader *reader, const CirNode *node, void *value)
{
    if (node->kind == CIR_NODE_STRING && strcmp(node->text, "auto") == 0) {
        *(CirLength *)value = (CirLength){0};
        return true;
    }

    double amount = -1;
    CirLengthUnit unit = CIR_LENGTH_POINTS;
    if (node->kind == CIR_NODE_NUMBER) {
        amount = node->number;
    } else if (node->kind == CIR_NODE_STRING) {
        char *end = NULL;
        const double percent = strtod(node->text, &end);
        amount = end != node->text && strcmp(end, "%") == 0 ? percent : -1;
        unit = CIR_LENGTH_PERCENT;
    }

    if (!(amount >= 0 && amount <= CIR_MOST_POINTS)) {
        return fail_value(reader, node,
                          "points from 0 to 1000000, a share such as \"50%\", or \"auto\"");
    }
    *(CirLength *)value = (CirLength){(float)amount, unit};
    return true;
}

static bool read_edges(CirReader *reader, const CirNode *node, void *value)
{
    CirVec4 numbers = {{0}};
    bool is_valid = false;
    if (node->kind == CIR_NODE_NUMBER) {
        is_valid = cir_schema_read(reader, &cir_type_float, node, &numbers.x);
        numbers = (CirVec4){{numbers.x, numbers.x, numbers.x, numbers.x}};
    } else if (node->kind == CIR_NODE_ARRAY && node->child_count == 2) {
        is_valid = cir_schema_read(reader, &cir_type_vec2, node, &numbers);
        numbers = (CirVec4){{numbers.x, numbers.y, numbers.x, numbers.y}};
    } else if (node->kind == CIR_NODE_ARRAY && node->child_count == 4) {
        is_valid = cir_schema_read(reader, &cir_type_vec4, node, &numbers);
    } else {
        return fail_value(reader, node,
                          "one number, two (top and bottom, then the sides) or four (clockwise "
                          "from the top)");
    }

    *(CirEdges *)value = (CirEdges){numbers.x, numbers.y, numbers.z, numbers.w};
    return is_valid;
}

// Takes "rgb", "rgba", "rrggbb" or "rrggbbaa", and gives 0xRRGGBBAA.
static bool parse_hex_color(const char *digits, uint32_t *rgba)
{
    const size_t length = strlen(digits);
    const bool is_short = length == 3 || length == 4;
    const bool is_long = length == 6 || length == 8;
    if (!(is_short || is_long) || strspn(digits, "0123456789abcdefABCDEF") != length) {
        return false;
    }

    char whole[] = "ffffffff";
    for (size_t i = 0; i < (is_short ? 2 * length : length); i++) {
        whole[i] = digits[is_short ? i / 2 : i];
    }
    *rgba = (uint32_t)strtoul(whole, NULL, 16);
    return true;
}

// Takes "accent", "accent +30%" or "accent -30%".
static bool parse_accent(const char *text, CirVec4 *color)
{
    static const char word[] = "accent";
    if (strncmp(text, word, strlen(word)) != 0) {
        return false;
    }

    const char *rest = text + strlen(word);
    char *end = NULL;
    const double percent = strtod(rest, &end);
    const bool has_shade = end != rest && strcmp(end, "%") == 0 && fabs(percent) <= 100;
    if (*rest != '\0' && !has_shade) {
        return false;
    }

    *color = (CirVec4){{1 + (float)percent / 100, 0, 0, CIR_ACCENT_ALPHA}};
    return true;
}

static bool read_color(CirReader *reader, const CirNode *node, void *value)
{
    if (node->kind == CIR_NODE_ARRAY) {
        return cir_schema_read(reader, &cir_type_color, node, value);
    }

    const bool is_text = node->kind == CIR_NODE_STRING;
    if (is_text && parse_accent(node->text, value)) {
        return true;
    }

    uint32_t rgba = 0;
    const bool is_none = is_text && strcmp(node->text, "none") == 0;
    if (!is_none && !(is_text && node->text[0] == '#' && parse_hex_color(node->text + 1, &rgba))) {
        return fail_value(reader, node,
                          "a colour such as \"#ff8800\" or \"#ff8800c0\", three or four linear "
                          "numbers, \"accent\", \"accent -20%\" or \"none\"");
    }

    const CirVec3 linear = cir_linear_color(rgba >> 8);
    *(CirVec4 *)value = (CirVec4){{linear.x, linear.y, linear.z, (float)(rgba & 0xff) / 255}};
    return true;
}

static const CirType unit_type = {CIR_ENUM("unit", "auto", "points", "percent")};

static const CirField length_fields[] = {
    {CIR_FIELD(CirLength, amount, &cir_type_float), .derived = true},
    {CIR_FIELD(CirLength, unit, &unit_type), .derived = true},
};

const CirType cir_type_style_length = {CIR_STRUCT("length", CirLength, length_fields),
                                       .read = read_length};

const CirType cir_type_style_edges = {
    .kind = CIR_KIND_FLOATS, .name = "edges", .size = sizeof(CirEdges), .read = read_edges};

const CirType cir_type_style_color = {
    .kind = CIR_KIND_FLOATS, .name = "colour", .size = sizeof(CirVec4), .read = read_color};
