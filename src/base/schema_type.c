#include "base/schema_type.h"

#include "base/name.h"

#include <math.h>
#include <string.h>

#define SIMPLE_TYPE(type_kind, type_name, Type)                                                    \
    {                                                                                              \
        .kind = CIR_KIND_##type_kind, .name = (type_name), .size = sizeof(Type)                    \
    }

const CirType cir_type_void = {.kind = CIR_KIND_VOID, .name = "nothing"};
const CirType cir_type_bool = SIMPLE_TYPE(BOOL, "bool", bool);
const CirType cir_type_int = SIMPLE_TYPE(INT, "int", int32_t);
const CirType cir_type_uint = SIMPLE_TYPE(UINT, "uint", uint32_t);
const CirType cir_type_float = SIMPLE_TYPE(FLOAT, "float", float);
const CirType cir_type_vec2 = SIMPLE_TYPE(FLOATS, "vec2", CirVec2);
const CirType cir_type_vec3 = SIMPLE_TYPE(FLOATS, "vec3", CirVec3);
const CirType cir_type_vec4 = SIMPLE_TYPE(FLOATS, "vec4", CirVec4);
const CirType cir_type_scale = SIMPLE_TYPE(FLOATS, "vec3", CirVec3);
const CirType cir_type_color = SIMPLE_TYPE(FLOATS, "vec4", CirVec4);
const CirType cir_type_affine = SIMPLE_TYPE(FLOATS, "affine", CirAffine);
const CirType cir_type_bounds = SIMPLE_TYPE(FLOATS, "bounds", CirBounds);
const CirType cir_type_name = SIMPLE_TYPE(NAME, "name", CirName);
const CirType cir_type_entity = SIMPLE_TYPE(ENTITY, "entity", CirEntity);
const CirType cir_type_place = SIMPLE_TYPE(PLACE, "place", CirPlace);
const CirType cir_type_text = SIMPLE_TYPE(TEXT, "text", CirText);
const CirType cir_type_bytes = SIMPLE_TYPE(BYTES, "bytes", CirSpan);
const CirType cir_type_tree = SIMPLE_TYPE(TREE, "table", const CirNode *);
const CirType cir_type_any = SIMPLE_TYPE(ANY, "any", CirAny);

const CirType cir_type_rotation = {
    .kind = CIR_KIND_ROTATION,
    .name = "rotation",
    .size = sizeof(CirQuat),
    .defaults = &(const CirQuat){{0, 0, 0, 1}},
};

static const CirField word_fields[] = {
    {CIR_FIELD(CirWord, name, &cir_type_name)},
    {CIR_FIELD(CirWord, place, &cir_type_place)},
};
const CirType cir_type_word = {CIR_STRUCT("name", CirWord, word_fields), .shorthand = "name"};

void cir_type_initialize(const CirType *type, void *value)
{
    if (type->defaults != NULL) {
        memcpy(value, type->defaults, type->size);
        return;
    }

    memset(value, 0, type->size);
    for (uint32_t i = 0; i < type->field_count; i++) {
        cir_type_initialize(type->fields[i].type, (uint8_t *)value + type->fields[i].offset);
    }
}

const CirField *cir_type_find_field(const CirType *type, const char *name)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (strcmp(type->fields[i].name, name) == 0) {
            return &type->fields[i];
        }
    }
    return NULL;
}

typedef struct CaseGuess {
    const CirType *(*case_at)(const CirRegistry *registry, uint32_t index);
    uint32_t index;
} CaseGuess;

const CirType *cir_type_find_case(const CirType *type, const CirRegistry *registry, CirName tag)
{
    // A large level asks for the same few cases again and again, and a search through the registry
    // is slow. A guess is checked, so one that is stale does no harm.
    static _Thread_local CaseGuess guesses[64];
    CaseGuess *guess = &guesses[tag % CIR_COUNT(guesses)];
    const CirType *guessed =
        guess->case_at == type->case_at ? type->case_at(registry, guess->index) : NULL;
    if (guessed != NULL && cir_name_hash(guessed->name) == tag) {
        return guessed;
    }

    for (uint32_t i = 0;; i++) {
        const CirType *candidate = type->case_at(registry, i);
        if (candidate == NULL || cir_name_hash(candidate->name) == tag) {
            *guess = (CaseGuess){type->case_at, i};
            return candidate;
        }
    }
}

uint32_t cir_type_choice_count(const CirType *type)
{
    uint32_t count = 0;
    while (type->choices[count] != NULL) {
        count++;
    }
    return count;
}

// The types that enclose the one being checked. A type may hold lists of itself.
typedef struct Enclosing {
    const CirType *type;
    const struct Enclosing *outer;
} Enclosing;

static bool check_layout(const CirType *type, const CirRegistry *registry, const Enclosing *outer,
                         CirError *error)
{
    for (const Enclosing *seen = outer; seen != NULL; seen = seen->outer) {
        if (seen->type == type) {
            return true;
        }
    }
    const Enclosing here = {type, outer};

    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        if (field->size != field->type->size) {
            return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                            "%s.%s has %u bytes, but its type \"%s\" has %u", type->name,
                            field->name, field->size, field->type->name, field->type->size);
        }
        if (!check_layout(field->type, registry, &here, error)) {
            return false;
        }
    }
    for (uint32_t i = 0; type->case_at != NULL && type->case_at(registry, i) != NULL; i++) {
        if (!check_layout(type->case_at(registry, i), registry, &here, error)) {
            return false;
        }
    }
    return type->element == NULL || check_layout(type->element, registry, &here, error);
}

bool cir_type_check_layout(const CirType *type, const CirRegistry *registry, CirError *error)
{
    return check_layout(type, registry, NULL, error);
}

static bool check_number(const CirField *field, double number, CirError *error)
{
    // A bound such as 0.1 must admit the float that the same digits give.
    const bool are_floats = field->type->kind != CIR_KIND_INT && field->type->kind != CIR_KIND_UINT;
    const double min = are_floats ? (float)field->min : field->min;
    const double max = are_floats ? (float)field->max : field->max;
    if (number >= min && number <= max) {
        return true;
    }

    return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"%s\" must be at %s %g, not %g",
                    field->name, number > max ? "most" : "least", number > max ? max : min, number);
}

bool cir_field_check_range(const CirField *field, const void *value, CirError *error)
{
    const CirKind kind = field->type->kind;
    if (field->min == field->max) {
        return true;
    }
    if (kind == CIR_KIND_INT) {
        return check_number(field, *(const int32_t *)value, error);
    }
    if (kind == CIR_KIND_UINT) {
        return check_number(field, *(const uint32_t *)value, error);
    }

    const bool are_floats = kind == CIR_KIND_FLOAT || kind == CIR_KIND_FLOATS;
    for (size_t i = 0; are_floats && i < field->type->size / sizeof(float); i++) {
        if (!check_number(field, ((const float *)value)[i], error)) {
            return false;
        }
    }
    return true;
}
