#include "compile/driver/inspect.h"

#include <string.h>

#include "asset/block_file.h"
#include "asset/resource_name.h"
#include "base/json_writer.h"
#include "base/name.h"
#include "base/schema_type.h"

// Anything deeper is shown as null, since JSON readers limit nesting.
enum {
    DEEPEST = 64
};

typedef struct Dump {
    const CirRegistry *registry;
    CirBuffer *json;
    uint32_t depth;
} Dump;

static void write_value(Dump *dump, const CirType *type, const void *value);

static void write_text(CirBuffer *json, const char *text)
{
    cir_json_write_string(json, text, strlen(text));
}

static void write_items(Dump *dump, const CirType *type, const uint8_t *items, uint32_t count)
{
    cir_buffer_write_text(dump->json, "[");
    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_write_text(dump->json, i == 0 ? "" : ", ");
        write_value(dump, type, items + (size_t)i * type->size);
    }
    cir_buffer_write_text(dump->json, "]");
}

// Where a value was typed says nothing about the value.
static void write_struct(Dump *dump, const CirType *type, const uint8_t *value)
{
    const char *joint = "";
    cir_buffer_write_text(dump->json, "{");

    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        if (field->type->kind != CIR_KIND_PLACE) {
            cir_buffer_format(dump->json, "%s\"%s\": ", joint, field->name);
            write_value(dump, field->type, value + field->offset);
            joint = ", ";
        }
    }
    cir_buffer_write_text(dump->json, "}");
}

static void write_variant(Dump *dump, const CirType *type, const CirVariant *variant)
{
    const CirType *chosen = cir_type_find_case(type, dump->registry, variant->tag);
    if (chosen == NULL) {
        cir_buffer_write_text(dump->json, "null");
        return;
    }

    cir_buffer_format(dump->json, "{\"%s\": ", chosen->name);
    write_value(dump, chosen, cir_span_items(&variant->value));
    cir_buffer_write_text(dump->json, "}");
}

static void write_value(Dump *dump, const CirType *type, const void *value)
{
    CirBuffer *json = dump->json;
    const CirSpan *span = value;
    const CirKind kind = type == &cir_type_word ? CIR_KIND_NAME : type->kind;

    switch (dump->depth++ < DEEPEST ? kind : CIR_KIND_VOID) {
    case CIR_KIND_BOOL:
        cir_buffer_write_text(json, *(const bool *)value ? "true" : "false");
        break;
    case CIR_KIND_INT:
        cir_buffer_format(json, "%d", *(const int32_t *)value);
        break;
    case CIR_KIND_UINT:
        cir_buffer_format(json, "%u", *(const uint32_t *)value);
        break;
    case CIR_KIND_FLOAT:
        cir_json_write_float(json, *(const float *)value);
        break;
    case CIR_KIND_FLOATS:
    case CIR_KIND_ROTATION:
        write_items(dump, &cir_type_float, value, type->size / sizeof(float));
        break;
    case CIR_KIND_ENUM:
        write_text(json, type->choices[*(const uint32_t *)value]);
        break;
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
        write_text(json, cir_name_text(*(const CirName *)value));
        break;
    case CIR_KIND_TEXT:
        write_text(json, cir_text(value));
        break;
    case CIR_KIND_BYTES:
        cir_buffer_format(json, "{\"bytes\": %u}", span->count);
        break;
    case CIR_KIND_LIST:
        write_items(dump, type->element, cir_span_items(span), span->count);
        break;
    case CIR_KIND_STRUCT:
        write_struct(dump, type, value);
        break;
    case CIR_KIND_VARIANT:
        write_variant(dump, type, value);
        break;
    default:
        cir_buffer_write_text(json, "null");
        break;
    }
    dump->depth--;
}

// The compiler whose `inspect` takes this block, or NULL.
static const CirCompiler *find_inspector(const CirUnit *unit, const CirBlock *block)
{
    const char *part = unit->compiler.inspect_part;
    if (part != NULL && strcmp(part, cir_resource_name_part(cir_name_text(block->name))) == 0) {
        return unit->compiler.inspect == NULL ? NULL : &unit->compiler;
    }

    for (const CirCompiler *const *each = unit->workshop->compilers; *each != NULL; each++) {
        if (cir_name_hash((*each)->type->name) == block->type && (*each)->inspect != NULL &&
            (*each)->inspect_part == NULL) {
            return *each;
        }
    }
    return NULL;
}

static void write_block(const CirUnit *unit, const CirBlock *block, CirBuffer *json)
{
    const CirWorkshop *workshop = unit->workshop;
    const CirResourceType *type = cir_resource_type_named(workshop->registry, block->type);
    cir_buffer_format(json, "{\"type\": \"%s\", ", type->name);

    const CirCompiler *inspector = find_inspector(unit, block);
    if (inspector != NULL) {
        inspector->inspect(block->data, json);
    } else {
        cir_buffer_write_text(json, "\"data\": ");
        write_value(&(Dump){workshop->registry, json}, type->data, block->data);
    }
    cir_buffer_write_text(json, "}");
}

bool cir_inspect(const CirUnit *unit, CirName name, CirBuffer *json, CirError *error)
{
    const CirWorkshop *workshop = unit->workshop;
    if (name == unit->name && unit->compiler.inspect_part != NULL) {
        const char *part = unit->compiler.inspect_part;
        name = cir_name(cir_path_format("%s|%s", cir_name_text(name), part).text);
    }

    CirBlockFile file;
    bool is_written = cir_block_file_load(&file, workshop->heap, workshop->registry,
                                          cir_unit_blocks_path(unit).text, error);

    const CirBlock *block = cir_block_file_find(&file, name);
    if (is_written && block == NULL) {
        is_written =
            cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(unit->path.text),
                     "the file has no part \"%s\"", cir_resource_name_part(cir_name_text(name)));
    } else if (is_written) {
        write_block(unit, block, json);
    }

    cir_block_file_free(&file);
    return is_written && (!json->failed || cir_fail_memory(error));
}
