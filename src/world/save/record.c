#include "world/save/record.h"

#include "base/name.h"
#include "base/path.h"
#include "base/schema_type.h"
#include "world/state_stream.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct SavedValue {
    CirScalar scalar;
    const char *text; // NULL unless the kind has one.
} SavedValue;

static bool is_name(uint32_t kind)
{
    return kind == CIR_KIND_NAME || kind == CIR_KIND_RESOURCE;
}

// Whether a scalar of this kind can have this size.
static bool is_scalar(uint32_t kind, uint32_t size)
{
    switch (kind) {
    case CIR_KIND_BOOL:
        return size == sizeof(bool);
    case CIR_KIND_INT:
    case CIR_KIND_UINT:
    case CIR_KIND_FLOAT:
    case CIR_KIND_ENUM:
        return size == sizeof(uint32_t);
    case CIR_KIND_FLOATS:
        return size == sizeof(CirVec2) || size == sizeof(CirVec3) || size == sizeof(CirVec4);
    case CIR_KIND_ROTATION:
        return size == sizeof(CirQuat);
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
    case CIR_KIND_ENTITY:
        return size == sizeof(uint64_t);
    default:
        return false;
    }
}

void cir_record_write_layout(CirStateWriter *writer, const CirType *type)
{
    cir_state_write(writer, &type->field_count, sizeof type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        const uint32_t kind = field->type->kind;
        cir_state_write_text(writer, field->name);
        cir_state_write(writer, &kind, sizeof kind);
        cir_state_write(writer, &field->size, sizeof field->size);
    }
}

static void write_field(CirStateWriter *writer, const CirField *field, const void *bytes)
{
    const CirType *type = field->type;
    const CirScalar scalar = cir_any_load(type, bytes).as;
    cir_state_write(writer, bytes, field->size);

    if (type->kind == CIR_KIND_ENUM) {
        const bool is_choice = scalar.natural < cir_type_choice_count(type);
        cir_state_write_text(writer, is_choice ? type->choices[scalar.natural] : "");
    } else if (is_name(type->kind)) {
        const char *text = scalar.name == 0 ? NULL : cir_name_find(scalar.name);
        cir_state_write_text(writer, text == NULL ? "" : text);
    }
}

void cir_record_write(CirStateWriter *writer, const CirType *type, const void *value)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        write_field(writer, &type->fields[i], (const char *)value + type->fields[i].offset);
    }
}

bool cir_record_read_layout(CirStateReader *reader, CirArena *arena, const CirType *type,
                            CirSavedLayout *layout, CirError *error)
{
    if (!cir_state_read(reader, &layout->count, sizeof layout->count, error)) {
        return false;
    }
    if (layout->count > reader->size) {
        return cir_state_fail_mismatch(error);
    }

    layout->fields = CIR_ARENA_NEW(arena, CirSavedField, layout->count);
    if (layout->fields == NULL) {
        return cir_fail_memory(error);
    }

    for (uint32_t i = 0; i < layout->count; i++) {
        CirSavedField *field = &layout->fields[i];
        if (!cir_state_read_text(reader, &field->name, error) ||
            !cir_state_read(reader, &field->kind, sizeof field->kind, error) ||
            !cir_state_read(reader, &field->size, sizeof field->size, error)) {
            return false;
        }
        if (!is_scalar(field->kind, field->size)) {
            return cir_state_fail_mismatch(error);
        }
        field->match = type == NULL ? NULL : cir_type_find_field(type, field->name);
    }
    return true;
}

static bool read_value(CirStateReader *reader, const CirSavedField *field, SavedValue *value,
                       CirError *error)
{
    *value = (SavedValue){.scalar = {.vec4 = {{0}}}};
    if (!cir_state_read(reader, &value->scalar, field->size, error)) {
        return false;
    }
    if (field->kind == CIR_KIND_BOOL && value->scalar.natural > 1) {
        return cir_state_fail_mismatch(error);
    }

    const bool has_text = field->kind == CIR_KIND_ENUM || is_name(field->kind);
    return !has_text || cir_state_read_text(reader, &value->text, error);
}

// The type to convert from, once a field has another kind. NULL: there is no converting it.
static const CirType *convertible_type(uint32_t kind)
{
    switch (kind) {
    case CIR_KIND_INT:
        return &cir_type_int;
    case CIR_KIND_UINT:
        return &cir_type_uint;
    case CIR_KIND_FLOAT:
        return &cir_type_float;
    default:
        return NULL;
    }
}

static bool store_value(const CirSavedField *saved, const SavedValue *value, void *bytes,
                        CirError *error)
{
    const CirField *field = saved->match;
    const bool is_same = field->type->kind == saved->kind && field->size == saved->size;

    // Text is checked as a script's would be. A bare name that never had any is kept as its hash.
    const bool is_bare_name = saved->kind == CIR_KIND_NAME && value->text[0] == '\0';
    if (is_same && (value->text == NULL || is_bare_name)) {
        memcpy(bytes, &value->scalar, field->size);
        return true;
    }

    const CirAny any = value->text != NULL ? (CirAny){&cir_type_text, {.text = value->text}}
                                           : (CirAny){convertible_type(saved->kind), value->scalar};
    CirScalar converted;
    CirError unfit = {0};
    if (any.type != NULL && cir_any_store(&any, field, &converted, &unfit)) {
        memcpy(bytes, &converted, field->size);
    }
    return unfit.code != CIR_ERROR_MEMORY || cir_fail_memory(error);
}

bool cir_record_read(CirStateReader *reader, const CirSavedLayout *layout, void *value,
                     CirError *error)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        const CirSavedField *field = &layout->fields[i];
        SavedValue saved;
        if (!read_value(reader, field, &saved, error)) {
            return false;
        }
        if (field->match != NULL &&
            !store_value(field, &saved, (char *)value + field->match->offset, error)) {
            return false;
        }
    }
    return true;
}

void cir_record_list_floats(CirStateLister *lister, const char *path, const float *numbers,
                            uint32_t count)
{
    char text[128];
    size_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%.9g", i == 0 ? "" : " ",
                                   (double)numbers[i]);
    }
    cir_state_list(lister, path, count == 1 ? "%s" : "[%s]", count == 0 ? "" : text);
}

static void list_value(CirStateLister *lister, const char *path, const CirSavedField *field,
                       const SavedValue *value)
{
    const CirScalar *scalar = &value->scalar;
    if (is_name(field->kind) && value->text[0] == '\0' && scalar->name != 0) {
        cir_state_list(lister, path, "#%016" PRIx64, scalar->name);
    } else if (value->text != NULL) {
        cir_state_list(lister, path, "\"%s\"", value->text);
    } else if (field->kind == CIR_KIND_BOOL) {
        cir_state_list(lister, path, "%s", scalar->boolean ? "true" : "false");
    } else if (field->kind == CIR_KIND_INT) {
        cir_state_list(lister, path, "%" PRId32, scalar->integer);
    } else if (field->kind == CIR_KIND_UINT) {
        cir_state_list(lister, path, "%" PRIu32, scalar->natural);
    } else if (field->kind == CIR_KIND_ENTITY) {
        cir_state_list(lister, path, "entity %" PRIu32 ":%" PRIu32, scalar->entity.index,
                       scalar->entity.generation);
    } else {
        cir_record_list_floats(lister, path, scalar->vec4.raw, field->size / sizeof(float));
    }
}

bool cir_record_list(CirStateReader *reader, const CirSavedLayout *layout, const char *prefix,
                     CirStateLister *lister, CirError *error)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        const CirSavedField *field = &layout->fields[i];
        SavedValue value;
        if (!read_value(reader, field, &value, error)) {
            return false;
        }
        list_value(lister, cir_path_format("%s.%s", prefix, field->name).text, field, &value);
    }
    return true;
}
