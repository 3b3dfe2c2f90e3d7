// Makes a model of a map's surfaces, with one primitive for each material.
#include "base/name.h"
#include "compile/map/emit/steps.h"
#include "compile/model/geometry.h"

#include <cglm/struct.h>
#include <stdlib.h>

// A drawn surface, and what decides its place among the triangles.
typedef struct Entry {
    uint32_t material;
    uint32_t leaf; // The first that marks it. Leaves that are listed together lie together.
    uint32_t surface;
} Entry;

// The surfaces of one material.
typedef struct Batch {
    const Entry *entries;
    uint32_t entry_count;
    CirVertices vertices;
    uint32_t *indices;
    uint32_t index_count;
    CirArena arena;
    bool is_built;
} Batch;

typedef struct Builder {
    CirMapImport *map;
    const CirMapModel *model;
    CirMapDrawing *drawing;
    Entry *entries;
    Batch *batches;
    uint32_t batch_count;
} Builder;

static int compare_entries(const void *left_item, const void *right_item)
{
    const Entry *left = left_item;
    const Entry *right = right_item;
    if (left->material != right->material) {
        return left->material < right->material ? -1 : 1;
    }
    if (left->leaf != right->leaf) {
        return left->leaf < right->leaf ? -1 : 1;
    }
    return (left->surface > right->surface) - (left->surface < right->surface);
}

static void note_first_leaves(const CirMapImport *map, Entry *entries)
{
    for (uint32_t i = map->leaf_count; i-- > 0;) {
        const CirBspLeaf *leaf = &map->leaves[i];
        for (uint32_t k = 0; k < leaf->mark_count; k++) {
            entries[map->marks[leaf->first_mark + k]].leaf = i;
        }
    }
}

static void order_surfaces(Builder *builder)
{
    const CirMapModel *model = builder->model;
    CirMapDrawing *drawing = builder->drawing;
    Entry *entries = builder->entries;
    if (model == &builder->map->models[0]) {
        note_first_leaves(builder->map, entries);
    }

    for (uint32_t i = 0; i < model->surface_count; i++) {
        drawing->places[i] = CIR_BSP_NONE;
        if (cir_map_is_drawn(builder->map, &model->surfaces[i])) {
            entries[drawing->surface_count++] =
                (Entry){model->surfaces[i].material, entries[i].leaf, i};
        }
    }
    qsort(entries, drawing->surface_count, sizeof *entries, compare_entries);
}

static void group_surfaces(Builder *builder)
{
    CirMapDrawing *drawing = builder->drawing;
    for (uint32_t i = 0; i < drawing->surface_count; i++) {
        const Entry *entry = &builder->entries[i];
        if (i == 0 || entry->material != entry[-1].material) {
            builder->batches[builder->batch_count++] =
                (Batch){entry, .arena = {.heap = builder->map->job->heap}};
        }

        Batch *batch = &builder->batches[builder->batch_count - 1];
        const CirMapSurface *surface = &builder->model->surfaces[entry->surface];
        drawing->places[entry->surface] = i;
        drawing->surfaces[i] = (CirBspSurface){CIR_BOUNDS_EMPTY, builder->batch_count - 1,
                                               batch->index_count, surface->index_count};
        drawing->triangle_count += surface->index_count / 3;

        batch->entry_count++;
        batch->index_count += surface->index_count;
        batch->vertices.count += surface->vertex_count;
    }
}

static bool allocate_batch(Batch *batch)
{
    CirVertices *vertices = &batch->vertices;
    vertices->positions = CIR_ARENA_NEW(&batch->arena, CirVec3, vertices->count);
    vertices->normals = CIR_ARENA_NEW(&batch->arena, CirVec3, vertices->count);
    vertices->uvs[0] = CIR_ARENA_NEW(&batch->arena, CirVec2, vertices->count);
    vertices->uvs[1] = CIR_ARENA_NEW(&batch->arena, CirVec2, vertices->count);
    vertices->colors = CIR_ARENA_NEW(&batch->arena, CirVec4, vertices->count);
    batch->indices = CIR_ARENA_NEW(&batch->arena, uint32_t, batch->index_count);
    return vertices->positions != NULL && vertices->normals != NULL && vertices->uvs[0] != NULL &&
           vertices->uvs[1] != NULL && vertices->colors != NULL && batch->indices != NULL;
}

static void copy_surface(const Builder *builder, uint32_t index, Batch *batch,
                         uint32_t first_vertex)
{
    const CirMapSurface *surface = &builder->model->surfaces[index];
    CirBspSurface *placed = &builder->drawing->surfaces[builder->drawing->places[index]];
    CirVertices *vertices = &batch->vertices;

    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        const CirMapVertex *vertex = &surface->vertices[i];
        const uint32_t at = first_vertex + i;
        vertices->positions[at] =
            cir_map_model_point(builder->map, builder->model, vertex->position);
        vertices->normals[at] = cir_map_direction(vertex->normal);
        if (!cir_make_unit(&vertices->normals[at])) {
            vertices->normals[at] = (CirVec3){{0, 1, 0}};
        }
        vertices->uvs[0][at] = vertex->uv;
        vertices->uvs[1][at] = vertex->light_uv;
        vertices->colors[at] = vertex->color;
        placed->bounds = cir_bounds_add_point(placed->bounds, vertices->positions[at]);
    }

    for (uint32_t i = 0; i < surface->index_count; i++) {
        batch->indices[placed->first_index + i] = first_vertex + surface->indices[i];
    }
}

static bool is_all_white(const CirVertices *vertices)
{
    for (uint32_t i = 0; i < vertices->count; i++) {
        if (!glms_vec4_eq(vertices->colors[i], 1)) {
            return false;
        }
    }
    return true;
}

// Neither welding nor tangents move a triangle, so each surface keeps its range of indices.
static bool build_batch(const Builder *builder, Batch *batch)
{
    if (!allocate_batch(batch)) {
        return false;
    }

    uint32_t first_vertex = 0;
    for (uint32_t i = 0; i < batch->entry_count; i++) {
        const uint32_t surface = batch->entries[i].surface;
        copy_surface(builder, surface, batch, first_vertex);
        first_vertex += builder->model->surfaces[surface].vertex_count;
    }

    CirVertices *vertices = &batch->vertices;
    if (is_all_white(vertices)) {
        vertices->colors = NULL;
    }
    return cir_vertices_weld(&batch->arena, vertices, batch->indices, batch->index_count) &&
           cir_vertices_add_tangents(&batch->arena, vertices, batch->indices, batch->index_count, 0,
                                     &CIR_UV_IDENTITY);
}

static void build_range(void *context, uint32_t begin, uint32_t end)
{
    const Builder *builder = context;
    for (uint32_t i = begin; i < end; i++) {
        builder->batches[i].is_built = build_batch(builder, &builder->batches[i]);
    }
}

// False when memory runs out.
static bool write_primitives(const Builder *builder, CirBuffer *geometry, CirModel *model)
{
    CirArena *arena = builder->map->job->arena;
    const uint32_t count = builder->batch_count;
    CirPrimitive *primitives = CIR_ARENA_NEW(arena, CirPrimitive, count);
    CirModelMaterial *materials = CIR_ARENA_NEW(arena, CirModelMaterial, count);
    CirModelPart *parts = CIR_ARENA_NEW(arena, CirModelPart, count);
    if (primitives == NULL || materials == NULL || parts == NULL) {
        return false;
    }

    cir_geometry_begin(geometry);
    model->bounds = CIR_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        const Batch *batch = &builder->batches[i];
        if (!batch->is_built) {
            return false;
        }

        const CirMapMaterial *material = &builder->map->materials[batch->entries[0].material];
        materials[i] = (CirModelMaterial){cir_name(material->name), material->resource};
        parts[i] = (CirModelPart){i, .transform = CIR_AFFINE_IDENTITY};
        primitives[i] = (CirPrimitive){.material = i, .source = i};
        cir_geometry_add_vertices(geometry, &batch->vertices, &primitives[i]);
        cir_geometry_add_indices(geometry, batch->indices, batch->index_count, &primitives[i]);
        model->bounds = cir_bounds_join(model->bounds, primitives[i].bounds);
        model->summary.vertices += batch->vertices.count;
    }
    cir_buffer_align(geometry, sizeof(uint32_t));

    CIR_SET_ITEMS(model->primitives, primitives, count);
    CIR_SET_ITEMS(model->materials, materials, count);
    CIR_SET_ITEMS(model->parts, parts, count);
    return !geometry->failed && geometry->size <= UINT32_MAX;
}

static bool emit_batches(const Builder *builder, const char *part, CirModel *model)
{
    CirCompileJob *job = builder->map->job;
    const CirModelMesh mesh = {cir_name("brushes"), .primitive_count = builder->batch_count};
    const CirModelNode node = {
        .name = mesh.name,
        .parent = CIR_MODEL_NONE,
        .skin = CIR_MODEL_NONE,
        .rotation = CIR_QUAT_IDENTITY,
        .scale = {{1, 1, 1}},
    };

    CirBuffer geometry = {.heap = job->heap};
    bool is_emitted =
        write_primitives(builder, &geometry, model) || cir_report_memory(job->diagnostics);
    if (is_emitted) {
        CIR_SET_ITEMS(model->geometry, geometry.bytes, (uint32_t)geometry.size);
        CIR_SET_ITEMS(model->meshes, &mesh, 1);
        CIR_SET_ITEMS(model->nodes, &node, 1);
        model->summary.triangles = builder->drawing->triangle_count;
        model->layout_stamp = cir_hash(geometry.bytes, geometry.size);
        is_emitted = cir_job_emit_part(job, part, &cir_model_resource, model);
    }
    cir_buffer_free(&geometry);
    return is_emitted;
}

bool cir_map_emit_drawing(CirMapImport *map, uint32_t index, CirMapShapes *shapes,
                          CirMapDrawing *drawing)
{
    CirCompileJob *job = map->job;
    const uint32_t count = map->models[index].surface_count;
    Builder builder = {
        .map = map,
        .model = &map->models[index],
        .drawing = drawing,
        .entries = CIR_ARENA_NEW(job->arena, Entry, count),
        .batches = CIR_ARENA_NEW(job->arena, Batch, CIR_MIN(count, map->material_count)),
    };
    drawing->surfaces = CIR_ARENA_NEW(job->arena, CirBspSurface, count);
    drawing->places = CIR_ARENA_NEW(job->arena, uint32_t, count);
    if (builder.entries == NULL || builder.batches == NULL || drawing->surfaces == NULL ||
        drawing->places == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    order_surfaces(&builder);
    if (drawing->surface_count == 0) {
        return true;
    }

    CirModel model = {.lightmap_width = map->light_width, .lightmap_height = map->light_height};
    if (!map->has_own_light &&
        !cir_map_lay_out_light(map, &map->models[index], &model.lightmap_width,
                               &model.lightmap_height)) {
        return false;
    }

    group_surfaces(&builder);
    cir_jobs_for(job->jobs, builder.batch_count, 1, build_range, &builder);

    const CirPath part = cir_path_format("model/%u", index);
    const bool is_emitted = emit_batches(&builder, part.text, &model);
    for (uint32_t i = 0; i < builder.batch_count; i++) {
        cir_arena_free(&builder.batches[i].arena);
    }

    shapes->model = cir_job_part_name(job, part.text);
    shapes->bounds = model.bounds;
    drawing->stamp = model.layout_stamp;
    return is_emitted;
}
