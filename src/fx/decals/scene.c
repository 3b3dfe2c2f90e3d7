// Gathers the patches that show into as few batches as their materials and their light allow.
//
// Every frame puts their vertices into the world anew. There are few, and it lets one draw hold the
// decals of many receivers, each moving and fading in its own way.
#include "fx/decals/module.h"

#include "base/math.h"
#include "base/name.h"
#include "base/sort.h"
#include "cirrate/profiler.h"
#include "fx/decals/decals.h"
#include "world/state.h"

#include <cglm/struct.h>

#define COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

typedef struct Gathering {
    CirContext *context;
    CirDecals *decals;
    CirScene *scene;
    uint32_t next_slot; // Counts on through all the worlds.
} Gathering;

static float alpha_at(const CirDecalLife *life, double seconds)
{
    const double left = life->end - seconds;
    if (left <= 0) {
        return 0;
    }
    return left < life->fade ? (float)(left / life->fade) : 1;
}

// There is room for them all.
static void list_shown(const Gathering *gathering, const CirPatches *patches)
{
    const CirScene *scene = gathering->scene;
    const CirPartitions *partitions = &gathering->context->world->partitions;
    CirDecals *decals = gathering->decals;

    for (uint32_t i = 0; i < patches->count; i++) {
        const CirPatch *patch = &patches->items[i];
        const uint32_t receiver = patch->receiver.index;
        const float alpha = alpha_at(&patch->life, scene->seconds);
        const CirMesh *mesh = cir_patch_mesh(gathering->context, patch);
        if (patch->vertex_count == 0 || alpha == 0 || mesh == NULL || mesh->hidden ||
            cir_partitions_traits(partitions, receiver).partition != scene->world_slot) {
            continue;
        }

        const uint32_t sequence = decals->shown.count++;
        decals->shown.items[sequence] =
            (CirShownPatch){patch, mesh, scene->bakes.count > 0 ? receiver : 0, sequence, alpha};
    }
}

// 0 if only baked light can keep the two from sharing a draw.
static int compare_looks(const CirShownPatch *left, const CirShownPatch *right)
{
    const int comparisons[] = {
        COMPARE(left->patch->decal.order, right->patch->decal.order),
        COMPARE(left->patch->decal.material, right->patch->decal.material),
        COMPARE(left->mesh->light_sets, right->mesh->light_sets),
    };
    for (uint32_t i = 0; i < CIR_COUNT(comparisons); i++) {
        if (comparisons[i] != 0) {
            return comparisons[i];
        }
    }
    return 0;
}

static int compare_shown(const void *left_item, const void *right_item)
{
    const CirShownPatch *left = left_item;
    const CirShownPatch *right = right_item;
    const int by_look = compare_looks(left, right);
    const int order = by_look != 0 ? by_look : COMPARE(left->lit_by, right->lit_by);
    return order != 0 ? order : COMPARE(left->sequence, right->sequence);
}

static const CirAffine *transform_of(const Gathering *gathering, const CirShownPatch *shown)
{
    return cir_transforms_drawn(&gathering->context->world->transforms,
                                shown->patch->receiver.index);
}

static bool begin_batch(Gathering *gathering, const CirShownPatch *first, bool follows_on)
{
    CirScene *scene = gathering->scene;
    CirSceneMesh *mesh = CIR_ARRAY_PUSH(scene->heap, scene->meshes);
    CirDecalBatch *batch = mesh == NULL ? NULL : CIR_ARRAY_PUSH(scene->heap, scene->decals.batches);
    if (batch == NULL) {
        return false;
    }

    const uint32_t slot = gathering->next_slot++;
    *batch = (CirDecalBatch){
        .model = cir_hash_more(cir_name_hash("decals"), &slot, sizeof slot) | 1,
        .first_vertex = scene->decals.vertices.count,
        .bounds = CIR_BOUNDS_EMPTY,
        .follows_on = follows_on,
        .receiver_transform = *transform_of(gathering, first),
        .receiver_model = first->mesh->model,
        .receiver_slot = first->patch->receiver.index,
    };
    *mesh = (CirSceneMesh){
        .transform = CIR_AFFINE_IDENTITY,
        .model = batch->model,
        .material = first->patch->decal.material,
        .tint = {{1, 1, 1, 1}},
        .slot = slot,
        .lod_bias = 1,
        .light_sets = (uint8_t)first->mesh->light_sets,
    };
    scene->slot_count = slot + 1;
    return true;
}

static bool add_vertices(const Gathering *gathering, const CirShownPatch *shown)
{
    const CirPatch *patch = shown->patch;
    CirSceneDecals *all = &gathering->scene->decals;
    CirDecalBatch *batch = &all->batches.items[all->batches.count - 1];
    if (!CIR_ARRAY_RESERVE(gathering->scene->heap, all->vertices,
                           (size_t)all->vertices.count + patch->vertex_count)) {
        return false;
    }

    const CirAffine *to_world = transform_of(gathering, shown);
    const CirAffine normal_to_world = cir_decal_normal_matrix(to_world);
    const bool is_mirrored = cir_affine_determinant(to_world) < 0;
    CirVec4 tint = patch->decal.tint;
    tint.w *= shown->alpha;

    const CirDecalVertex *cut = &gathering->decals->vertices.items[patch->first_vertex];
    for (uint32_t i = 0; i < patch->vertex_count; i++) {
        // Backwards, the triangles wind the other way.
        CirDecalVertex vertex = cut[is_mirrored ? patch->vertex_count - 1 - i : i];
        const CirVec3 normal = cir_affine_direction(&normal_to_world, vertex.normal);
        const CirVec3 tangent = cir_affine_direction(to_world, glms_vec3(vertex.tangent));
        const float side = is_mirrored ? -vertex.tangent.w : vertex.tangent.w;

        vertex.position = cir_affine_point(to_world, vertex.position);
        vertex.normal = glms_vec3_normalize(normal);
        vertex.tangent = glms_vec4(glms_vec3_normalize(tangent), side);
        vertex.color = glms_vec4_mul(vertex.color, tint);
        all->vertices.items[all->vertices.count++] = vertex;
        batch->bounds = cir_bounds_add_point(batch->bounds, vertex.position);
    }
    batch->vertex_count += patch->vertex_count;
    return true;
}

static bool gather_world(Gathering *gathering)
{
    CirDecals *decals = gathering->decals;
    decals->shown.count = 0;
    list_shown(gathering, &decals->placed);
    list_shown(gathering, &decals->marks);

    CirShownPatch *shown = decals->shown.items;
    cir_sort(shown, decals->shown.count, sizeof *shown, compare_shown);

    bool has_room = true;
    for (uint32_t i = 0; has_room && i < decals->shown.count; i++) {
        const bool looks_alike = i > 0 && compare_looks(&shown[i - 1], &shown[i]) == 0;
        const bool is_joined = looks_alike && shown[i - 1].lit_by == shown[i].lit_by;
        has_room = (is_joined || begin_batch(gathering, &shown[i], looks_alike)) &&
                   add_vertices(gathering, &shown[i]);
    }
    return has_room;
}

static bool gather(CirScene *scene, CirContext *context, CirDecals *decals)
{
    cir_marks_settle(context, decals);
    bool has_room = cir_placed_decals_follow(context, decals) && cir_patches_cut(context, decals) &&
                    CIR_ARRAY_RESERVE(context->heap, decals->shown,
                                      (size_t)decals->placed.count + decals->marks.count + 1);

    Gathering gathering = {context, decals, .next_slot = cir_scene_first_free_slot(scene)};
    for (uint32_t i = 0; has_room && i <= scene->other_count; i++) {
        gathering.scene = i == 0 ? scene : &scene->others.items[i - 1];
        has_room = gather_world(&gathering);
    }
    return has_room;
}

bool cir_scene_add_decals(CirScene *scene, CirContext *context, CirError *error)
{
    CirDecals *decals = cir_system_data(context, &cir_decal_system);
    const uint32_t component_count = cir_component_array(context, &cir_decal_component).count;
    if (component_count + decals->placed.count + decals->marks.count == 0) {
        return true;
    }

    const CirScope scope = cir_scope_begin(context, "decals");
    const bool has_room = gather(scene, context, decals);
    cir_scope_end(scope);
    return has_room || cir_fail_memory(error);
}
