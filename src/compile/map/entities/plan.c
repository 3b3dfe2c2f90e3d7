#include "compile/map/entities/plan.h"

#include "base/name.h"
#include "compile/physics/check.h"

void cir_plan_set(CirMapPlan *plan, const char *key, const CirNode *value)
{
    CirNodeMaker *maker = &plan->scene->maker;
    CirMapOverride *added = CIR_ARENA_NEW(maker->arena, CirMapOverride, 1);
    if (added == NULL || key == NULL) {
        maker->is_out_of_memory = true;
        return;
    }

    *added = (CirMapOverride){key, value};
    *(plan->last == NULL ? &plan->first : &plan->last->next) = added;
    plan->last = added;
}

void cir_plan_set_bool(CirMapPlan *plan, const char *key, bool value)
{
    cir_plan_set(plan, key, cir_make_bool(&plan->scene->maker, value));
}

void cir_plan_set_number(CirMapPlan *plan, const char *key, double value)
{
    cir_plan_set(plan, key, cir_make_number(&plan->scene->maker, value));
}

void cir_plan_set_vector(CirMapPlan *plan, const char *key, CirVec3 value)
{
    cir_plan_set(plan, key, cir_make_numbers(&plan->scene->maker, value.raw, 3));
}

void cir_plan_set_text(CirMapPlan *plan, const char *key, const char *text)
{
    cir_plan_set(plan, key, cir_make_string(&plan->scene->maker, text));
}

const char *cir_plan_property_field(CirMapPlan *plan, const char *name)
{
    const CirLevelComponent *script = cir_map_script_of(plan->kind->top);
    const bool is_cplus = script != NULL && script->data.tag == cir_name_hash("cplus");
    const char *field =
        cir_arena_format(plan->scene->maker.arena, "%s.%s", is_cplus ? "cplus" : "script", name);
    plan->scene->maker.is_out_of_memory |= field == NULL;
    return field == NULL ? "" : field;
}

const CirProperty *cir_plan_property(const CirMapPlan *plan, const char *name)
{
    const CirLevelComponent *script = cir_map_script_of(plan->kind->top);
    for (uint32_t i = 0; script != NULL && i < script->properties.count; i++) {
        if (CIR_ITEMS(script->properties)[i].name == cir_name_hash(name)) {
            return &CIR_ITEMS(script->properties)[i];
        }
    }
    return NULL;
}

// Of the overrides before `end`.
static CirNode *make_entity(const CirMapPlan *plan, const CirMapOverride *end, bool has_links)
{
    CirNodeMaker *maker = &plan->scene->maker;
    maker->place = plan->entity->place;
    CirNode *entity = cir_make_node(maker, CIR_NODE_OBJECT);
    for (const CirMapOverride *each = plan->first; each != end; each = each->next) {
        if (!each->is_left_out && (has_links || !each->is_link)) {
            cir_make_member(maker, entity, each->key, each->value);
        }
    }
    return entity;
}

static void keep_first_error(void *context, const CirError *error)
{
    CirError *kept = context;
    if (kept->code == CIR_OK && !error->is_warning) {
        *kept = *error;
    }
}

// Unless they are all the overrides, a collider may still be waiting for its model.
static bool try_reading(const CirMapPlan *plan, const CirMapOverride *end, bool is_whole,
                        CirError *error)
{
    *error = (CirError){0};
    CirDiagnostics diagnostics = {keep_first_error, error};
    CirLevelReader level = cir_level_reader(&plan->scene->compilation, plan->scene->map->job->path);
    level.reader.diagnostics = &diagnostics;

    CirFlatDrafts flat;
    const CirNode *entity = make_entity(plan, end, false);
    return plan->scene->maker.is_out_of_memory ||
           (cir_level_read_unit(&level, NULL, entity, &flat) &&
            cir_check_colliders(&level.reader, &flat, !is_whole));
}

static void warn(const CirMapPlan *plan, CirPlace place, const CirError *error)
{
    CirCompileJob *job = plan->scene->map->job;
    cir_warn(job->diagnostics, error->code, (CirPosition){job->path, place}, "in this %s, %s",
             plan->kind->name, error->message);
}

static void leave_out_faults(CirMapPlan *plan)
{
    CirError error;
    for (CirMapOverride *each = plan->first; each != NULL; each = each->next) {
        if (!try_reading(plan, each->next, false, &error)) {
            warn(plan, each->value->place, &error);
            each->is_left_out = true;
        }
    }
    if (try_reading(plan, NULL, true, &error)) {
        return;
    }

    // All that the last test adds is that each of these has its model.
    warn(plan, plan->entity->place, &error);
    static const char *const shapes[] = {"collider", "trigger", "water", "ladder"};
    for (uint32_t i = 0; i < CIR_COUNT(shapes); i++) {
        cir_plan_set_bool(plan, shapes[i], false);
    }
}

CirNode *cir_plan_finish(CirMapPlan *plan)
{
    CirError error;
    if (!try_reading(plan, NULL, true, &error)) {
        leave_out_faults(plan);
    }
    return make_entity(plan, NULL, true);
}
