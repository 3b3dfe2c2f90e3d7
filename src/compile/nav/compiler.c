#include "compile/nav/compiler.h"

#include "base/math.h"
#include "base/name.h"
#include "base/path.h"
#include "compile/level_compiler.h"
#include "compile/nav/bake.h"

#include <cglm/struct.h>
#include <stdlib.h>

#define OPTION "nav"

static const CirLevelComponent *nav_mesh_of(const CirLevelData *level, uint32_t entity)
{
    return cir_level_entity_component(&CIR_ITEMS(level->entities)[entity],
                                      cir_name_hash(cir_nav_settings_type.name));
}

bool cir_nav_name_meshes(CirCompileJob *job, const CirLevelData *level)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        CirLevelComponent *component = (CirLevelComponent *)nav_mesh_of(level, i);
        if (component == NULL) {
            continue;
        }

        // Every copy of a unit shares that unit's value.
        CirNavSettings *settings =
            cir_arena_copy(job->arena, component->data.value.pointer, sizeof *settings);
        if (settings == NULL) {
            return cir_report_memory(job->diagnostics);
        }
        settings->baked = cir_name(cir_path_format("%s?" OPTION "=%u", job->path, count++).text);
        component->data.value.pointer = settings;
    }
    return true;
}

// The count of entities if there is no such mesh.
static uint32_t find_entity(const CirLevelData *level, unsigned long mesh)
{
    uint32_t entity = 0;
    for (; entity < level->entities.count; entity++) {
        if (nav_mesh_of(level, entity) != NULL && mesh-- == 0) {
            break;
        }
    }
    return entity;
}

// The last place that it is written is the one that overrides the rest.
static CirPosition position_of(const CirLevelComponent *component)
{
    const CirPropertySite *site = &CIR_ITEMS(component->sites)[component->sites.count - 1];
    return (CirPosition){cir_name_text(site->file), site->place};
}

static bool bake(CirCompileJob *job, const CirLevelData *level, uint32_t entity)
{
    const CirAffine *matrices = cir_level_matrices(job->arena, level);
    if (matrices == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    const CirLevelComponent *component = nav_mesh_of(level, entity);
    CirNavBake request = {
        .settings = *(const CirNavSettings *)component->data.value.pointer,
        .position = position_of(component),
    };
    request.settings.tiles_per_tick = 1; // It plays no part, so editing it changes nothing here.

    const CirVec3 middle = cir_affine_column(&matrices[entity], 3);
    const CirVec3 half = glms_vec3_scale(request.settings.size, 0.5f);
    request.region = (CirBounds){glms_vec3_sub(middle, half), glms_vec3_add(middle, half)};
    return cir_nav_gather_scenery(job, level, matrices, request.region, &request.scenery) &&
           cir_nav_bake(job, &request);
}

static bool compile(CirCompileJob *job)
{
    const CirLevelData *level = cir_job_read_level(job, &cir_level_resource);
    if (level == NULL) {
        return false;
    }

    const uint32_t entity = find_entity(level, strtoul(cir_job_option(job, OPTION), NULL, 10));
    if (entity < level->entities.count) {
        return bake(job, level, entity);
    }

    // An edit has taken the mesh out, and a running game has yet to let go of it.
    const CirNavSettings *defaults = cir_nav_settings_type.defaults;
    return cir_job_emit(job, &(CirNavBaked){*defaults, CIR_BOUNDS_EMPTY});
}

const CirCompiler cir_nav_compiler = {
    .type = &cir_nav_baked_resource,
    .extensions = CIR_EXTENSIONS(".level"),
    .option = OPTION,
    .compile = compile,
    .is_slow = true,
};
