#include "compile/physics/cook.h"

#include "compile/build.h"
#include "compile/physics/check.h"
#include "play/volume.h"

static bool cook(CirCompileJob *job, uint32_t kind, CirCooked *cooked)
{
    *cooked = (CirCooked){.kind = kind};
    if (kind == CIR_SHAPE_HEIGHT_FIELD) {
        return cir_cook_heights(job, cooked);
    }

    CirCorners corners = {0};
    const bool is_cooked = cir_cook_read_model(job, &corners) &&
                           (kind == CIR_SHAPE_CONVEX ? cir_cook_hull(job, &corners, cooked)
                                                     : cir_cook_mesh(job, &corners, cooked));
    CIR_ARRAY_FREE(job->heap, corners);
    return is_cooked;
}

static bool compile_kind(CirCompileJob *job, uint32_t kind)
{
    CirCooked cooked;
    return cook(job, kind, &cooked) && cir_job_emit(job, &cooked);
}

static bool compile_convex(CirCompileJob *job)
{
    return compile_kind(job, CIR_SHAPE_CONVEX);
}

static bool compile_triangles(CirCompileJob *job)
{
    return compile_kind(job, CIR_SHAPE_MESH);
}

static bool compile_heights(CirCompileJob *job)
{
    return compile_kind(job, CIR_SHAPE_HEIGHT_FIELD);
}

static void request_volumes(CirBuild *build, const CirLevelEntity *entity)
{
    for (const CirComponentType *const *type = cir_volume_components; *type != NULL; type++) {
        const CirName hull = cir_level_volume_source(entity, *type);
        if (hull != 0) {
            cir_build_request(build, &cir_cooked_resource, cir_cooked_name(CIR_SHAPE_CONVEX, hull));
        }
    }
}

static void request_shapes_of(CirBuild *build, const CirResourceType *type)
{
    for (CirBuilt built = {0}; cir_build_next(build, type, &built);) {
        const CirLevelData *level = built.data;
        for (uint32_t i = 0; i < level->entities.count; i++) {
            const CirLevelEntity *entity = &CIR_ITEMS(level->entities)[i];
            const CirCollider *collider =
                cir_level_component_value(entity, &cir_collider_component);
            if (collider != NULL) {
                const CirName source = cir_level_collider_source(entity);
                cir_build_request(build, &cir_cooked_resource,
                                  cir_cooked_name(collider->shape, source));
            }
            request_volumes(build, entity);
        }
    }
}

// No field names a cooked shape, since that follows from a collider's kind and its entity's mesh.
static void request_shapes(CirBuild *build)
{
    request_shapes_of(build, &cir_level_resource);
    request_shapes_of(build, &cir_unit_resource);
}

const CirCompiler cir_convex_compiler = {
    .type = &cir_cooked_resource,
    .option = "convex",
    .compile = compile_convex,
    .finish = request_shapes,
    .is_slow = true,
};

const CirCompiler cir_triangles_compiler = {
    .type = &cir_cooked_resource,
    .option = "triangles",
    .compile = compile_triangles,
    .is_slow = true,
};

const CirCompiler cir_heights_compiler = {
    .type = &cir_cooked_resource,
    .option = "heights",
    .compile = compile_heights,
    .is_slow = true,
};
