#include "compile/nav/scenery.h"

#include "base/math.h"
#include "base/name.h"
#include "cirrate/agent.h"
#include "cirrate/character.h"
#include "cirrate/draw.h"
#include "cirrate/nav.h"
#include "compile/physics/check.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

#define OPTION "nav_scenery"

// The components that make an entity, and all below it, come and go.
static const CirComponentType *const movers[] = {&cir_nav_obstacle_component,
                                                 &cir_character_component, &cir_agent_component};

// The groups that stop a character.
static const char *const walls[] = {"collision", "player"};

const CirAffine *cir_level_matrices(CirArena *arena, const CirLevelData *level)
{
    CirAffine *matrices = CIR_ARENA_NEW(arena, CirAffine, level->entities.count);
    for (uint32_t i = 0; matrices != NULL && i < level->entities.count; i++) {
        const CirLevelEntity *entity = &CIR_ITEMS(level->entities)[i];
        const CirAffine own = cir_affine_compose(entity->position, entity->rotation, entity->scale);
        matrices[i] =
            entity->parent == 0 ? own : cir_affine_multiply(&matrices[entity->parent - 1], &own);
    }
    return matrices;
}

const CirLevelComponent *cir_level_nav_mesh(const CirLevelData *level, uint32_t entity)
{
    return cir_level_entity_component(&CIR_ITEMS(level->entities)[entity],
                                      cir_name_hash(cir_nav_settings_type.name));
}

uint32_t cir_level_find_nav_mesh(const CirLevelData *level, const char *index)
{
    unsigned long remaining = strtoul(index, NULL, 10);
    uint32_t entity = 0;
    for (; entity < level->entities.count; entity++) {
        if (cir_level_nav_mesh(level, entity) != NULL && remaining-- == 0) {
            break;
        }
    }
    return entity;
}

static bool is_mover(const CirLevelEntity *entity)
{
    for (uint32_t i = 0; i < CIR_COUNT(movers); i++) {
        if (cir_level_component_value(entity, movers[i]) != NULL) {
            return true;
        }
    }

    const CirBody *body = cir_level_component_value(entity, &cir_body_component);
    return body != NULL && body->type != CIR_BODY_STATIC;
}

static bool stops_walkers(const CirCollider *collider)
{
    if (collider->groups == 0) {
        return true;
    }

    for (const char *word = cir_name_text(collider->groups); *word != '\0';) {
        const size_t length = strcspn(word, " ");
        for (uint32_t i = 0; i < CIR_COUNT(walls); i++) {
            if (length == strlen(walls[i]) && strncmp(word, walls[i], length) == 0) {
                return true;
            }
        }
        word += length + strspn(word + length, " ");
    }
    return false;
}

// A map's clip brushes for agents are in no group, since they shape the mesh and stop nothing.
static bool is_agent_clip(const CirLevelEntity *entity)
{
    for (uint32_t i = 0; i < entity->tags.count; i++) {
        if (CIR_ITEMS(entity->tags)[i] == cir_name_hash("agent_clip")) {
            return true;
        }
    }
    return false;
}

static CirNavSolid describe_solid(const CirLevelEntity *entity, const CirCollider *collider,
                                  const CirAffine *matrix)
{
    const CirName cooked = cir_cooked_name(collider->shape, cir_level_collider_source(entity));
    return (CirNavSolid){*collider, cooked, *matrix};
}

static bool gather(CirCompileJob *job, const CirLevelData *level, uint32_t mesh,
                   CirNavScenery *scenery)
{
    const CirAffine *matrices = cir_level_matrices(job->arena, level);
    CirNavSolid *solids = CIR_ARENA_NEW(job->arena, CirNavSolid, level->entities.count);
    if (matrices == NULL || solids == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const CirLevelEntity *entity = &CIR_ITEMS(level->entities)[i];
        const CirCollider *collider = cir_level_component_value(entity, &cir_collider_component);
        if (is_mover(entity)) {
            i += entity->descendant_count;
        } else if (collider != NULL && (stops_walkers(collider) || is_agent_clip(entity))) {
            solids[count++] = describe_solid(entity, collider, &matrices[i]);
        }
    }
    CIR_SET_ITEMS(scenery->solids, solids, count);

    // These two play no part, so editing them changes nothing here.
    const CirLevelComponent *component = cir_level_nav_mesh(level, mesh);
    scenery->settings = *(const CirNavSettings *)cir_span_items(&component->data.value);
    scenery->settings.tiles_per_tick = 1;
    scenery->settings.baked = 0;

    const CirVec3 middle = cir_affine_column(&matrices[mesh], 3);
    const CirVec3 half = glms_vec3_scale(scenery->settings.size, 0.5f);
    scenery->region = (CirBounds){glms_vec3_sub(middle, half), glms_vec3_add(middle, half)};
    return true;
}

static bool compile(CirCompileJob *job)
{
    const CirLevelData *level = cir_job_need(job, &cir_level_resource, cir_name(job->path));
    if (level == NULL) {
        return false;
    }

    // There is no such mesh if an edit has taken it out, and a running game has yet to let go.
    const CirNavSettings *defaults = cir_nav_settings_type.defaults;
    CirNavScenery scenery = {*defaults, CIR_BOUNDS_EMPTY};
    const uint32_t mesh = cir_level_find_nav_mesh(level, cir_job_option(job, OPTION));
    return (mesh == level->entities.count || gather(job, level, mesh, &scenery)) &&
           cir_job_emit(job, &scenery);
}

const CirCompiler cir_nav_scenery_compiler = {
    .type = &cir_nav_scenery_resource,
    .extensions = CIR_EXTENSIONS(".level", ".map", ".bsp"),
    .option = OPTION,
    .compile = compile,
};
