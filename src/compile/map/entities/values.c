#include "compile/map/entities/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Far beyond any map, and small enough that no product of a few overflows a float.
#define LARGEST_NUMBER 1e9

const CirMapKey *cir_map_find_key(const CirMapEntity *entity, const char *name)
{
    for (uint32_t i = entity->key_count; i-- > 0;) {
        if (strcmp(entity->keys[i].key, name) == 0) {
            return entity->keys[i].value[0] == '\0' ? NULL : &entity->keys[i];
        }
    }
    return NULL;
}

const char *cir_map_key_text(const CirMapEntity *entity, const char *name)
{
    const CirMapKey *key = cir_map_find_key(entity, name);
    return key == NULL ? "" : key->value;
}

void cir_plan_warn(CirMapPlan *plan, const CirMapKey *key, const char *problem)
{
    // Several steps may read one key.
    CirMap *warned = &plan->scene->warned;
    const uint64_t identity = (uintptr_t)key->value;
    if (cir_map_find(warned, identity) != NULL) {
        return;
    }
    plan->scene->maker.is_out_of_memory |= !cir_map_put(warned, identity, (CirMapValue){0});

    CirCompileJob *job = plan->scene->map->job;
    cir_warn(job->diagnostics, CIR_ERROR_VALUE, (CirPosition){job->path, key->place},
             "in this %s, \"%s\" is \"%s\", %s", plan->kind->name, key->key, key->value, problem);
}

uint32_t cir_map_parse_numbers(const char *text, float *values, uint32_t most)
{
    uint32_t count = 0;
    for (text += strspn(text, " \t"); *text != '\0'; text += strspn(text, " \t")) {
        char *end = NULL;
        const double value = strtod(text, &end);
        if (end == text || count == most || !(fabs(value) <= LARGEST_NUMBER)) {
            return 0;
        }
        values[count++] = (float)value;
        text = end;
    }
    return count;
}

uint32_t cir_plan_read_numbers(CirMapPlan *plan, const CirMapKey *key, float *values,
                               uint32_t least, uint32_t most)
{
    if (key == NULL) {
        return 0;
    }

    float parsed[4];
    const uint32_t count = cir_map_parse_numbers(key->value, parsed, most);
    if (count < least) {
        static const char *const problems[] = {"but must be a number",
                                               "but must be two numbers, with a space between",
                                               "but must be three numbers, with spaces between",
                                               "but must be four numbers, with spaces between"};
        cir_plan_warn(plan, key, problems[least - 1]);
        return 0;
    }
    memcpy(values, parsed, count * sizeof *values);
    return count;
}

float cir_plan_number(CirMapPlan *plan, const char *name, float otherwise)
{
    cir_plan_read_numbers(plan, cir_map_find_key(plan->entity, name), &otherwise, 1, 1);
    return otherwise;
}

bool cir_plan_vector(CirMapPlan *plan, const char *name, CirVec3 *vector)
{
    return cir_plan_read_numbers(plan, cir_map_find_key(plan->entity, name), vector->raw, 3, 3) > 0;
}

uint32_t cir_plan_flags(CirMapPlan *plan)
{
    return (uint32_t)fmaxf(cir_plan_number(plan, "spawnflags", 0), 0);
}

CirVec3 cir_map_linear_color(CirVec3 written)
{
    const float white = fmaxf(written.x, fmaxf(written.y, written.z)) > 1 ? 255 : 1;
    for (int i = 0; i < 3; i++) {
        const float shown = fmaxf(written.raw[i], 0) / white;
        written.raw[i] = shown <= 0.04045f ? shown / 12.92f : powf((shown + 0.055f) / 1.055f, 2.4f);
    }
    return written;
}

CirVec3 cir_plan_color(CirMapPlan *plan, const char *name, CirVec3 otherwise)
{
    CirVec3 written;
    return cir_plan_vector(plan, name, &written) ? cir_map_linear_color(written) : otherwise;
}
