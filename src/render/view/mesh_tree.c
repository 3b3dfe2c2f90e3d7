#include "render/view/mesh_tree.h"

#include <cglm/struct.h>

enum {
    FIT_GRAIN = 128 * CIR_MESH_TREE_BRANCHING,
    CELL_BITS = 10,

    // Any order gives the right answers, and meshes drift from a good one slowly.
    SORTING_INTERVAL = 64,
};

typedef struct Fitter {
    CirMeshTree *tree;
    const CirMeshTreeInput *input;
} Fitter;

static uint32_t parent_count(uint32_t child_count)
{
    return (child_count + CIR_MESH_TREE_BRANCHING - 1) / CIR_MESH_TREE_BRANCHING;
}

static void add_to_node(CirMeshNode *node, const CirMeshNode *child)
{
    node->bounds.min = glms_vec3_minv(node->bounds.min, child->bounds.min);
    node->bounds.max = glms_vec3_maxv(node->bounds.max, child->bounds.max);
    node->has_static |= child->has_static;
    node->has_dynamic |= child->has_dynamic;
}

static void fit_leaf(const CirMeshTreeInput *input, CirMeshLeaf *leaf)
{
    const CirSceneMesh *mesh = &input->scene->meshes.items[leaf->mesh];
    const CirMeshRecord *record = &input->history->records.items[mesh->slot];
    const CirDeviceModel *model = cir_map_pointer(&input->device->models, mesh->model);
    bool deforms = false;
    const CirBox box = model == NULL ? (CirBox){0}
                                     : cir_box_of_mesh(input->materials, mesh, model->data,
                                                       input->device->poses, &deforms);

    *leaf = (CirMeshLeaf){
        .box = box,
        .model = cir_box_is_finite(&box) && mesh->holder == 0 ? model : NULL,
        .hash = record->hash,
        .mesh = leaf->mesh,
        .light_sets = mesh->light_sets,
        .is_static = record->is_static && !deforms,
        .casts_shadows = mesh->casts_shadows,
    };
}

static void fit_range(void *context, uint32_t begin, uint32_t end)
{
    const Fitter *fitter = context;
    for (uint32_t i = begin; i < end; i++) {
        CirMeshNode *node = &fitter->tree->levels[0].items[i / CIR_MESH_TREE_BRANCHING];
        if (i % CIR_MESH_TREE_BRANCHING == 0) {
            *node = (CirMeshNode){CIR_BOUNDS_EMPTY};
        }

        CirMeshLeaf *leaf = &fitter->tree->leaves.items[i];
        fit_leaf(fitter->input, leaf);
        if (leaf->model != NULL) {
            const CirBounds bounds = {glms_vec3_sub(leaf->box.center, leaf->box.half_size),
                                      glms_vec3_add(leaf->box.center, leaf->box.half_size)};
            add_to_node(node, &(CirMeshNode){bounds, leaf->is_static, !leaf->is_static});
        }
    }
}

static void fit_upper_levels(CirMeshTree *tree)
{
    CirMeshNode root = {CIR_BOUNDS_EMPTY};
    for (uint32_t level = 0; level < CIR_MESH_TREE_LEVELS; level++) {
        const bool is_top = level + 1 == CIR_MESH_TREE_LEVELS;
        for (uint32_t i = 0; i < tree->levels[level].count; i++) {
            CirMeshNode *parent =
                is_top ? &root : &tree->levels[level + 1].items[i / CIR_MESH_TREE_BRANCHING];
            if (!is_top && i % CIR_MESH_TREE_BRANCHING == 0) {
                *parent = (CirMeshNode){CIR_BOUNDS_EMPTY};
            }
            add_to_node(parent, &tree->levels[level].items[i]);
        }
    }
    tree->bounds = root.bounds;
}

// Puts two zeros before each of ten bits.
static uint32_t spread_bits(uint32_t bits)
{
    bits = (bits | bits << 16) & 0x030000FFu;
    bits = (bits | bits << 8) & 0x0300F00Fu;
    bits = (bits | bits << 4) & 0x030C30C3u;
    return (bits | bits << 2) & 0x09249249u;
}

// The place of a point along Morton's curve through a cube of cells.
static uint32_t curve_position(CirVec3 point, CirVec3 corner, float cube_size)
{
    uint32_t position = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const float share = (point.raw[axis] - corner.raw[axis]) / cube_size;
        const float within = share > 0 ? CIR_MIN(share, 1) : 0;
        position |= spread_bits((uint32_t)(within * ((1 << CELL_BITS) - 1))) << axis;
    }
    return position;
}

// Static meshes go first, so that most nodes hold only one kind.
static void sort_leaves(CirMeshTree *tree, const CirMeshTreeInput *input)
{
    const CirSceneMesh *meshes = input->scene->meshes.items;
    const uint32_t count = tree->leaves.count;
    CirBounds origins = CIR_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        const CirVec3 origin = cir_affine_column(&meshes[i].transform, 3);
        if (isfinite(glms_vec3_hadd(origin))) {
            origins.min = glms_vec3_minv(origins.min, origin);
            origins.max = glms_vec3_maxv(origins.max, origin);
        }
    }

    const float cube_size = CIR_MAX(glms_vec3_max(glms_vec3_sub(origins.max, origins.min)), 1);
    CirSortEntry *entries = tree->entries.items;
    for (uint32_t i = 0; i < count; i++) {
        const CirVec3 origin = cir_affine_column(&meshes[i].transform, 3);
        const uint32_t is_dynamic = !input->history->records.items[meshes[i].slot].is_static;
        const uint32_t position = curve_position(origin, origins.min, cube_size);
        entries[i] = (CirSortEntry){is_dynamic << 3 * CELL_BITS | position, i};
    }

    const CirSortEntry *sorted = cir_sort_entries(entries, entries + count, count);
    for (uint32_t i = 0; i < count; i++) {
        tree->leaves.items[i].mesh = sorted[i].index;
    }
    tree->sorted_frame = input->frame;
}

static bool make_room(CirMeshTree *tree, CirHeap *heap, uint32_t mesh_count)
{
    uint32_t count = mesh_count;
    for (uint32_t level = 0; level < CIR_MESH_TREE_LEVELS; level++) {
        count = parent_count(count);
        if (!CIR_ARRAY_RESIZE(heap, tree->levels[level], count)) {
            return false;
        }
    }
    return CIR_ARRAY_RESERVE(heap, tree->entries, 2 * (size_t)mesh_count + 1) &&
           CIR_ARRAY_RESIZE(heap, tree->leaves, mesh_count);
}

bool cir_mesh_tree_fit(CirMeshTree *tree, const CirMeshTreeInput *input)
{
    if (tree->frame == input->frame) {
        return true;
    }

    const uint32_t count = input->scene->meshes.count;
    const bool is_resized = count != tree->leaves.count;
    if (!make_room(tree, input->device->heap, count)) {
        return false;
    }
    if (is_resized || input->frame - tree->sorted_frame >= SORTING_INTERVAL) {
        sort_leaves(tree, input);
    }

    Fitter fitter = {tree, input};
    const CirTaskDesc task = {fit_range, &fitter, count, FIT_GRAIN, .name = "fit bounds"};
    cir_jobs_wait(input->jobs, cir_jobs_add(input->jobs, &task));
    fit_upper_levels(tree);
    tree->frame = input->frame;
    return true;
}

typedef struct Query {
    const CirMeshTree *tree;
    const CirFrustum *frustum;
    CirMeshFilter filter;
    CirMeshVisitor *visit;
    void *context;
} Query;

static bool has_mobility(CirMobility wanted, bool has_static, bool has_dynamic)
{
    return (has_static && wanted != CIR_MOBILITY_DYNAMIC) ||
           (has_dynamic && wanted != CIR_MOBILITY_STATIC);
}

static bool passes_filter(const CirMeshLeaf *leaf, CirMeshFilter filter)
{
    return leaf->model != NULL &&
           has_mobility(filter.mobility, leaf->is_static, !leaf->is_static) &&
           (leaf->casts_shadows || !filter.casters_only) &&
           (filter.light_sets == 0 || (filter.light_sets & leaf->light_sets) != 0);
}

static void visit_leaves(const Query *query, uint32_t first, bool is_inside)
{
    const uint32_t end = CIR_MIN(first + CIR_MESH_TREE_BRANCHING, query->tree->leaves.count);
    for (uint32_t i = first; i < end; i++) {
        const CirMeshLeaf *leaf = &query->tree->leaves.items[i];
        if (passes_filter(leaf, query->filter) &&
            (is_inside || cir_frustum_touches(query->frustum, &leaf->box))) {
            query->visit(query->context, leaf);
        }
    }
}

// Rounding must not make a node disagree with its leaves, or a cached picture would seem to change
// whenever the tree did. So the box has a little to spare.
static CirBox box_of(const CirMeshNode *node)
{
    const CirVec3 center = glms_vec3_center(node->bounds.min, node->bounds.max);
    const CirVec3 half_size = glms_vec3_sub(node->bounds.max, center);
    const float spare = 1e-5f * glms_vec3_max(glms_vec3_add(glms_vec3_abs(center), half_size));
    return (CirBox){center, glms_vec3_adds(half_size, spare)};
}

static void visit_node(const Query *query, uint32_t level, uint32_t index, bool is_inside)
{
    const CirMeshNode *node = &query->tree->levels[level].items[index];
    if (!has_mobility(query->filter.mobility, node->has_static, node->has_dynamic)) {
        return;
    }
    if (!is_inside) {
        const CirBox box = box_of(node);
        if (!cir_frustum_touches(query->frustum, &box)) {
            return;
        }
        is_inside = cir_frustum_holds(query->frustum, &box);
    }

    const uint32_t first = index * CIR_MESH_TREE_BRANCHING;
    if (level == 0) {
        visit_leaves(query, first, is_inside);
        return;
    }

    const uint32_t count = query->tree->levels[level - 1].count;
    for (uint32_t i = first; i < CIR_MIN(first + CIR_MESH_TREE_BRANCHING, count); i++) {
        visit_node(query, level - 1, i, is_inside);
    }
}

void cir_mesh_tree_visit(const CirMeshTree *tree, const CirFrustum *frustum, CirMeshFilter filter,
                         CirMeshVisitor *visit, void *context)
{
    const Query query = {tree, frustum, filter, visit, context};
    const uint32_t top = CIR_MESH_TREE_LEVELS - 1;
    for (uint32_t i = 0; i < tree->levels[top].count; i++) {
        visit_node(&query, top, i, false);
    }
}

void cir_mesh_tree_free(CirMeshTree *tree, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, tree->leaves);
    CIR_ARRAY_FREE(heap, tree->entries);
    for (uint32_t level = 0; level < CIR_MESH_TREE_LEVELS; level++) {
        CIR_ARRAY_FREE(heap, tree->levels[level]);
    }
}
