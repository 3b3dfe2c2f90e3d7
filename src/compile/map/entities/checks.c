#include "compile/map/entities/checks.h"

#include "base/name.h"
#include "base/suggest.h"
#include "compile/map/entities/spelling.h"
#include "compile/map/entities/values.h"

#include <string.h>

// In map units. A light that lies on a wall is not in it.
#define LEAST_DEPTH 0.5f

enum {
    MAX_FAULTS = 32 // More would be read by nobody, and each may search all the map's names.
};

typedef struct Fault {
    CirPlace place;
    CirPath message;
    uint32_t count;
} Fault;

typedef struct Checks {
    CirMapScene *scene;
    Fault *faults;
    uint32_t fault_count;
    CirMap seen;  // From the hash of what sets a fault apart, to that Fault.
    CirMap names; // The hash of each targetname, even of an entity that is left out.
} Checks;

// Counts one more of a fault. Gives it if it is new, and so still needs its message.
static Fault *note(Checks *checks, CirPlace place, const char *sort, const char *subject)
{
    const uint64_t identity = cir_name_hash(cir_path_format("%s %s", sort, subject).text);
    Fault *fault = cir_map_pointer(&checks->seen, identity);
    if (fault != NULL) {
        fault->count++;
        return NULL;
    }
    if (checks->fault_count == MAX_FAULTS) {
        return NULL;
    }

    fault = &checks->faults[checks->fault_count++];
    *fault = (Fault){place, .count = 1};
    checks->scene->maker.is_out_of_memory |=
        !cir_map_put(&checks->seen, identity, (CirMapValue){.pointer = fault});
    return fault;
}

static void note_entity(Checks *checks, const CirMapPlan *plan, const char *problem)
{
    Fault *fault = note(checks, plan->entity->place, problem, plan->kind->name);
    if (fault != NULL) {
        fault->message = cir_path_format("this %s %s", plan->kind->name, problem);
    }
}

static void check_keys(Checks *checks, const CirMapPlan *plan)
{
    for (uint32_t i = 0; i < plan->entity->key_count; i++) {
        const CirMapKey *key = &plan->entity->keys[i];
        const CirPath advice = cir_map_key_advice(plan, key->key);
        const bool is_lost = advice.text[0] != '\0' && key->value[0] != '\0';
        Fault *fault = is_lost ? note(checks, key->place, "key", key->key) : NULL;
        if (fault != NULL) {
            fault->message = cir_path_format("in this %s, the key \"%s\" is unknown; %s",
                                             plan->kind->name, key->key, advice.text);
        }
    }
}

// "t12" is no slip for "t13", as editors number the names that they make.
static bool differ_in_number(const char *name, const char *other)
{
    const size_t stem = strcspn(name, "0123456789");
    return stem == strcspn(other, "0123456789") && strncmp(name, other, stem) == 0 &&
           name[stem] != '\0' && other[stem] != '\0';
}

static CirPath advise_on_target(const CirMapImport *map, const CirMapKey *key)
{
    CirSuggestion suggestion = {.typed = key->value};
    for (uint32_t i = 1; i < map->entity_count; i++) {
        const char *name = cir_map_key_text(&map->entities[i], "targetname");
        if (name[0] != '\0' && !differ_in_number(key->value, name)) {
            cir_suggestion_offer(&suggestion, name);
        }
    }

    if (suggestion.nearest != NULL && suggestion.distance <= 1 + strlen(key->value) / 8) {
        return cir_path_format("did you mean \"%s\"?", suggestion.nearest);
    }
    return cir_path_format("if a level or a script has that name, call the key \"targets.%s\"",
                           key->key);
}

static void check_targets(Checks *checks, const CirMapPlan *plan)
{
    static const char *const keys[] = {"target", "target2", "target3", "target4", "killtarget"};
    for (uint32_t i = 0; i < CIR_COUNT(keys); i++) {
        const CirMapKey *key = cir_map_find_key(plan->entity, keys[i]);
        if (key == NULL || cir_map_find(&checks->names, cir_name_hash(key->value)) != NULL) {
            continue;
        }

        Fault *fault = note(checks, key->place, "target", key->value);
        if (fault != NULL) {
            fault->message = cir_path_format(
                "in this %s, \"%s\" is \"%s\", but nothing in this map has that targetname; %s",
                plan->kind->name, key->key, key->value,
                advise_on_target(plan->scene->map, key).text);
        }
    }
}

static bool is_deep_in(const CirMapSolid *solid, CirVec3 point)
{
    for (uint32_t i = 0; i < solid->plane_count; i++) {
        const double *normal = solid->planes[i].normal;
        if (normal[0] * point.x + normal[1] * point.y + normal[2] * point.z >
            solid->planes[i].distance - LEAST_DEPTH) {
            return false;
        }
    }
    return true;
}

// Passes over the brushes that have any of the `excused` contents.
static bool is_buried(const CirMapImport *map, CirVec3 point, uint32_t excused)
{
    const CirMapModel *world = &map->models[0];
    for (uint32_t i = 0; i < world->solid_count; i++) {
        const CirMapSolid *solid = &world->solids[i];
        if ((solid->contents & (CIR_CONTENTS_SOLID | excused)) == CIR_CONTENTS_SOLID &&
            is_deep_in(solid, point)) {
            return true;
        }
    }
    return false;
}

// The place of a sun, or of a light that is spread over a texture, means nothing.
static bool is_lamp(const CirMapPlan *plan)
{
    return cir_map_class_is_light(plan->kind->name) &&
           strcmp(plan->kind->name, "light_environment") != 0 &&
           cir_map_find_key(plan->entity, "_surface") == NULL;
}

static void check_place(Checks *checks, const CirMapPlan *plan)
{
    const CirMapImport *map = plan->scene->map;
    CirVec3 origin = {0};
    if (!cir_map_entity_vector(plan->entity, "origin", &origin)) {
        return;
    }

    // Detail may be a lamp's own glass or grille.
    if (is_lamp(plan) && is_buried(map, origin, CIR_CONTENTS_DETAIL)) {
        note_entity(checks, plan, "is inside a solid brush; move it into the open");
    }

    // A little lower, to find one that is in the floor up to its waist.
    origin.z -= 2 * LEAST_DEPTH;
    if (cir_level_entity_component(plan->kind->top, cir_name_hash("player_start")) != NULL &&
        is_buried(map, origin, 0)) {
        note_entity(checks, plan, "is inside a solid brush; move its whole box into the open");
    }
}

static void check_parts(Checks *checks, const CirMapPlan *plan)
{
    const CirMapEntity *entity = plan->entity;
    const char *name = plan->kind->name;

    // A trigger with a name is of use as a relay.
    const bool is_relay = strncmp(name, "trigger", strlen("trigger")) == 0 &&
                          cir_map_find_key(entity, "targetname") != NULL;
    if (plan->kind->declared.has_brushes && entity->model == CIR_BSP_NONE && !is_relay) {
        note_entity(checks, plan, "has no brushes; select some, and make the entity from those");
    }
    if (strcmp(name, "trigger_teleport") == 0 && cir_map_find_key(entity, "target") == NULL &&
        cir_map_find_key(entity, "targets.target") == NULL) {
        note_entity(checks, plan, "has no \"target\"; set it to the targetname of a destination");
    }
}

static void add_name(Checks *checks, const char *text)
{
    const CirName name = cir_name_hash(text);
    checks->scene->maker.is_out_of_memory |=
        name != 0 && !cir_map_put(&checks->names, name, (CirMapValue){0});
}

static void gather_names(Checks *checks)
{
    const CirMapImport *map = checks->scene->map;
    for (uint32_t i = 0; i < map->entity_count; i++) {
        add_name(checks, cir_map_key_text(&map->entities[i], "targetname"));
    }
    for (const char **name = map->portal_names; name != NULL && *name != NULL; name++) {
        add_name(checks, *name);
    }
}

static void report(CirCompileJob *job, const Fault *fault)
{
    const CirPath repeats = cir_path_format(" (and %u more like it)", fault->count - 1);
    cir_warn(job->diagnostics, CIR_ERROR_VALUE, (CirPosition){job->path, fault->place}, "%s%s",
             fault->message.text, fault->count > 1 ? repeats.text : "");
}

bool cir_map_check_entities(CirMapScene *scene)
{
    CirCompileJob *job = scene->map->job;
    Checks checks = {scene, CIR_ARENA_NEW(job->arena, Fault, MAX_FAULTS),
                     .seen = {.heap = job->heap}, .names = {.heap = job->heap}};
    if (checks.faults == NULL) {
        return false;
    }

    gather_names(&checks);
    for (uint32_t i = 0; i < scene->written_count; i++) {
        // One of an unknown class has its warning, and its keys may mean anything.
        const CirMapEntity *entity = &scene->map->entities[i];
        const CirMapPlan plan = {scene, entity, cir_map_kind_of(scene, entity)};
        if (plan.kind->unit != NULL) {
            check_parts(&checks, &plan);
            check_place(&checks, &plan);
            check_keys(&checks, &plan);
            check_targets(&checks, &plan);
        }
    }

    for (uint32_t i = 0; i < checks.fault_count; i++) {
        report(job, &checks.faults[i]);
    }
    cir_map_free(&checks.names);
    cir_map_free(&checks.seen);
    return !scene->maker.is_out_of_memory;
}
