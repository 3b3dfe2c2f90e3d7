#include "render/view/view_meshes.h"

#include "base/name.h"

#include <cglm/struct.h>

// NULL after reporting that memory ran out.
static const CirMeshTree *fitted_tree(CirSubViews *sub_views)
{
    const CirViewMeshesInput *input = &sub_views->input;
    CirMeshMemory *memory = input->memory;
    CirMeshTree *tree = &memory->trees[input->scene->world_slot];
    const CirMeshTreeInput fit = {
        .device = input->device,
        .jobs = input->jobs,
        .materials = sub_views->common.materials,
        .scene = input->scene,
        .history = &memory->history,
        .frame = input->frame_number + 1,
    };

    if (!cir_mesh_history_follow(&memory->history, fit.device, fit.jobs, fit.scene, fit.frame) ||
        !cir_mesh_tree_fit(tree, &fit)) {
        cir_report_memory(&input->device->diagnostics);
        return NULL;
    }
    return tree;
}

bool cir_sub_views_add(CirSubViews *sub_views, uint32_t pass, const CirSubView *view)
{
    CirDevice *device = sub_views->input.device;
    if (fitted_tree(sub_views) == NULL) {
        return false;
    }
    if (sub_views->count == sub_views->items.count &&
        CIR_ARRAY_PUSH(device->heap, sub_views->items) == NULL) {
        return cir_report_memory(&device->diagnostics);
    }

    CirSubViewDraws *draws = &sub_views->items.items[sub_views->count++];
    draws->view = *view;
    draws->pass = pass;
    return true;
}

// A sum, so that the order of the meshes plays no part.
static void count_leaf(void *context, const CirMeshLeaf *leaf)
{
    CirMeshCensus *census = context;
    census->static_hash += leaf->is_static ? leaf->hash : 0;
    census->static_count += leaf->is_static;
    census->dynamic_count += !leaf->is_static;

    if (!leaf->is_static) {
        CirBounds *bounds = &census->dynamic_bounds;
        bounds->min =
            glms_vec3_minv(bounds->min, glms_vec3_sub(leaf->box.center, leaf->box.half_size));
        bounds->max =
            glms_vec3_maxv(bounds->max, glms_vec3_add(leaf->box.center, leaf->box.half_size));
    }
}

CirMeshCensus cir_sub_views_census(CirSubViews *sub_views, const CirFrustum *frustum,
                                   CirMeshFilter filter)
{
    CirMeshCensus census = {.dynamic_bounds = CIR_BOUNDS_EMPTY};
    const CirMeshTree *tree = fitted_tree(sub_views);
    if (tree != NULL) {
        cir_mesh_tree_visit(tree, frustum, filter, count_leaf, &census);
    }

    // What changes the look of every mesh.
    const uint64_t content = census.static_hash + sub_views->input.device->content_version;
    const float threshold = sub_views->lod_threshold;
    census.static_hash =
        census.static_count == 0 ? 0 : cir_hash_more(content, &threshold, sizeof threshold);
    return census;
}

CirBounds cir_sub_views_scene_bounds(CirSubViews *sub_views)
{
    const CirMeshTree *tree = fitted_tree(sub_views);
    return tree == NULL ? CIR_BOUNDS_EMPTY : tree->bounds;
}

typedef struct Gatherer {
    CirHeap *heap;
    CirSubViewDraws *draws;
    bool is_out_of_memory;
} Gatherer;

static void gather_leaf(void *context, const CirMeshLeaf *leaf)
{
    Gatherer *gatherer = context;
    CirSubViewDraws *draws = gatherer->draws;
    if (draws->leaves.count == draws->leaves.capacity &&
        !CIR_ARRAY_RESERVE(gatherer->heap, draws->leaves, 2 * (size_t)draws->leaves.count + 1)) {
        gatherer->is_out_of_memory = true;
        return;
    }
    draws->leaves.items[draws->leaves.count++] = leaf;
}

// NULL if nothing is hidden from it, or if memory runs out.
static const CirSight *find_sight(const CirViewMeshesInput *input, CirSubViewDraws *draws)
{
    const CirSubView *view = &draws->view;
    if (!view->is_walled_in || !input->uses_visibility || draws->leaves.count == 0) {
        return NULL;
    }

    const CirEye eye = cir_eye_make(view->view, view->projection, &view->frustum);
    cir_sight_find(&draws->sight, input->device->heap, input->maps, &input->scene->spaces, &eye);
    return draws->sight.hides ? &draws->sight : NULL;
}

static void build_one(const CirSubViews *sub_views, CirSubViewDraws *draws)
{
    const CirViewMeshesInput *input = &sub_views->input;
    const CirSubView *view = &draws->view;

    Gatherer gatherer = {input->device->heap, draws};
    draws->leaves.count = 0;
    if (input->viewport->schedule.runs[draws->pass]) {
        const CirMeshTree *tree = &input->memory->trees[input->scene->world_slot];
        cir_mesh_tree_visit(tree, &view->frustum, view->filter, gather_leaf, &gatherer);
    }

    // Its triangles do not depend on the camera, so a picture that is cached stays right.
    const CirVec3 eye = glms_vec3(glms_mat4_inv(view->view).col[3]);
    CirBatchesInput own = sub_views->common;
    own.frustum = view->frustum;
    own.triangle_viewer =
        cir_viewer_make(eye, &view->projection, view->area.height, sub_views->lod_threshold);
    own.takes[draws->pass] = CIR_TAKES_ALL;
    own.sight = find_sight(input, draws);
    own.is_unordered = view->filter.casters_only;
    own.is_culled = true;
    own.leaves = draws->leaves.items;
    own.leaf_count = draws->leaves.count;
    draws->is_built =
        !gatherer.is_out_of_memory && cir_batches_build(&draws->batches, input->jobs, &own);
}

static void build_range(void *context, uint32_t begin, uint32_t end)
{
    const CirSubViews *sub_views = context;
    for (uint32_t i = begin; i < end; i++) {
        build_one(sub_views, &sub_views->items.items[i]);
    }
}

CirTask cir_sub_views_build(CirSubViews *sub_views)
{
    const CirTaskDesc task = {build_range, sub_views, sub_views->count, .name = "cull sub-views"};
    return sub_views->count == 0 ? (CirTask){0} : cir_jobs_add(sub_views->input.jobs, &task);
}
