// Writes values as print shows them. What is inside another value is written as SJSON would have
// it.
#include "script/cplus/binding/binding.h"

#include "base/context.h"
#include "base/json_writer.h"
#include "cirrate/entity.h"
#include "script/cplus/binding/classes.h"

#include <math.h>
#include <string.h>

typedef struct Writer {
    CirContext *context;
    CirBuffer *text;
    uint32_t depth;
} Writer;

static void write_any(Writer *writer, const CirAny *any);

static void write_number(CirBuffer *text, double number)
{
    if (isnan(number)) {
        cir_buffer_write_text(text, "nan");
    } else {
        cir_buffer_format(text, "%g", number);
    }
}

static void write_floats(Writer *writer, const float *numbers, uint32_t count)
{
    cir_buffer_write_text(writer->text, writer->depth > 0 ? "[" : "");
    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_write_text(writer->text, i > 0 ? " " : "");
        write_number(writer->text, numbers[i]);
    }
    cir_buffer_write_text(writer->text, writer->depth > 0 ? "]" : "");
}

static void write_handle(Writer *writer, const CirAny *any)
{
    const CirEntity handle = any->as.entity;
    if (cir_entity_is_null(handle)) {
        cir_buffer_write_text(writer->text, "none");
        return;
    }

    cir_buffer_format(writer->text, "%s(%u:%u)", any->type->name, handle.index, handle.generation);
    if (any->type != &cir_type_entity || writer->context->world == NULL) {
        return;
    }

    if (!cir_entity_exists(writer->context, handle)) {
        cir_buffer_write_text(writer->text, " (destroyed)");
    } else if (cir_entity_name(writer->context, handle)[0] != '\0') {
        cir_buffer_format(writer->text, " \"%s\"", cir_entity_name(writer->context, handle));
    }
}

// `key` is NULL in a list.
static void write_member(Writer *writer, bool is_first, const char *key, CirAny value)
{
    cir_buffer_write_text(writer->text, is_first ? "" : ", ");
    if (key != NULL) {
        cir_buffer_format(writer->text, "%s = ", key);
    }

    writer->depth++;
    write_any(writer, &value);
    writer->depth--;
}

static void write_list(Writer *writer, const CirAny *list)
{
    cir_buffer_write_text(writer->text, "[");
    for (uint32_t i = 0; i < list->as.list.count; i++) {
        write_member(writer, i == 0, NULL, cir_cplus_item_at(list, i));
    }
    cir_buffer_write_text(writer->text, "]");
}

static void write_record(Writer *writer, const CirType *schema, const char *record)
{
    cir_buffer_write_text(writer->text, "{");
    bool is_first = true;
    for (uint32_t i = 0; i < schema->field_count; i++) {
        const CirField *field = &schema->fields[i];
        if (cir_cplus_carries(field->type)) {
            write_member(writer, is_first, field->name,
                         cir_cplus_part_at(field->type, record + field->offset));
            is_first = false;
        }
    }
    cir_buffer_write_text(writer->text, "}");
}

static void write_tree(Writer *writer, const CirAny *tree)
{
    const CirAny plain = cir_cplus_unwrap(*tree);
    if (plain.type != &cir_type_tree) {
        write_any(writer, &plain);
        return;
    }
    if (writer->depth >= CIR_SJSON_MAX_DEPTH) {
        cir_buffer_write_text(writer->text, "...");
        return;
    }

    const CirNode *node = tree->as.tree;
    const bool is_list = node->kind == CIR_NODE_ARRAY;
    cir_buffer_write_text(writer->text, is_list ? "[" : "{");
    for (const CirNode *child = node->first_child; child != NULL; child = child->next) {
        write_member(writer, child == node->first_child, is_list ? NULL : child->key->text,
                     (CirAny){&cir_type_tree, {.tree = child}});
    }
    cir_buffer_write_text(writer->text, is_list ? "]" : "}");
}

static void write_text(Writer *writer, const char *text)
{
    if (writer->depth > 0) {
        cir_json_write_string(writer->text, text, strlen(text));
    } else {
        cir_buffer_write_text(writer->text, text);
    }
}

static void write_any(Writer *writer, const CirAny *any)
{
    switch (any->type == NULL ? CIR_KIND_VOID : any->type->kind) {
    case CIR_KIND_BOOL:
        // Alone, it is what it would be as an int.
        if (writer->depth == 0) {
            cir_buffer_write_text(writer->text, any->as.boolean ? "1" : "0");
        } else {
            cir_buffer_write_text(writer->text, any->as.boolean ? "true" : "false");
        }
        break;
    case CIR_KIND_INT:
        cir_buffer_format(writer->text, "%d", any->as.integer);
        break;
    case CIR_KIND_UINT:
        cir_buffer_format(writer->text, "%u", any->as.natural);
        break;
    case CIR_KIND_FLOAT:
        write_number(writer->text, any->as.number);
        break;
    case CIR_KIND_FLOATS:
        write_floats(writer, any->as.vec4.raw, any->type->size / sizeof(float));
        break;
    case CIR_KIND_ROTATION:
        write_floats(writer, cir_cplus_degrees(any->as.rotation).raw, 3);
        break;
    case CIR_KIND_ENTITY:
        write_handle(writer, any);
        break;
    case CIR_KIND_LIST:
        write_list(writer, any);
        break;
    case CIR_KIND_STRUCT:
        write_record(writer, any->type, any->as.record);
        break;
    case CIR_KIND_TREE:
        write_tree(writer, any);
        break;
    default:
        if (cir_cplus_any_text(any) == NULL) {
            cir_buffer_write_text(writer->text, "none");
        } else {
            write_text(writer, cir_cplus_any_text(any));
        }
    }
}

void cir_cplus_write_any(CirContext *context, const CirAny *any, CirBuffer *text)
{
    write_any(&(Writer){.context = context, .text = text}, any);
}
