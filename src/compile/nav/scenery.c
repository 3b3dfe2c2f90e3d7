#include "compile/nav/scenery.h"

#include "base/map.h"
#include "base/math.h"
#include "base/name.h"
#include "cirrate/agent.h"
#include "cirrate/character.h"
#include "cirrate/draw.h"
#include "cirrate/nav.h"
#include "compile/physics/check.h"
#include "compile/physics/cook.h"
#include "physics/tree.h"

#include <cglm/struct.h>
#include <string.h>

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

// `known` has what has been cooked so far, since a level may use one model a thousand times.
static bool cook(CirCompileJob *job, const CirLevelEntity *entity, CirMap *known,
                 CirNavFixture *fixture)
{
    const CirCollider *collider = fixture->collider;
    if (!cir_shape_is_cooked(collider->shape)) {
        return true;
    }

    const CirMesh *mesh = cir_level_component_value(entity, &cir_mesh_component);
    const CirName mesh_model = mesh == NULL ? 0 : mesh->model;
    const CirName model = collider->model != 0 ? collider->model : mesh_model;
    const uint64_t parts[] = {collider->shape, model, collider->image};
    const uint64_t key = cir_hash(parts, sizeof parts) | 1;

    fixture->cooked = cir_map_pointer(known, key);
    if (fixture->cooked != NULL) {
        return true;
    }
    return cir_cook_collider(job, collider, mesh_model, &fixture->cooked) &&
           (cir_map_put(known, key, (CirMapValue){.pointer = (void *)fixture->cooked}) ||
            cir_report_memory(job->diagnostics));
}

static void add_to_bounds(void *user, const CirVec3 corners[3])
{
    CirBounds *bounds = user;
    for (int i = 0; i < 3; i++) {
        *bounds = cir_bounds_add_point(*bounds, corners[i]);
    }
}

static void keep_if_within(CirNavScenery *scenery, CirNavFixture fixture, CirBounds region)
{
    fixture.bounds = CIR_BOUNDS_EMPTY;
    cir_collider_triangles(fixture.collider, fixture.cooked, fixture.matrix, &region, add_to_bounds,
                           &fixture.bounds);
    if (!cir_bounds_overlap(&fixture.bounds, &region)) {
        return;
    }

    scenery->fixtures[scenery->count++] = fixture;
    const CirVec3 low = glms_vec3_maxv(fixture.bounds.min, region.min);
    const CirVec3 high = glms_vec3_minv(fixture.bounds.max, region.max);
    scenery->bounds = cir_bounds_add_point(cir_bounds_add_point(scenery->bounds, low), high);
}

bool cir_nav_gather_scenery(CirCompileJob *job, const CirLevelData *level,
                            const CirAffine *matrices, CirBounds region, CirNavScenery *scenery)
{
    *scenery = (CirNavScenery){
        .fixtures = CIR_ARENA_NEW(job->arena, CirNavFixture, level->entities.count),
        .bounds = CIR_BOUNDS_EMPTY,
    };
    bool is_gathered = scenery->fixtures != NULL || cir_report_memory(job->diagnostics);

    CirMap known = {.heap = job->heap};
    for (uint32_t i = 0; is_gathered && i < level->entities.count; i++) {
        const CirLevelEntity *entity = &CIR_ITEMS(level->entities)[i];
        CirNavFixture fixture = {cir_level_component_value(entity, &cir_collider_component),
                                 .matrix = &matrices[i]};
        if (is_mover(entity)) {
            i += entity->descendant_count;
        } else if (fixture.collider != NULL && stops_walkers(fixture.collider)) {
            is_gathered = cook(job, entity, &known, &fixture);
            keep_if_within(scenery, fixture, region);
        }
    }
    cir_map_free(&known);
    return is_gathered;
}
