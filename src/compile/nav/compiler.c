#include "compile/nav/compiler.h"

#include "asset/resource_name.h"
#include "base/math.h"
#include "base/name.h"
#include "base/path.h"
#include "compile/nav/bake.h"
#include "compile/nav/scenery.h"
#include "physics/tree.h"

#include <cglm/struct.h>

#define OPTION "nav"

bool cir_nav_name_meshes(CirCompileJob *job, const CirLevelData *level)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        CirLevelComponent *component = (CirLevelComponent *)cir_level_nav_mesh(level, i);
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

// The level is needed only when there is something to report, so that the mesh does not otherwise
// depend on it.
static CirPosition locate_mesh(CirCompileJob *job)
{
    const CirLevelData *level = cir_job_need(job, &cir_level_resource, cir_name(job->path));
    const uint32_t entity =
        level == NULL ? 0 : cir_level_find_nav_mesh(level, cir_job_option(job, OPTION));
    const CirLevelComponent *component =
        level == NULL || entity == level->entities.count ? NULL : cir_level_nav_mesh(level, entity);
    if (component == NULL || component->sites.count == 0) {
        return CIR_NOWHERE;
    }

    // The last place that it is written is the one that overrides the rest.
    const CirPropertySite *site = &CIR_ITEMS(component->sites)[component->sites.count - 1];
    return (CirPosition){cir_name_text(site->file), site->place};
}

static void add_to_bounds(void *user, const CirVec3 corners[3])
{
    CirBounds *bounds = user;
    for (int i = 0; i < 3; i++) {
        *bounds = cir_bounds_add_point(*bounds, corners[i]);
    }
}

static void keep_if_within(CirNavBake *request, CirNavFixture fixture)
{
    const CirBounds region = request->region;
    fixture.bounds = CIR_BOUNDS_EMPTY;
    cir_collider_triangles(fixture.collider, fixture.cooked, fixture.matrix, &region, add_to_bounds,
                           &fixture.bounds);
    if (!cir_bounds_overlap(&fixture.bounds, &region)) {
        return;
    }

    request->fixtures[request->fixture_count++] = fixture;
    const CirVec3 low = glms_vec3_maxv(fixture.bounds.min, region.min);
    const CirVec3 high = glms_vec3_minv(fixture.bounds.max, region.max);
    request->bounds = cir_bounds_add_point(cir_bounds_add_point(request->bounds, low), high);
}

// A shape whose file is missing is left out, as physics leaves it out. The level has warned of it.
static bool add_solid(CirCompileJob *job, const CirNavSolid *solid, CirNavBake *request)
{
    const CirCooked *cooked = cir_job_need(job, &cir_cooked_resource, solid->cooked);
    if (cooked == NULL && solid->cooked != 0) {
        return !cir_job_exists(job, cir_resource_name_path(cir_name_text(solid->cooked)).text);
    }

    if (cooked == NULL || cooked->kind == solid->collider.shape) {
        keep_if_within(request, (CirNavFixture){&solid->collider, cooked, &solid->matrix});
    }
    return true;
}

static bool bake(CirCompileJob *job, const CirNavScenery *scenery)
{
    CirNavBake request = {
        .settings = scenery->settings,
        .locate = locate_mesh,
        .region = scenery->region,
        .fixtures = CIR_ARENA_NEW(job->arena, CirNavFixture, scenery->solids.count),
        .bounds = CIR_BOUNDS_EMPTY,
    };
    if (request.fixtures == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    for (uint32_t i = 0; i < scenery->solids.count; i++) {
        if (!add_solid(job, &CIR_ITEMS(scenery->solids)[i], &request)) {
            return false;
        }
    }
    return cir_nav_bake(job, &request);
}

static bool compile(CirCompileJob *job)
{
    const CirPath name = cir_path_format("%s?%s=%s", job->path, cir_nav_scenery_compiler.option,
                                         cir_job_option(job, OPTION));
    const CirNavScenery *scenery =
        cir_job_need(job, &cir_nav_scenery_resource, cir_name(name.text));
    if (scenery == NULL) {
        return false;
    }

    if (cir_bounds_is_empty(scenery->region)) {
        return cir_job_emit(job, &(CirNavBaked){scenery->settings, CIR_BOUNDS_EMPTY});
    }
    return bake(job, scenery);
}

const CirCompiler cir_nav_compiler = {
    .type = &cir_nav_baked_resource,
    .extensions = CIR_EXTENSIONS(".level", ".map", ".bsp"),
    .option = OPTION,
    .compile = compile,
    .is_slow = true,
};
