// An entity's keys, as overrides of its unit's fields and properties.
#include "asset/resource_name.h"
#include "base/name.h"
#include "base/path.h"
#include "base/schema_type.h"
#include "compile/map/entities/values.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

static const CirType *find_component(const CirMapPlan *plan, const char *name, size_t length)
{
    const CirRegistry *registry = plan->scene->map->job->registry;
    const CirComponentType *each = NULL;
    for (uint32_t i = 0; (each = cir_registry_component(registry, i)) != NULL; i++) {
        if (strlen(each->type->name) == length && strncmp(each->type->name, name, length) == 0) {
            return each->type;
        }
    }
    return NULL;
}

// Of "light.range", say; or NULL.
static const CirType *find_field_type(const CirMapPlan *plan, const char *path)
{
    const size_t length = strcspn(path, ".");
    const CirType *component = path[length] == '.' ? find_component(plan, path, length) : NULL;
    const CirField *field =
        component == NULL ? NULL : cir_type_find_field(component, path + length + 1);
    return field == NULL ? NULL : field->type;
}

static const CirNode *read_bool(CirMapPlan *plan, const CirMapKey *key)
{
    CirNodeMaker *maker = &plan->scene->maker;
    if (strcmp(key->value, "true") == 0 || strcmp(key->value, "false") == 0) {
        return cir_make_bool(maker, key->value[0] == 't');
    }

    float number = 0;
    return cir_plan_read_numbers(plan, key, &number, 1, 1) ? cir_make_bool(maker, number != 0)
                                                           : NULL;
}

static const CirNode *make_direction(CirMapPlan *plan, CirQuat facing)
{
    CirVec3 direction = glms_quat_rotatev(facing, (CirVec3){{1, 0, 0}});

    // A door that slides along an axis keeps exactly to it.
    for (int i = 0; i < 3; i++) {
        direction.raw[i] = fabsf(direction.raw[i]) < 1e-6f ? 0 : direction.raw[i];
    }
    return cir_make_numbers(&plan->scene->maker, glms_vec3_normalize(direction).raw, 3);
}

static bool is_file_of(CirCompileJob *job, const CirResourceType *type, const char *path)
{
    for (const char *const *each = type->extensions; each != NULL && *each != NULL; each++) {
        const bool is_typed = cir_path_has_extension(path, *each);
        if (cir_job_exists(job, cir_path_format("%s%s", path, is_typed ? "" : *each).text)) {
            return true;
        }
    }
    return false;
}

// The level's reader would fail the job for a file that is missing.
static bool check_reference(CirMapPlan *plan, const CirMapKey *key, const CirType *type)
{
    if (type->kind == CIR_KIND_ENTITY &&
        cir_map_pointer(&plan->scene->named, cir_name_hash(key->value)) == NULL) {
        cir_plan_warn(plan, key, "but must be the targetname of exactly one entity");
        return false;
    }
    if (type->kind != CIR_KIND_RESOURCE) {
        return true;
    }

    const CirPath path = cir_path_normalize(cir_resource_name_path(key->value).text);
    if (!is_file_of(plan->scene->map->job, type->resource_type, path.text)) {
        const CirPath problem =
            cir_path_format("but the project has no %s there", type->resource_type->name);
        cir_plan_warn(plan, key, problem.text);
        return false;
    }
    return true;
}

static const CirNode *convert_vector(CirMapPlan *plan, const CirMapKey *key, CirMapKeyType type)
{
    CirVec3 vector;
    if (!cir_plan_read_numbers(plan, key, vector.raw, 3, 3)) {
        return NULL;
    }
    if (type == CIR_MAP_KEY_DIRECTION) {
        return make_direction(plan, cir_map_facing(vector));
    }

    vector = type == CIR_MAP_KEY_COLOR ? cir_map_linear_color(vector)
                                       : cir_map_point(plan->scene->map, vector);
    return cir_make_numbers(&plan->scene->maker, vector.raw, 3);
}

static const CirNode *find_map(CirMapPlan *plan, const CirMapKey *key)
{
    CirCompileJob *job = plan->scene->map->job;
    const CirPath stem = cir_path_join(cir_path_folder(job->path).text, key->value);

    static const char *const extensions[] = {"", ".map", ".bsp"};
    for (uint32_t i = 0; i < CIR_COUNT(extensions); i++) {
        const CirPath path = cir_path_format("%s%s", stem.text, extensions[i]);
        if (cir_path_is_map(path.text) && cir_job_exists(job, path.text)) {
            CirNodeMaker *maker = &plan->scene->maker;
            return cir_make_string(maker, cir_arena_copy_string(maker->arena, path.text));
        }
    }
    cir_plan_warn(plan, key, "but this map's folder has no .map or .bsp file of that name");
    return NULL;
}

// NULL after a warning.
static const CirNode *convert(CirMapPlan *plan, const CirMapKey *key, CirMapKeyType type)
{
    CirNodeMaker *maker = &plan->scene->maker;
    if (type == CIR_MAP_KEY_TEXT || type == CIR_MAP_KEY_PATH) {
        return cir_make_string(maker, key->value);
    }
    if (type == CIR_MAP_KEY_MAP) {
        return find_map(plan, key);
    }
    if (type == CIR_MAP_KEY_BOOL) {
        return read_bool(plan, key);
    }
    if (type == CIR_MAP_KEY_OFFSET || type == CIR_MAP_KEY_DIRECTION || type == CIR_MAP_KEY_COLOR) {
        return convert_vector(plan, key, type);
    }

    float values[4];
    const uint32_t count =
        cir_plan_read_numbers(plan, key, values, 1, type == CIR_MAP_KEY_NUMBERS ? 4 : 1);
    if (count != 1) {
        return count == 0 ? NULL : cir_make_numbers(maker, values, count);
    }

    // Read again for all its digits, so that a script gets 0.1 and not the nearest float.
    const double units =
        type == CIR_MAP_KEY_LENGTH ? plan->scene->map->settings.units_per_metre : 1;
    return cir_make_number(maker, strtod(key->value, NULL) / units);
}

// A bool for a whole component says whether the entity has it.
static void set_field(CirMapPlan *plan, const char *field, const CirNode *value)
{
    const bool is_wanted_component = value->kind == CIR_NODE_BOOL && value->boolean &&
                                     find_component(plan, field, strlen(field)) != NULL;
    cir_plan_set(plan, field,
                 is_wanted_component ? cir_make_node(&plan->scene->maker, CIR_NODE_OBJECT) : value);
}

static bool apply(CirMapPlan *plan, const CirMapKey *key, CirMapKeyType type, const char *field)
{
    plan->scene->maker.place = key->place;
    const CirType *field_type = find_field_type(plan, field);
    if (field_type != NULL && !check_reference(plan, key, field_type)) {
        return false;
    }

    const CirNode *value = convert(plan, key, type);
    if (value == NULL) {
        return false;
    }
    set_field(plan, field, value);
    plan->last->is_link = field_type != NULL && field_type->kind == CIR_KIND_ENTITY;
    return true;
}

static const char *field_of(CirMapPlan *plan, const CirText *name, const CirText *field)
{
    return field->span.count > 0 ? cir_text(field) : cir_plan_property_field(plan, cir_text(name));
}

static bool has_angles(const CirMapEntity *entity)
{
    return cir_map_find_key(entity, "angle") != NULL ||
           cir_map_find_key(entity, "angles") != NULL || cir_map_find_key(entity, "mangle") != NULL;
}

// Editors write a 0 for a number that was never set, and the games take that for the default.
static bool check_positive(CirMapPlan *plan, const CirMapKey *key)
{
    float number = 0;
    if (cir_plan_read_numbers(plan, key, &number, 1, 1) && number < 0) {
        cir_plan_warn(plan, key, "but must be above 0");
    }
    return number > 0;
}

static void apply_rule(CirMapPlan *plan, const CirMapKeyRule *rule)
{
    const CirMapKeyMeaning *meaning = &rule->meaning;
    const char *field = field_of(plan, &rule->name, &meaning->field);
    const CirMapKey *key = cir_map_find_key(plan->entity, cir_text(&rule->name));
    const bool is_usable = key != NULL && (!meaning->is_positive || check_positive(plan, key));
    if (is_usable && apply(plan, key, meaning->type, field)) {
        return;
    }

    if (meaning->type == CIR_MAP_KEY_DIRECTION && has_angles(plan->entity)) {
        cir_plan_set(plan, field, make_direction(plan, cir_plan_facing(plan)));
    } else if (meaning->initial.span.count > 0) {
        const CirMapKey initial = {cir_text(&rule->name), cir_text(&meaning->initial),
                                   plan->entity->place};
        apply(plan, &initial, meaning->type, field);
    }
}

static CirMapKeyType type_for_field(const CirType *type)
{
    switch (type->kind) {
    case CIR_KIND_BOOL:
        return CIR_MAP_KEY_BOOL;
    case CIR_KIND_INT:
    case CIR_KIND_UINT:
    case CIR_KIND_FLOAT:
    case CIR_KIND_FLOATS:
    case CIR_KIND_ROTATION:
        return CIR_MAP_KEY_NUMBERS;
    default:
        return CIR_MAP_KEY_TEXT;
    }
}

static void apply_property(CirMapPlan *plan, const CirMapKey *key, const CirProperty *property)
{
    const char *field = cir_plan_property_field(plan, cir_name_text(property->name));
    if (property->kind < CIR_PROPERTY_VEC2 || property->kind > CIR_PROPERTY_VEC4) {
        const bool is_number = property->kind == CIR_PROPERTY_NUMBER;
        const CirMapKeyType other = is_number ? CIR_MAP_KEY_NUMBER : CIR_MAP_KEY_TEXT;
        apply(plan, key, property->kind == CIR_PROPERTY_BOOL ? CIR_MAP_KEY_BOOL : other, field);
        return;
    }

    float values[4];
    const uint32_t count = property->kind - CIR_PROPERTY_VEC2 + 2;
    plan->scene->maker.place = key->place;
    if (cir_plan_read_numbers(plan, key, values, count, count)) {
        cir_plan_set(plan, field, cir_make_numbers(&plan->scene->maker, values, count));
    }
}

static void apply_undeclared(CirMapPlan *plan, const CirMapKey *key)
{
    const CirType *type = find_field_type(plan, key->key);
    const CirProperty *property = cir_plan_property(plan, key->key);
    if (type != NULL) {
        apply(plan, key, type_for_field(type), key->key);
    } else if (property != NULL) {
        apply_property(plan, key, property);
    }
}

void cir_plan_targets(CirMapPlan *plan)
{
    static const char *const fields[] = {"targets.target", "targets.target2", "targets.target3",
                                         "targets.target4", "targets.killtarget"};
    bool has_any = false;
    for (uint32_t i = 0; i < CIR_COUNT(fields); i++) {
        const CirMapKey *key = cir_map_find_key(plan->entity, fields[i] + strlen("targets."));
        has_any |= key != NULL && apply(plan, key, CIR_MAP_KEY_TEXT, fields[i]);
        has_any |= cir_map_find_key(plan->entity, fields[i]) != NULL;
    }

    const CirMapKey *delay = cir_map_find_key(plan->entity, "delay");
    if (has_any && delay != NULL) {
        apply(plan, delay, CIR_MAP_KEY_NUMBER, "targets.delay");
    }
}

void cir_plan_keys(CirMapPlan *plan)
{
    const CirMapClass *declared = &plan->kind->declared;
    for (uint32_t i = 0; i < declared->keys.count; i++) {
        apply_rule(plan, &CIR_ITEMS(declared->keys)[i]);
    }

    const uint32_t flags = declared->flags.count > 0 ? cir_plan_flags(plan) : 0;
    for (uint32_t i = 0; i < declared->flags.count; i++) {
        const CirMapFlagRule *rule = &CIR_ITEMS(declared->flags)[i];
        set_field(plan, field_of(plan, &rule->name, &rule->meaning.field),
                  cir_make_bool(&plan->scene->maker, (flags & rule->meaning.bit) != 0));
    }

    for (uint32_t i = 0; i < plan->entity->key_count; i++) {
        const CirMapKey *key = &plan->entity->keys[i];
        const bool holds = key == cir_map_find_key(plan->entity, key->key);
        if (holds && !cir_map_class_has_key(declared, key->key)) {
            apply_undeclared(plan, key);
        }
    }
}
