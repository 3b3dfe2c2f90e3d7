// Replaces a model's second UVs with a layout for a lightmap: the option `?lightmapped`.
#include "base/math.h"
#include "compile/lightmap/unwrap.h"
#include "compile/model/compiler.h"

#include <math.h>

enum {
    MAX_SIDE = 1024,
    MAX_TRIANGLES = 1 << 21,
};

// The baker enlarges a layout to suit each copy of the model, but cannot shrink it.
#define TEXEL_METRES 0.25f

typedef struct Sheet {
    CirImportPrimitive *primitive;
    CirUnwrapping unwrapping;
} Sheet;

typedef struct Layout {
    CirImport *scene;
    CIR_ARRAY(Sheet) sheets;
    CirCharts charts;
} Layout;

static bool is_drawn(const CirImportNode *node)
{
    return node->mesh != CIR_MODEL_NONE && !node->hidden;
}

static bool uses_second_uvs(const CirImportMaterial *material)
{
    for (uint32_t i = 0; i < CIR_SLOT_COUNT; i++) {
        if (material->textures[i].image != CIR_MODEL_NONE &&
            material->textures[i].use.uv_set == 1) {
            return true;
        }
    }
    return false;
}

// Why the model can have no lightmap, or NULL.
static const char *find_obstacle(const CirImport *scene)
{
    uint64_t triangle_count = 0;
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const CirImportNode *node = &scene->nodes[i];
        if (!is_drawn(node)) {
            continue;
        }

        const CirImportMesh *mesh = &scene->meshes[node->mesh];
        if (node->skin != CIR_MODEL_NONE || mesh->target_count > 0) {
            return "it has a skin or morph targets";
        }
        if (node->instance_count > 0) {
            return "one of its nodes is drawn many times";
        }
        for (uint32_t k = 0; k < mesh->primitive_count; k++) {
            triangle_count += mesh->primitives[k].index_count / 3;
            if (uses_second_uvs(&scene->materials[mesh->primitives[k].material])) {
                return "a texture uses its second UVs";
            }
        }
    }
    return triangle_count > MAX_TRIANGLES ? "it has too many triangles" : NULL;
}

// The copy shares the vertices, which are replaced and never written to.
static bool copy_mesh(CirImport *scene, CirImportNode *node)
{
    const CirImportMesh *original = &scene->meshes[node->mesh];
    CirImportMesh copy = *original;
    copy.primitives = CIR_IMPORT_NEW(scene, CirImportPrimitive, copy.primitive_count);
    if (copy.primitives == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < copy.primitive_count; i++) {
        copy.primitives[i] = original->primitives[i];
        copy.primitives[i].arena = (CirArena){.heap = scene->job->heap};
    }
    node->mesh = scene->mesh_count++;
    scene->meshes[node->mesh] = copy;
    return true;
}

// Each node that draws a mesh is lit differently, so it needs UVs of its own.
static bool unshare_meshes(CirImport *scene)
{
    CirImportMesh *meshes =
        CIR_IMPORT_NEW(scene, CirImportMesh, (size_t)scene->mesh_count + scene->node_count);
    bool *is_taken = CIR_IMPORT_NEW(scene, bool, scene->mesh_count);
    if (meshes == NULL || is_taken == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        meshes[i] = scene->meshes[i];
    }
    scene->meshes = meshes;

    for (uint32_t i = 0; i < scene->node_count; i++) {
        CirImportNode *node = &scene->nodes[i];
        if (is_drawn(node) && !is_taken[node->mesh]) {
            is_taken[node->mesh] = true;
        } else if (is_drawn(node) && !copy_mesh(scene, node)) {
            return false;
        }
    }
    return true;
}

static bool add_sheet(Layout *layout, CirImportPrimitive *primitive, const CirAffine *transform)
{
    CirCompileJob *job = layout->scene->job;
    const uint32_t count = primitive->index_count;
    CirVec3 *corners = CIR_ARENA_NEW(job->arena, CirVec3, count);
    const CirUnwrapping unwrapping = {corners, count / 3, CIR_ARENA_NEW(job->arena, CirVec2, count),
                                      CIR_ARENA_NEW(job->arena, uint32_t, count / 3)};
    Sheet *sheet = CIR_ARRAY_PUSH(job->heap, layout->sheets);
    if (corners == NULL || unwrapping.points == NULL || unwrapping.charts == NULL ||
        sheet == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        corners[i] =
            cir_affine_point(transform, primitive->vertices.positions[primitive->indices[i]]);
    }
    *sheet = (Sheet){primitive, unwrapping};
    return cir_unwrap(job->heap, &unwrapping, &layout->charts);
}

static bool add_sheets(Layout *layout, const CirRestPose *pose)
{
    const CirImport *scene = layout->scene;
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const CirImportMesh *mesh =
            is_drawn(&scene->nodes[i]) ? &scene->meshes[scene->nodes[i].mesh] : NULL;
        for (uint32_t k = 0; mesh != NULL && k < mesh->primitive_count; k++) {
            if (mesh->primitives[k].mode == CIR_IMPORT_TRIANGLES &&
                !add_sheet(layout, &mesh->primitives[k], &pose->transforms[i])) {
                return false;
            }
        }
    }
    return true;
}

// Gives each corner a vertex of its own, and then joins those that no chart's edge parts.
static bool apply_sheet(const Layout *layout, const Sheet *sheet)
{
    CirImportPrimitive *primitive = sheet->primitive;
    CirArena *arena = layout->scene->job->arena;
    const uint32_t count = primitive->index_count;
    uint32_t *indices = CIR_ARENA_NEW(arena, uint32_t, count);
    if (indices == NULL ||
        !cir_vertices_gather(arena, &primitive->vertices, primitive->indices, count)) {
        return false;
    }

    CirVec2 *points = sheet->unwrapping.points;
    for (uint32_t i = 0; i < count; i++) {
        points[i] = cir_chart_uv(&layout->charts.items[sheet->unwrapping.charts[i / 3]], points[i]);
        indices[i] = i;
    }
    primitive->vertices.uvs[1] = points;
    primitive->indices = indices;
    return cir_vertices_weld(arena, &primitive->vertices, indices, count);
}

static CirPacking lay_out(Layout *layout, const CirRestPose *pose)
{
    CirImport *scene = layout->scene;
    if (!add_sheets(layout, pose)) {
        return CIR_PACKING_NO_MEMORY;
    }
    if (layout->charts.count == 0) {
        return CIR_PACKING_DONE;
    }

    CirChartAtlas atlas = {layout->charts.items, layout->charts.count, TEXEL_METRES, MAX_SIDE};
    const CirPacking packing = cir_chart_atlas_pack(&atlas, scene->job->arena);
    if (packing != CIR_PACKING_DONE) {
        return packing;
    }

    for (uint32_t i = 0; i < layout->sheets.count; i++) {
        if (!apply_sheet(layout, &layout->sheets.items[i])) {
            return CIR_PACKING_NO_MEMORY;
        }
    }
    scene->lightmap_width = atlas.width;
    scene->lightmap_height = atlas.height;
    return CIR_PACKING_DONE;
}

bool cir_import_lay_out_lightmap(CirImport *scene, const CirRestPose *pose)
{
    const char *obstacle = find_obstacle(scene);
    if (obstacle == NULL) {
        if (!unshare_meshes(scene)) {
            return false;
        }

        Layout layout = {scene};
        const CirPacking packing = lay_out(&layout, pose);
        CIR_ARRAY_FREE(scene->job->heap, layout.sheets);
        CIR_ARRAY_FREE(scene->job->heap, layout.charts);
        if (packing != CIR_PACKING_TOO_MANY) {
            return packing == CIR_PACKING_DONE || cir_report_memory(scene->job->diagnostics);
        }
        obstacle = "it is in too many pieces, or too large";
    }

    cir_import_warn(scene, CIR_ERROR_LIMIT,
                    "the model gets no lightmap, since %s; baked light reaches it through probes",
                    obstacle);
    return true;
}
