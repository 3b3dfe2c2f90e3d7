// The entities are put in the form that a .level file has, with the map's own places, and read as
// one. So units, overrides, checks and reloading are the same for both.
#include "compile/map/entities/level.h"

#include "base/math.h"
#include "base/name.h"
#include "base/schema_type.h"
#include "cirrate/trigger.h"
#include "compile/map/entities/checks.h"
#include "compile/map/entities/scripted_lights.h"
#include "compile/map/entities/spelling.h"
#include "compile/map/entities/surface_lights.h"
#include "compile/map/entities/values.h"
#include "compile/physics/check.h"
#include "map/baked_light.h"
#include "map/gameplay.h"

#include <string.h>

// Quake's flags for leaving an entity out of the easy, the normal and the hard game.
#define ONLY_IN_DEATHMATCH (256u | 512u | 1024u)

static CirMapDialect dialect_of(const CirMapImport *map)
{
    const char *flavour = cir_name_text(map->summary.flavour);
    if (strcmp(flavour, "vbsp") == 0) {
        return CIR_DIALECT_SOURCE;
    }
    const bool is_quake_3 = strncmp(flavour, "quake3", strlen("quake3")) == 0 || map->has_own_light;
    return is_quake_3 ? CIR_DIALECT_QUAKE_3 : CIR_DIALECT_QUAKE;
}

static const char *class_name_of(const CirMapScene *scene, const CirMapEntity *entity)
{
    return entity == scene->map->entities ? "worldspawn" : cir_map_key_text(entity, "classname");
}

CirMapKind *cir_map_kind_of(const CirMapScene *scene, const CirMapEntity *entity)
{
    return cir_map_pointer(&scene->classes, cir_name_hash(class_name_of(scene, entity)) | 1);
}

static bool add_kind(CirMapScene *scene, const CirMapEntity *entity)
{
    static const CirLevelEntity empty = {0};
    CirCompileJob *job = scene->map->job;
    const char *name = class_name_of(scene, entity);

    CirMapKind *kind = CIR_ARENA_NEW(job->arena, CirMapKind, 1);
    if (kind == NULL ||
        !cir_map_put(&scene->classes, cir_name_hash(name) | 1, (CirMapValue){.pointer = kind})) {
        return cir_report_memory(job->diagnostics);
    }

    *kind = (CirMapKind){name, cir_map_find_class(job, name), &empty, .first = entity};
    cir_type_initialize(&cir_map_class_type, &kind->declared);
    if (kind->unit != NULL) {
        kind->top =
            cir_map_read_class(&scene->compilation, kind->unit, entity->place, &kind->declared);
    }
    return kind->top != NULL;
}

static bool note_name(CirMapScene *scene, const CirMapEntity *entity)
{
    const CirName name = cir_name_hash(cir_map_key_text(entity, "targetname"));
    if (name == 0) {
        return true;
    }

    const bool is_first = cir_map_find(&scene->named, name) == NULL;
    const CirMapValue value = {.pointer = is_first ? (void *)entity : NULL};
    return cir_map_put(&scene->named, name, value) ||
           cir_report_memory(scene->map->job->diagnostics);
}

static bool is_left_out(CirMapScene *scene, const CirMapEntity *entity)
{
    // A compiled map has made surfaces of its models.
    CirMapPlan plan = {scene, entity, cir_map_kind_of(scene, entity)};
    if (scene->dialect != CIR_DIALECT_QUAKE) {
        return scene->map->has_own_light && strcmp(plan.kind->name, "misc_model") == 0;
    }

    uint32_t flags = cir_plan_flags(&plan);
    for (uint32_t i = 0; i < plan.kind->declared.flags.count; i++) {
        flags &= ~CIR_ITEMS(plan.kind->declared.flags)[i].meaning.bit;
    }
    return (flags & ONLY_IN_DEATHMATCH) == ONLY_IN_DEATHMATCH;
}

static bool survey(CirMapScene *scene)
{
    for (uint32_t i = 0; i < scene->map->entity_count; i++) {
        const CirMapEntity *entity = &scene->map->entities[i];
        if (cir_map_kind_of(scene, entity) == NULL && !add_kind(scene, entity)) {
            return false;
        }

        // The worldspawn goes by its class, whatever its targetname.
        if (i > 0 && !is_left_out(scene, entity) && !note_name(scene, entity)) {
            return false;
        }
        cir_map_kind_of(scene, entity)->count++;
    }
    return true;
}

static bool is_source(const CirMapScene *scene)
{
    return cir_path_has_extension(scene->map->job->path, ".map");
}

static void warn_of_unknown_class(const CirMapScene *scene, const CirMapKind *kind)
{
    CirCompileJob *job = scene->map->job;
    const CirPosition position = {job->path, kind->first->place};
    const char *noun = kind->count == 1 ? "entity" : "entities";
    if (kind->name[0] == '\0') {
        cir_warn(job->diagnostics, CIR_ERROR_VALUE, position,
                 "the key \"classname\" is missing from %u %s", kind->count, noun);
        return;
    }

    const CirPath meant = is_source(scene) ? cir_map_near_class(job, kind->name) : (CirPath){0};
    const CirPath advice = meant.text[0] != '\0'
                               ? cir_path_format("did you mean \"%s\"?", meant.text)
                               : cir_path_format("add " CIR_PROJECT_CLASSES "/%s.unit", kind->name);
    cir_warn(job->diagnostics, CIR_ERROR_UNKNOWN, position, "unknown class \"%s\", of %u %s; %s",
             kind->name, kind->count, noun, advice.text);
}

// Point entities of one class and name share an id, and so pair off in a reload by their text. The
// text of a brush entity has the number of its model, which shifts. So its id has where it is.
static const char *make_id(const CirMapPlan *plan, const char *name)
{
    CirArena *arena = plan->scene->maker.arena;
    const uint32_t model = plan->entity->model;
    if (model == CIR_BSP_NONE) {
        return cir_arena_format(arena, "%s %s", plan->kind->name, name);
    }

    const CirVec3 at = plan->scene->parts->shapes[model].position;
    return cir_arena_format(arena, "%s %s %.3f %.3f %.3f", plan->kind->name, name, (double)at.x,
                            (double)at.y, (double)at.z);
}

static void plan_identity(CirMapPlan *plan)
{
    const CirMapKind *kind = plan->kind;
    if (kind->unit != NULL) {
        cir_plan_set_text(plan, "unit", kind->unit);
    } else {
        cir_plan_set_bool(plan, "static", plan->entity->model != CIR_BSP_NONE);
    }

    const char *name = cir_map_key_text(plan->entity, "targetname");
    const bool is_world = plan->entity == plan->scene->map->entities;
    cir_plan_set_text(plan, "id", is_world ? "" : make_id(plan, name));
    cir_plan_set_text(plan, "name", is_world ? kind->name : name);

    // In Quake 3, a name does not make anything wait to be fired.
    if (cir_plan_property(plan, "name_locks") != NULL) {
        cir_plan_set_bool(plan, cir_plan_property_field(plan, "name_locks"),
                          plan->scene->dialect != CIR_DIALECT_QUAKE_3);
    }

    const char *tags = cir_map_key_text(plan->entity, "tags");
    if (kind->name[0] != '\0') {
        cir_plan_set_text(plan, "tags",
                          cir_arena_format(plan->scene->maker.arena, "%s %s", kind->name, tags));
    }
}

static CirNode *make_entity(CirMapScene *scene, const CirMapEntity *entity, CirNode *children)
{
    scene->maker.place = entity->place;
    CirMapPlan plan = {scene, entity, cir_map_kind_of(scene, entity), .children = children};
    plan_identity(&plan);
    cir_plan_pose(&plan);
    if (entity->model != CIR_BSP_NONE) {
        cir_plan_shapes(&plan);
    }
    if (entity == scene->map->entities) {
        cir_plan_set_bool(&plan, "static", true);
        cir_plan_set_text(&plan, "map.bsp", cir_name_text(scene->parts->bsp));
        cir_plan_daylight(&plan);
    }
    if (cir_map_class_is_light(plan.kind->name)) {
        cir_plan_light(&plan);
    } else {
        cir_plan_targets(&plan);
    }
    if (!scene->maker.is_out_of_memory) {
        cir_plan_keys(&plan);
    }

    CirNode *node = cir_plan_finish(&plan);
    cir_make_member(&scene->maker, node, "children", children);
    return node;
}

static const CirNode *make_world(CirMapScene *scene)
{
    CirNodeMaker *maker = &scene->maker;
    CirNode *children = cir_make_node(maker, CIR_NODE_ARRAY);
    CirNode *last = NULL;
    for (uint32_t i = 1; i < scene->map->entity_count && !maker->is_out_of_memory; i++) {
        const CirMapEntity *entity = &scene->map->entities[i];
        const CirMapKind *kind = cir_map_kind_of(scene, entity);
        if (kind->unit == NULL && kind->first == entity) {
            warn_of_unknown_class(scene, kind);
        }
        if (is_left_out(scene, entity)) {
            continue;
        }

        CirNode *node = make_entity(scene, entity, cir_make_node(maker, CIR_NODE_ARRAY));
        *(last == NULL ? &children->first_child : &last->next) = node;
        children->child_count++;
        last = node;
    }
    return maker->is_out_of_memory ? NULL : make_entity(scene, scene->map->entities, children);
}

// Each further brush of a trigger lets through what the first does.
static void share_trigger_filters(const CirLevelData *level)
{
    const CirLevelEntity *entities = CIR_ITEMS(level->entities);
    for (uint32_t i = 1; i < level->entities.count; i++) {
        const CirTrigger *whole =
            cir_level_component_value(&entities[entities[i].parent - 1], &cir_trigger_component);
        if (whole != NULL && entities[i].id == cir_name_hash(CIR_TRIGGER_PART_TAG)) {
            CirTrigger *part =
                (CirTrigger *)cir_level_component_value(&entities[i], &cir_trigger_component);
            const CirName hull = part->cooked;
            *part = *whole;
            part->cooked = hull;
        }
    }
}

static bool emit(CirMapScene *scene)
{
    CirCompileJob *job = scene->map->job;
    const CirNode *world = make_world(scene);
    if (scene->maker.is_out_of_memory || (is_source(scene) && !cir_map_check_entities(scene))) {
        return cir_report_memory(job->diagnostics);
    }

    CirFlatDrafts flat;
    CirLevelReader level = cir_level_reader(&scene->compilation, job->path);
    level.id_lines = NULL;
    if (!cir_level_read_unit(&level, NULL, world, &flat)) {
        return false;
    }

    share_trigger_filters(&flat.level);
    CirBakeSettings *baked = (CirBakeSettings *)cir_level_component_value(
        CIR_ITEMS(flat.level.entities), &cir_baked_light_component);
    if (baked != NULL) {
        baked->light = scene->parts->light;
    }
    return cir_job_emit_level(job, &flat.level);
}

// Those that textures give.
static bool add_lights(const CirMapScene *scene)
{
    CirMapImport *map = scene->map;
    const bool has_scripts = scene->dialect == CIR_DIALECT_QUAKE_3 && !map->has_own_light;
    return (!has_scripts || cir_map_add_scripted_lights(map)) &&
           (cir_map_spread_surface_lights(map) || cir_report_memory(map->job->diagnostics));
}

bool cir_map_emit_level(CirMapImport *map, const CirMapParts *parts)
{
    CirCompileJob *job = map->job;
    CirMapScene scene = {
        .map = map,
        .parts = parts,
        .dialect = dialect_of(map),
        .written_count = map->entity_count,
        .compilation = cir_level_compilation(job),
        .maker = {.arena = job->arena},
        .classes = {.heap = job->heap},
        .named = {.heap = job->heap},
        .warned = {.heap = job->heap},
    };
    const bool is_emitted = add_lights(&scene) && survey(&scene) && emit(&scene);

    cir_map_free(&scene.warned);
    cir_map_free(&scene.named);
    cir_map_free(&scene.classes);
    cir_level_compilation_free(&scene.compilation);
    return is_emitted;
}
