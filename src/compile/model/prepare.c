// Turns each primitive, as its file had it, into a list that is sound, complete and quick to draw.
#include <cglm/struct.h>
#include <math.h>
#include <meshoptimizer.h>

#include "compile/model/import.h"

// How much vertex-cache efficiency may be given up for less overdraw: meshoptimizer's advice.
#define OVERDRAW_THRESHOLD 1.05f

typedef struct Task {
    CirImportPrimitive *primitive;
    const CirImportMaterial *material;
    const char *mesh_name;
    CirArena scratch;
    CirError *error;
} Task;

// What went wrong is kept for each primitive and reported in order, whichever thread met it.
typedef struct Batch {
    CirHeap *heap;
    Task *tasks;
} Batch;

static bool is_triangles(CirImportMode mode)
{
    return mode >= CIR_IMPORT_TRIANGLES;
}

// How many indices the list has that a primitive of `count` indices becomes.
static uint32_t list_length(CirImportMode mode, uint32_t count)
{
    switch (mode) {
    case CIR_IMPORT_POINTS:
        return count;
    case CIR_IMPORT_LINES:
        return count - count % 2;
    case CIR_IMPORT_LINE_LOOP:
        return count < 2 ? 0 : count * 2;
    case CIR_IMPORT_LINE_STRIP:
        return count < 2 ? 0 : (count - 1) * 2;
    case CIR_IMPORT_TRIANGLES:
        return count - count % 3;
    default:
        return count < 3 ? 0 : (count - 2) * 3;
    }
}

// Which of a primitive's `count` indices comes at `place` in the list, as glTF defines the modes.
static uint32_t list_source(CirImportMode mode, uint32_t count, uint32_t place)
{
    const uint32_t triangle = place / 3;
    const uint32_t corner = place % 3;

    switch (mode) {
    case CIR_IMPORT_LINE_LOOP:
    case CIR_IMPORT_LINE_STRIP:
        return (place / 2 + place % 2) % count;
    case CIR_IMPORT_TRIANGLE_STRIP:
        return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
    case CIR_IMPORT_TRIANGLE_FAN:
        return corner == 2 ? 0 : triangle + corner + 1;
    default:
        return place;
    }
}

static uint32_t given_index_count(const CirImportPrimitive *primitive)
{
    return primitive->indices != NULL ? primitive->index_count : primitive->vertices.count;
}

static bool make_list(Task *task)
{
    CirImportPrimitive *primitive = task->primitive;
    const uint32_t count = given_index_count(primitive);
    const uint32_t length = list_length(primitive->mode, count);
    uint32_t *list = CIR_ARENA_NEW(&primitive->arena, uint32_t, length);
    if (list == NULL) {
        return cir_fail_memory(task->error);
    }

    for (uint32_t i = 0; i < length; i++) {
        const uint32_t source = list_source(primitive->mode, count, i);
        list[i] = primitive->indices != NULL ? primitive->indices[source] : source;
        if (list[i] >= primitive->vertices.count) {
            return cir_fail(task->error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                            "mesh \"%s\" uses vertex index %u, but has only %u vertices; export "
                            "it again",
                            task->mesh_name, list[i], primitive->vertices.count);
        }
    }

    primitive->indices = list;
    primitive->index_count = length;
    if (is_triangles(primitive->mode)) {
        primitive->mode = CIR_IMPORT_TRIANGLES;
    } else if (primitive->mode != CIR_IMPORT_POINTS) {
        primitive->mode = CIR_IMPORT_LINES;
    }
    return true;
}

// Gives false if there was any. `array` may be NULL.
static bool zero_what_is_not_finite(void *array, size_t float_count)
{
    float *numbers = array;
    bool all_finite = true;
    for (size_t i = 0; numbers != NULL && i < float_count; i++) {
        if (!isfinite(numbers[i])) {
            numbers[i] = 0;
            all_finite = false;
        }
    }
    return all_finite;
}

// A vertex with no weight at all follows the first joint, rather than falling to the origin.
static void normalize_weights(CirInfluences *influences)
{
    const float largest = influences->weights[0];
    if (largest == 0) {
        influences->weights[0] = 1;
        return;
    }

    float sum = 0;
    for (uint32_t k = 0; k < CIR_MAX_INFLUENCES; k++) {
        influences->weights[k] /= largest;
        sum += influences->weights[k];
    }
    for (uint32_t k = 0; k < CIR_MAX_INFLUENCES; k++) {
        influences->weights[k] /= sum;
    }
}

// A position cannot be guessed. Exporters do write nonsense in the other channels, where it can.
static bool mend_numbers(Task *task)
{
    CirVertices *vertices = &task->primitive->vertices;
    const size_t count = vertices->count;
    if (!zero_what_is_not_finite(vertices->positions, count * 3)) {
        return cir_fail(task->error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "mesh \"%s\" has a position that is not a finite number; mend the mesh "
                        "and export it again",
                        task->mesh_name);
    }

    zero_what_is_not_finite(vertices->uvs[0], count * 2);
    zero_what_is_not_finite(vertices->uvs[1], count * 2);
    zero_what_is_not_finite(vertices->colors, count * 4);
    for (uint32_t i = 0; i < vertices->morph_count; i++) {
        for (uint32_t k = 0; k < CIR_MORPH_CHANNELS; k++) {
            zero_what_is_not_finite(vertices->morphs[i].channels[k], count * 3);
        }
    }
    for (uint32_t i = 0; vertices->influences != NULL && i < count; i++) {
        normalize_weights(&vertices->influences[i]);
    }
    return true;
}

// Makes each normal a unit vector, or else `fallback`. Gives false if any needed that.
static bool mend_normals(CirVertices *vertices, CirVec3 fallback)
{
    bool all_sound = true;
    for (uint32_t i = 0; i < vertices->count; i++) {
        if (!cir_make_unit(&vertices->normals[i])) {
            vertices->normals[i] = fallback;
            all_sound = false;
        }
    }
    return all_sound;
}

static bool complete_normals(Task *task)
{
    CirImportPrimitive *primitive = task->primitive;
    CirVertices *vertices = &primitive->vertices;

    if (primitive->mode == CIR_IMPORT_TRIANGLES) {
        return (vertices->normals != NULL && mend_normals(vertices, (CirVec3){0})) ||
               cir_vertices_add_flat_normals(&task->scratch, vertices, primitive->indices,
                                             primitive->index_count);
    }

    if (vertices->normals == NULL) {
        vertices->normals = CIR_ARENA_NEW(&task->scratch, CirVec3, vertices->count);
        if (vertices->normals == NULL) {
            return false;
        }
    }
    mend_normals(vertices, (CirVec3){{0, 1, 0}});
    return true;
}

// Tangents mean nothing without the normals that they were made for, or if any is unusable.
static void mend_tangents(CirVertices *vertices)
{
    bool usable = vertices->tangents != NULL && vertices->normals != NULL;
    for (uint32_t i = 0; usable && i < vertices->count; i++) {
        CirVec3 direction = glms_vec3(vertices->tangents[i]);
        usable = cir_make_unit(&direction);
        vertices->tangents[i] = glms_vec4(direction, vertices->tangents[i].w < 0 ? -1.0f : 1.0f);
    }

    if (!usable) {
        vertices->tangents = NULL;
        for (uint32_t i = 0; i < vertices->morph_count; i++) {
            vertices->morphs[i].tangents = NULL;
        }
    }
}

static bool complete_tangents(Task *task)
{
    CirImportPrimitive *primitive = task->primitive;
    const CirMaterialTexture *map = &task->material->textures[CIR_SLOT_NORMAL].use;
    if (primitive->mode != CIR_IMPORT_TRIANGLES || primitive->vertices.tangents != NULL ||
        primitive->vertices.uvs[map->uv_set] == NULL) {
        return true;
    }
    return cir_vertices_add_tangents(&task->scratch, &primitive->vertices, primitive->indices,
                                     primitive->index_count, map->uv_set, &map->uv_transform);
}

static void reorder_triangles(const Task *task)
{
    // What is blended keeps the order that its author gave it, since that order shows.
    const CirImportPrimitive *primitive = task->primitive;
    if (primitive->mode != CIR_IMPORT_TRIANGLES || task->material->alpha == CIR_ALPHA_BLEND) {
        return;
    }

    const CirVertices *vertices = &primitive->vertices;
    meshopt_optimizeVertexCache(primitive->indices, primitive->indices, primitive->index_count,
                                vertices->count);
    meshopt_optimizeOverdraw(primitive->indices, primitive->indices, primitive->index_count,
                             vertices->positions[0].raw, vertices->count, sizeof(CirVec3),
                             OVERDRAW_THRESHOLD);
}

static bool prepare(Task *task)
{
    if (!make_list(task)) {
        return false;
    }

    // Compacting copies the arrays, so that those shared with other primitives are never written.
    CirImportPrimitive *primitive = task->primitive;
    CirVertices *vertices = &primitive->vertices;
    uint32_t *indices = primitive->indices;
    const uint32_t count = primitive->index_count;
    if (!cir_vertices_compact(&task->scratch, &task->scratch, vertices, indices, count)) {
        return cir_fail_memory(task->error);
    }
    if (!mend_numbers(task)) {
        return false;
    }

    mend_tangents(vertices);
    if (!complete_normals(task) || !cir_vertices_weld(&task->scratch, vertices, indices, count) ||
        !complete_tangents(task)) {
        return cir_fail_memory(task->error);
    }

    reorder_triangles(task);
    return cir_vertices_compact(&primitive->arena, &task->scratch, vertices, indices, count) ||
           cir_fail_memory(task->error);
}

static void prepare_range(void *context, uint32_t begin, uint32_t end)
{
    const Batch *batch = context;
    for (uint32_t i = begin; i < end; i++) {
        Task *task = &batch->tasks[i];
        task->scratch = (CirArena){.heap = batch->heap};
        task->primitive->arena = (CirArena){.heap = batch->heap};
        prepare(task);
        cir_arena_free(&task->scratch);
    }
}

static void drop_empty_primitives(CirImportMesh *mesh)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const CirImportPrimitive *primitive = &mesh->primitives[i];
        if (primitive->vertices.positions != NULL &&
            list_length(primitive->mode, given_index_count(primitive)) > 0) {
            mesh->primitives[kept++] = *primitive;
        }
    }
    mesh->primitive_count = kept;
}

// Points and lines without normals cannot be lit, so they get an unlit copy of their material. Any
// primitive without a material gets the default one.
static bool assign_materials(CirImport *scene)
{
    const uint32_t given_count = scene->material_count;
    CirImportMaterial *materials = CIR_IMPORT_NEW(scene, CirImportMaterial, (given_count + 1) * 2);
    uint32_t *unlit_copies = CIR_IMPORT_NEW(scene, uint32_t, given_count + 1);
    if (materials == NULL || unlit_copies == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < given_count; i++) {
        materials[i] = scene->materials[i];
    }
    scene->materials = materials;
    materials[scene->material_count++] = cir_import_material(cir_name("default"));

    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        for (uint32_t k = 0; k < scene->meshes[i].primitive_count; k++) {
            CirImportPrimitive *primitive = &scene->meshes[i].primitives[k];
            primitive->material = CIR_MIN(primitive->material, given_count);
            if (is_triangles(primitive->mode) || primitive->vertices.normals != NULL) {
                continue;
            }

            uint32_t *copy = &unlit_copies[primitive->material];
            if (*copy == 0) {
                *copy = scene->material_count++;
                materials[*copy] = materials[primitive->material];
                materials[*copy].unlit = true;
            }
            primitive->material = *copy;
        }
    }
    return true;
}

bool cir_import_prepare(CirImport *scene)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        drop_empty_primitives(&scene->meshes[i]);
        count += scene->meshes[i].primitive_count;
    }

    Batch batch = {.heap = scene->job->heap, .tasks = CIR_IMPORT_NEW(scene, Task, count)};
    CirError *errors = CIR_IMPORT_NEW(scene, CirError, count);
    if (batch.tasks == NULL || errors == NULL || !assign_materials(scene)) {
        return false;
    }

    uint32_t next = 0;
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        const CirImportMesh *mesh = &scene->meshes[i];
        for (uint32_t k = 0; k < mesh->primitive_count; k++, next++) {
            batch.tasks[next] = (Task){
                .primitive = &mesh->primitives[k],
                .material = &scene->materials[mesh->primitives[k].material],
                .mesh_name = cir_name_text(mesh->name),
                .error = &errors[next],
            };
        }
    }
    cir_jobs_for(scene->job->jobs, count, 1, prepare_range, &batch);

    for (uint32_t i = 0; i < count; i++) {
        if (errors[i].code != CIR_OK) {
            return cir_import_fail(scene, errors[i].code, "%s", errors[i].message);
        }
    }
    return true;
}
