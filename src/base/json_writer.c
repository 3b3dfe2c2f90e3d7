#include "base/json_writer.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void cir_json_write_string(CirBuffer *buffer, const char *text, size_t length)
{
    static const char escaped[] = "\"\\\n\r\t";
    static const char letters[] = "\"\\nrt";

    cir_buffer_write_text(buffer, "\"");
    for (size_t i = 0; i < length; i++) {
        const char *special = text[i] == '\0' ? NULL : strchr(escaped, text[i]);
        if (special != NULL) {
            cir_buffer_format(buffer, "\\%c", letters[special - escaped]);
        } else if ((unsigned char)text[i] < ' ') {
            cir_buffer_format(buffer, "\\u%04x", (unsigned)text[i]);
        } else {
            cir_buffer_write(buffer, &text[i], 1);
        }
    }
    cir_buffer_write_text(buffer, "\"");
}

static void write_shortest(CirBuffer *buffer, double number, bool is_float)
{
    char text[32];
    for (int digits = is_float ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == number) {
            break;
        }
    }
    cir_buffer_write_text(buffer, isfinite(number) ? text : "null");
}

void cir_json_write_float(CirBuffer *buffer, float number)
{
    write_shortest(buffer, number, true);
}

// Whole numbers are written as typed, since a double would round a long id, and Lua tells 2.0
// from 2.
static void write_number(CirBuffer *buffer, const CirNode *node)
{
    const char *digits = node->text[0] == '-' ? node->text + 1 : node->text;
    const size_t count = strspn(digits, "0123456789");
    const bool is_integer = digits[count] == '\0' && digits[0] != '0';
    const bool is_whole_float =
        strcmp(digits + count, ".0") == 0 && (count == 1 || digits[0] != '0');
    if (count > 0 && (is_integer || is_whole_float)) {
        cir_buffer_write_text(buffer, node->text);
    } else {
        write_shortest(buffer, node->number, false);
    }
}

static bool is_list_of_numbers(const CirNode *node)
{
    for (const CirNode *child = node->first_child; child != NULL; child = child->next) {
        if (child->key != NULL || child->kind != CIR_NODE_NUMBER) {
            return false;
        }
    }
    return true;
}

static void write_indented(CirBuffer *buffer, const CirNode *node, int indent);

static void write_children(CirBuffer *buffer, const CirNode *node, int indent)
{
    const bool on_one_line = is_list_of_numbers(node);
    for (const CirNode *child = node->first_child; child != NULL; child = child->next) {
        if (child != node->first_child) {
            cir_buffer_write_text(buffer, on_one_line ? ", " : ",");
        }
        if (!on_one_line) {
            cir_buffer_format(buffer, "\n%*s", indent + 2, "");
        }
        if (child->key != NULL) {
            cir_json_write_string(buffer, child->key->text, child->key->length);
            cir_buffer_write_text(buffer, ": ");
        }
        write_indented(buffer, child, indent + 2);
    }

    if (!on_one_line) {
        cir_buffer_format(buffer, "\n%*s", indent, "");
    }
}

static void write_indented(CirBuffer *buffer, const CirNode *node, int indent)
{
    switch (node->kind) {
    case CIR_NODE_NULL:
        cir_buffer_write_text(buffer, "null");
        break;
    case CIR_NODE_BOOL:
        cir_buffer_write_text(buffer, node->boolean ? "true" : "false");
        break;
    case CIR_NODE_NUMBER:
        write_number(buffer, node);
        break;
    case CIR_NODE_STRING:
        cir_json_write_string(buffer, node->text, node->length);
        break;
    case CIR_NODE_ARRAY:
    case CIR_NODE_OBJECT:
        cir_buffer_write_text(buffer, node->kind == CIR_NODE_ARRAY ? "[" : "{");
        write_children(buffer, node, indent);
        cir_buffer_write_text(buffer, node->kind == CIR_NODE_ARRAY ? "]" : "}");
        break;
    }
}

void cir_json_write_node(CirBuffer *buffer, const CirNode *node)
{
    write_indented(buffer, node, 0);
}
