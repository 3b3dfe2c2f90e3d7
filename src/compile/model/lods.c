#include "compile/model/lods.h"

#include <cglm/struct.h>
#include <math.h>
#include <meshoptimizer.h>

#include "base/math.h"
#include "compile/model/geometry.h"
#include "compile/model/strain.h"

enum {
    // Below this, a draw call of its own costs more than a level saves.
    FEWEST_TRIANGLES = 32
};

// As a share of the mesh's size. Past it, the mesh covers so few pixels that nothing is gained.
#define LARGEST_STEP_ERROR 0.1f

// The simplifier measures only shape, so it merges a flat grid for nothing. Yet UVs, normals,
// colours and vertex shaders all vary across one. So a share of the growth in the size of the
// triangles counts as error too.
#define GROWTH_ERROR (1.0f / 16)
#define GROWTH_ERROR_WITH_COLORS (1.0f / 4)

static const CirField settings_fields[] = {
    {CIR_FIELD(CirLodSettings, count, &cir_type_uint), .min = 0, .max = CIR_MAX_LODS,
     .doc = "The most levels to make. 0 makes none."},
    {CIR_FIELD(CirLodSettings, ratio, &cir_type_float), .min = 0.0625, .max = 0.875,
     .doc = "The share of its triangles that each level passes on to the next."},
    {CIR_FIELD(CirLodSettings, keep_borders, &cir_type_bool),
     .doc = "Open edges stay as they are, so that no crack opens between meshes that meet."},
};
const CirType cir_lod_settings_type = {
    CIR_STRUCT("lod_settings", CirLodSettings, settings_fields),
    .defaults = &(const CirLodSettings){CIR_LOD_SETTINGS_FIELDS},
    .shorthand = "count",
};

typedef struct Task {
    CirImportPrimitive *primitive;
    const CirLodSettings *settings;
    const CirVec3 *strained; // The positions that are simplified.
    bool keeps_order;
    bool is_out_of_memory;
} Task;

// The squared side of the triangle that a point on the surface lies in, on average.
static double typical_side_squared(const CirVec3 *positions, const CirImportLod *level)
{
    double total = 0;
    double weighted = 0;
    for (uint32_t i = 0; i < level->index_count; i += 3) {
        const CirVec3 corner = positions[level->indices[i]];
        const CirVec3 first = glms_vec3_sub(positions[level->indices[i + 1]], corner);
        const CirVec3 second = glms_vec3_sub(positions[level->indices[i + 2]], corner);
        const double twice_area = glms_vec3_norm(glms_vec3_cross(first, second));
        total += twice_area;
        weighted += twice_area * twice_area;
    }
    return total > 0 ? weighted / total : 0;
}

// False if `finer` cannot be made much coarser. The error is the step's own, in metres.
static bool simplify(Task *task, const CirImportLod *finer, CirImportLod *coarser)
{
    const CirVertices *vertices = &task->primitive->vertices;
    const float *positions = task->strained[0].raw;
    const double ratio = task->settings->ratio;
    const size_t triangles = (size_t)(ratio * finer->index_count / 3);
    if (triangles < FEWEST_TRIANGLES) {
        return false;
    }

    coarser->indices =
        cir_arena_push_uncleared(&task->primitive->arena, finer->index_count * sizeof(uint32_t));
    if (coarser->indices == NULL) {
        task->is_out_of_memory = true;
        return false;
    }

    const unsigned options = task->settings->keep_borders ? meshopt_SimplifyLockBorder : 0;
    coarser->index_count = (uint32_t)meshopt_simplify(
        coarser->indices, finer->indices, finer->index_count, positions, vertices->count,
        sizeof(CirVec3), triangles * 3, LARGEST_STEP_ERROR, options, &coarser->error);
    coarser->error *= meshopt_simplifyScale(positions, vertices->count, sizeof(CirVec3));
    coarser->error *= vertices->morph_count > 0 ? CIR_SHAPE_STRAIN_SCALE : 1;
    return coarser->index_count > 0 && coarser->index_count < (1 + ratio) / 2 * finer->index_count;
}

static void make_levels(Task *task)
{
    CirImportPrimitive *primitive = task->primitive;
    const CirVertices *vertices = &primitive->vertices;
    const CirBounds bounds = cir_geometry_bounds(vertices, &CIR_AFFINE_IDENTITY);
    const float radius = glms_vec3_distance(bounds.min, bounds.max) / 2;
    if (!isnormal(radius)) {
        return;
    }

    task->strained = cir_strained_positions(&primitive->arena, vertices);
    if (task->strained == NULL) {
        task->is_out_of_memory = true;
        return;
    }

    CirImportLod finer = {primitive->indices, primitive->index_count};
    const double first_side_squared = typical_side_squared(vertices->positions, &finer);
    const float growth_error = vertices->colors != NULL ? GROWTH_ERROR_WITH_COLORS : GROWTH_ERROR;
    float shape_error = 0;

    // Each is made from the one before, which is far quicker than from the first.
    CirImportLod level;
    while (primitive->lod_count < task->settings->count && simplify(task, &finer, &level)) {
        const double grown = typical_side_squared(vertices->positions, &level) - first_side_squared;
        const float growth = (float)sqrt(CIR_MAX(grown, 0));
        shape_error += level.error;
        level.error = CIR_MAX(CIR_MAX(shape_error, growth * growth_error) / radius, finer.error);
        if (!isfinite(level.error)) {
            return;
        }

        if (!task->keeps_order) {
            meshopt_optimizeVertexCache(level.indices, level.indices, level.index_count,
                                        vertices->count);
        }
        primitive->lods[primitive->lod_count++] = level;
        finer = level;
    }
}

static void make_range(void *context, uint32_t begin, uint32_t end)
{
    Task *tasks = context;
    for (uint32_t i = begin; i < end; i++) {
        if (tasks[i].primitive->mode == CIR_IMPORT_TRIANGLES) {
            make_levels(&tasks[i]);
        }
    }
}

bool cir_import_make_lods(CirImport *scene, const CirLodSettings *settings)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        count += scene->meshes[i].primitive_count;
    }

    Task *tasks = CIR_IMPORT_NEW(scene, Task, count);
    if (tasks == NULL) {
        return false;
    }

    Task *next = tasks;
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        for (uint32_t k = 0; k < scene->meshes[i].primitive_count; k++) {
            CirImportPrimitive *primitive = &scene->meshes[i].primitives[k];
            const bool blends = scene->materials[primitive->material].alpha == CIR_ALPHA_BLEND;
            *next++ = (Task){primitive, settings, .keeps_order = blends};
        }
    }
    cir_jobs_for(scene->job->jobs, count, 1, make_range, tasks);

    for (uint32_t i = 0; i < count; i++) {
        if (tasks[i].is_out_of_memory) {
            return cir_import_fail(scene, CIR_ERROR_MEMORY, "out of memory");
        }
    }
    return true;
}
