#include "cli/reference/pages.h"

#include "audio/samples/settings.h"
#include "audio/samples/sound.h"
#include "base/json_writer.h"
#include "base/schema_type.h"
#include "cirrate/component.h"
#include "fx/particles/file.h"
#include "render/config.h"
#include "ui/sprites/atlas_source.h"
#include "ui/text/field_source.h"

enum {
    MAX_SECTIONS = 64,

    // A bound beyond this stands for "none".
    LARGEST_BOUND = 1 << 30,
};

void cir_reference_write_type(CirBuffer *page, const CirType *type)
{
    if (type->kind == CIR_KIND_ENUM) {
        for (uint32_t i = 0; type->choices[i] != NULL; i++) {
            cir_buffer_format(page, "%s`\"%s\"`", i == 0 ? "" : ", ", type->choices[i]);
        }
    } else if (type->kind == CIR_KIND_LIST) {
        cir_buffer_write_text(page, type->keyed ? "object of " : "list of ");
        cir_reference_write_type(page, type->keyed ? type->element->fields[1].type : type->element);
    } else {
        cir_buffer_write_text(page, type->name);
    }
}

static void write_range(CirBuffer *page, const CirField *field)
{
    if (field->min == field->max) {
        return;
    }
    if (field->min > -LARGEST_BOUND) {
        cir_buffer_format(page, ", from %.10g", field->min);
    }
    if (field->max <= LARGEST_BOUND) {
        cir_buffer_format(page, " to %.10g", field->max);
    }
}

static void write_floats(CirBuffer *page, const float *numbers, uint32_t count)
{
    cir_buffer_write_text(page, count == 1 ? "`" : "`[");
    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_write_text(page, i == 0 ? "" : " ");
        cir_json_write_float(page, numbers[i]);
    }
    cir_buffer_write_text(page, count == 1 ? "`" : "]`");
}

static void write_default(CirBuffer *page, const CirField *field, const void *value)
{
    const CirType *type = field->type;
    if (field->required) {
        cir_buffer_write_text(page, "required");
    } else if (!cir_field_check_range(field, value, NULL)) {
        // A default outside the range stands for "left out", which the field's text explains.
    } else if (type->kind == CIR_KIND_BOOL) {
        cir_buffer_write_text(page, *(const bool *)value ? "`true`" : "`false`");
    } else if (type->kind == CIR_KIND_INT || type->kind == CIR_KIND_UINT) {
        cir_buffer_format(page, "`%d`", *(const int32_t *)value);
    } else if (type->kind == CIR_KIND_FLOAT || type->kind == CIR_KIND_FLOATS) {
        write_floats(page, value, type->size / sizeof(float));
    } else if (type->kind == CIR_KIND_ENUM) {
        cir_buffer_format(page, "`\"%s\"`", type->choices[*(const uint32_t *)value]);
    }
}

static void write_row(CirBuffer *page, const CirField *field, const void *value)
{
    cir_buffer_format(page, "| `%s` | ", field->name);
    cir_reference_write_type(page, field->type);
    write_range(page, field);
    cir_buffer_write_text(page, " | ");
    write_default(page, field, value);
    cir_buffer_format(page, " | %s |\n", field->doc);
}

static void write_table_head(CirBuffer *page, const char *first_column)
{
    cir_buffer_format(page, "| %s | Type | Default | |\n|---|---|---|---|\n", first_column);
}

void cir_reference_write_rows(CirBuffer *page, const CirType *type)
{
    uint8_t *defaults = cir_heap_allocate(page->heap, type->size);
    if (defaults == NULL) {
        page->failed = true;
        return;
    }
    cir_type_initialize(type, defaults);

    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].doc != NULL) {
            write_row(page, &type->fields[i], defaults + type->fields[i].offset);
        }
    }
    cir_heap_free(page->heap, defaults);
}

void cir_reference_write_table(CirBuffer *page, const char *first_column, const CirType *type)
{
    cir_buffer_write_text(page, "\n");
    write_table_head(page, first_column);
    cir_reference_write_rows(page, type);
}

static void write_struct(CirBuffer *page, const CirType *type)
{
    cir_buffer_format(page, "\n## %s\n\n%s\n", type->name, type->doc);
    cir_reference_write_table(page, "Key", type);
}

typedef struct Walk {
    CirBuffer *page;
    const CirRegistry *registry;
    const CirType *written[MAX_SECTIONS];
    uint32_t written_count;
} Walk;

// Writes a section for each struct with a text that can be reached from `type`, once.
static void write_reachable(Walk *walk, const CirType *type)
{
    for (uint32_t i = 0; i < walk->written_count; i++) {
        if (walk->written[i] == type) {
            return;
        }
    }
    if (type->kind == CIR_KIND_STRUCT && type->doc != NULL && walk->written_count < MAX_SECTIONS) {
        walk->written[walk->written_count++] = type;
        write_struct(walk->page, type);
    }

    for (uint32_t i = 0; i < type->field_count; i++) {
        write_reachable(walk, type->fields[i].type);
    }
    for (uint32_t i = 0; type->case_at != NULL && type->case_at(walk->registry, i) != NULL; i++) {
        write_reachable(walk, type->case_at(walk->registry, i));
    }
    if (type->element != NULL) {
        write_reachable(walk, type->element);
    }
}

void cir_reference_write_components(CirBuffer *page, const CirRegistry *registry)
{
    cir_buffer_write_text(page, "Each is a key of an entity in a level. Scripts reach a field as\n"
                                "`cir.entity.get(entity, \"light.intensity\")`.\n");
    for (uint32_t i = 0; cir_registry_component(registry, i) != NULL; i++) {
        write_struct(page, cir_registry_component(registry, i)->type);
    }
}

void cir_reference_write_render_config(CirBuffer *page, const CirRegistry *registry)
{
    cir_buffer_write_text(page, "Every key of a `.render_config` file. A list of names may also be "
                                "one string with spaces.\n");
    write_reachable(&(Walk){page, registry}, cir_render_config_resource.data);
}

void cir_reference_write_effects(CirBuffer *page, const CirRegistry *registry)
{
    cir_buffer_write_text(page, "Every key of an [`.effect` file](../particles.md). A range is one "
                                "number, or the least and the most.\n");
    write_reachable(&(Walk){page, registry}, cir_effect_resource.data);
}

void cir_reference_write_atlases(CirBuffer *page, const CirRegistry *registry)
{
    cir_buffer_write_text(page, "Every key of an [`.atlas` file](../sprites.md#atlases).\n");
    write_reachable(&(Walk){page, registry}, &cir_type_atlas_source);
}

void cir_reference_write_fields(CirBuffer *page, const CirRegistry *registry)
{
    cir_buffer_write_text(page,
                          "Every key of a [`.distance_field` file](../distance_fields.md).\n");
    write_reachable(&(Walk){page, registry}, &cir_type_field_source);
}

void cir_reference_write_sounds(CirBuffer *page, const CirRegistry *registry)
{
    cir_buffer_write_text(page, "Every key of a [`.sound` file](../music.md), and of a sound "
                                "file's `.import`.\n");
    Walk walk = {page, registry};
    write_reachable(&walk, cir_sound_resource.data);
    write_reachable(&walk, &cir_type_recording_settings);
}

void cir_reference_write_variables(CirBuffer *page, const CirRegistry *registry)
{
    cir_buffer_write_text(page,
                          "Set one with `--set NAME=VALUE` or `cir.variable.set`. Each of a "
                          "render_config's `settings`\nis one more, named `render.NAME`.\n\n");
    write_table_head(page, "Variable");
    for (uint32_t i = 0; cir_registry_variable(registry, i) != NULL; i++) {
        const CirVariableDesc *variable = cir_registry_variable(registry, i);
        const CirField field = {variable->name, .type = variable->initial.type,
                                .doc = variable->doc, .min = variable->min, .max = variable->max};
        write_row(page, &field, &variable->initial.as);
    }
}
