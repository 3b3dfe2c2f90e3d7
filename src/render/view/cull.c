// Finds the parts that a view can see, and gives each a key that sorts it into drawing order.
//
// From its top bit down, a key holds the pass (8 bits), whether it blends (1), whether its order is
// strict (1), and then either
//     strict:  depth (32), batch (22)
//     batched: pipeline (8), material (10), batch (20), depth (16)
// The hashes only bring like items together. Batching compares the items themselves, so a collision
// costs a draw call and nothing else.
#include "render/view/batches.h"

#include <string.h>

enum {
    PASS_SHIFT = 56,
    BLENDS_SHIFT = 55,
    STRICT_SHIFT = 54,
    COARSE_DEPTH_MASK = 0xFFFF,
};

// It puts first-person meshes before the world's, and keeps their own order.
#define HELD_DEPTH_SCALE 0x1p-16f

_Static_assert(CIR_GRAPH_MAX_PASSES <= 1 << (64 - PASS_SHIFT), "a key cannot hold every pass");

static uint64_t top_bits(uint64_t number, int count)
{
    return (number * 0x9E3779B97F4A7C15u) >> (64 - count);
}

static uint64_t make_key(const CirDrawItem *item, const CirMaterialPass *pass, CirSort sort,
                         float depth)
{
    // The bits of a float that is not negative sort as the number does.
    uint32_t depth_bits = 0;
    float ahead = depth > 0 ? depth : 0;
    ahead *= item->is_held ? HELD_DEPTH_SCALE : 1;
    memcpy(&depth_bits, &ahead, sizeof depth_bits);

    const CirLinkage *link = item->technique->link;
    const uint64_t primitive = item->model->name + 2 * item->part->primitive + item->is_mirrored +
                               ((uint64_t)item->level << 32);
    const uint64_t batch = top_bits(pass->identity, 63) + primitive;
    const uint64_t group = (uint64_t)pass->pass << PASS_SHIFT | (uint64_t)link->blends
                                                                    << BLENDS_SHIFT;

    // Where no depth buffer settles what is in front, the order is what the picture shows.
    const bool is_far_first = link->blends || sort == CIR_SORT_BACK_FRONT;
    if (is_far_first || (sort == CIR_SORT_FRONT_BACK && !link->pipeline.depth_write)) {
        const CirDecalModel *decals = item->model->decals;
        const uint32_t by_depth = is_far_first ? ~depth_bits : depth_bits;
        const uint64_t order = decals != NULL ? decals->rank : by_depth;
        return group | (uint64_t)1 << STRICT_SHIFT | order << 22 | top_bits(batch, 22);
    }

    return group | top_bits(item->technique->pipeline_keys[0], 8) << 46 |
           top_bits(pass->identity, 10) << 36 | top_bits(batch, 20) << 16 | depth_bits >> 15;
}

uint32_t cir_sort_key_pass(uint64_t key)
{
    return (uint32_t)(key >> PASS_SHIFT);
}

uint64_t cir_sort_key_of_batch(uint64_t key, const CirGraph *graph)
{
    const bool is_strict = (key >> STRICT_SHIFT & 1) != 0;
    const CirSort sort = graph->passes[cir_sort_key_pass(key)]->layer->sort;

    // Batches go nearest first, by their nearest instance. Otherwise they stay as they are.
    const uint64_t group = key >> STRICT_SHIFT << STRICT_SHIFT;
    return !is_strict && sort == CIR_SORT_FRONT_BACK ? group | (key & COARSE_DEPTH_MASK) : group;
}

typedef struct Visible {
    const CirDeviceModel *model;
    uint32_t mesh;
    float depth;
    bool is_map; // Its pieces are drawn in place of its parts.
} Visible;

static bool takes_mesh(const CirBatchesInput *input, const CirMaterialPass *pass,
                       const CirSceneMesh *mesh)
{
    const CirTakes takes =
        pass->viewport == input->viewport_index ? input->takes[pass->pass] : CIR_TAKES_NONE;
    return takes == CIR_TAKES_ALL ||
           (takes == CIR_TAKES_MOVING && input->history->records.items[mesh->slot].has_moved);
}

static uint32_t most_items_of_primitive(CirBatches *batches, const Visible *visible,
                                        uint32_t primitive)
{
    const CirBatchesInput *input = &batches->input;
    const CirSceneMesh *mesh = &input->scene->meshes.items[visible->mesh];
    CirDeviceMaterial *material =
        cir_material_of_primitive(input->materials, mesh, visible->model->data, primitive);
    if (material == NULL || !material->current.is_built) {
        return 0;
    }

    uint32_t count = 0;
    for (uint32_t pass = 0; pass < material->current.passes.count; pass++) {
        count += takes_mesh(input, &material->current.passes.items[pass], mesh);
    }
    if (material->current.passes.count == 0 && !material->current.is_explained) {
        atomic_store(&batches->undrawn, material);
    }
    return count;
}

static uint32_t most_items_of(CirBatches *batches, const Visible *visible)
{
    const CirModel *model = visible->model->data;
    uint32_t count = 0;
    for (uint32_t i = 0; !visible->is_map && i < model->parts.count; i++) {
        count += most_items_of_primitive(batches, visible, CIR_ITEMS(model->parts)[i].primitive);
    }

    for (uint32_t i = 0; visible->is_map && i < batches->pieces.items.count; i++) {
        const CirPiece *piece = &batches->pieces.items.items[i];
        if (piece->map->mesh == visible->mesh) {
            count += most_items_of_primitive(batches, visible, piece->primitive);
        }
    }
    return count;
}

// A skinned part is stored in a space of its own, so it is measured as it rests, moved to where its
// pose has put it.
static CirDetail detail_of(const CirViewer *viewer, const CirSceneMesh *mesh,
                           const CirDrawItem *item)
{
    const CirModel *model = item->model->data;
    const CirPosedPart *posed = cir_item_posed_part(item);
    if (posed == NULL || (posed->posing & CIR_POSING_SKIN) == 0) {
        return cir_viewer_detail(viewer, mesh, model, item->part);
    }

    CirModelPart moved = *posed->rest_part;
    const CirBounds *bounds = &CIR_ITEMS(model->primitives)[moved.primitive].bounds;
    const CirBox resting = cir_box_around(bounds, &moved.transform);
    for (int axis = 0; axis < 3; axis++) {
        const float middle = (posed->bounds.min.raw[axis] + posed->bounds.max.raw[axis]) / 2;
        moved.transform.rows[axis].w += middle - resting.center.raw[axis];
    }
    return cir_viewer_detail(viewer, mesh, model, &moved);
}

// `distance` is below 0 until some pass needs it.
static bool is_within_distances(const CirBatchesInput *input, const CirMaterialPass *pass,
                                const CirDrawItem *item, float *distance)
{
    if (pass->from_distance == 0 && pass->to_distance == 0) {
        return true;
    }

    if (*distance < 0) {
        const CirSceneMesh *mesh = &input->scene->meshes.items[item->mesh];
        *distance = detail_of(&input->shader_viewer, mesh, item).distance;
    }
    return *distance >= pass->from_distance &&
           (pass->to_distance == 0 || *distance < pass->to_distance);
}

static bool is_lit(const CirBatchesInput *input, const CirDrawItem *item, float margin)
{
    if (item->piece != NULL) {
        return item->piece->is_lit;
    }

    const CirSceneMesh *mesh = &input->scene->meshes.items[item->mesh];
    const CirBounds *bounds = cir_poses_bounds(input->device->poses, mesh, item->model->data);
    CirBox box = cir_box_around(bounds, &mesh->transform);
    cir_box_grow(&box, margin);
    return input->lights == NULL || cir_view_lights_may_reach(input->lights, &box);
}

// Adds the item once for each pass that draws it.
static CirDrawItem *add_passes(const CirBatches *batches, const CirDeviceMaterial *material,
                               CirDrawItem item, float depth, CirDrawItem *next)
{
    const CirBatchesInput *input = &batches->input;
    const CirSceneMesh *mesh = &input->scene->meshes.items[item.mesh];
    const CirPrimitive *primitive = &CIR_ITEMS(item.model->data->primitives)[item.part->primitive];
    item.is_held = mesh->holder != 0;
    item.is_mirrored = (cir_affine_determinant(&mesh->transform) < 0) !=
                       (cir_affine_determinant(&item.part->transform) < 0);

    const uint32_t posing = item.is_posed ? cir_item_posed_part(&item)->posing : 0;
    float distance = -1;
    CirLighting lighting = CIR_LIGHTING_ANY;
    for (uint32_t i = 0; i < material->current.passes.count; i++) {
        const CirMaterialPass *pass = &material->current.passes.items[i];
        if (pass->posing != posing || !takes_mesh(input, pass, mesh)) {
            continue;
        }
        if (pass->lighting != CIR_LIGHTING_ANY && lighting == CIR_LIGHTING_ANY) {
            const bool is_live = is_lit(input, &item, material->current.bounds_margin);
            lighting = is_live ? CIR_LIGHTING_LIVE : CIR_LIGHTING_ONLY_BAKED;
        }

        if ((pass->lighting == CIR_LIGHTING_ANY || pass->lighting == lighting) &&
            pass->technique->pipelines[primitive->mode].generation != 0 &&
            is_within_distances(input, pass, &item, &distance)) {
            const CirSort sort = input->viewport->graph->passes[pass->pass]->layer->sort;
            item.technique = pass->technique;
            item.key = make_key(&item, pass, sort, depth);
            *next++ = item;
        }
    }
    return next;
}

// A part stays at rest while its material has no way to pose it, as when that failed to build.
static CirDrawItem item_of_part(const CirBatchesInput *input, const Visible *visible,
                                const CirDeviceMaterial *material, uint32_t index)
{
    const CirPoses *poses = input->device->poses;
    const CirPosedMesh *mesh = cir_poses_find(poses, &input->scene->meshes.items[visible->mesh]);
    CirDrawItem item = {.model = visible->model,
                        .part = &CIR_ITEMS(visible->model->data->parts)[index],
                        .mesh = visible->mesh};
    if (mesh == NULL) {
        return item;
    }

    const CirPosedPart *posed = &poses->current.parts.items[mesh->first_part + index];
    item.is_posed = posed->posing == 0 || (material->current.posings >> posed->posing & 1) != 0;
    item.part = item.is_posed ? &posed->part : item.part;
    return item;
}

static CirBox box_of_item(const CirSceneMesh *mesh, const CirDrawItem *item)
{
    const CirPosedPart *posed = cir_item_posed_part(item);
    if (posed != NULL) {
        return cir_box_around(&posed->bounds, &mesh->transform);
    }

    const CirPrimitive *primitives = CIR_ITEMS(item->model->data->primitives);
    const CirAffine transform = cir_affine_multiply(&mesh->transform, &item->part->transform);
    return cir_box_around(&primitives[item->part->primitive].bounds, &transform);
}

static CirDrawItem *add_part(const CirBatches *batches, const Visible *visible, uint32_t index,
                             CirDrawItem *next)
{
    const CirBatchesInput *input = &batches->input;
    const CirSceneMesh *mesh = &input->scene->meshes.items[visible->mesh];
    const CirModel *model = visible->model->data;
    const CirModelPart *part = &CIR_ITEMS(model->parts)[index];
    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[part->primitive];
    const CirDeviceMaterial *material =
        cir_material_of_primitive(input->materials, mesh, model, part->primitive);
    if (material == NULL) {
        return next;
    }

    CirDrawItem item = item_of_part(input, visible, material, index);

    // A model of one part has had this test already.
    float depth = visible->depth;
    if (model->parts.count > 1) {
        CirBox box = box_of_item(mesh, &item);
        cir_box_grow(&box, material->current.bounds_margin);
        if (mesh->holder == 0 && (!cir_frustum_touches(&input->frustum, &box) ||
                                  !cir_sight_reaches(input->sight, &box, NULL))) {
            return next;
        }
        depth = cir_plane_distance(input->frustum.depth, box.center);
    }

    // All passes get the same level, so that those which share a depth target agree.
    if (primitive->lods.count > 0) {
        item.level = (uint8_t)detail_of(&input->triangle_viewer, mesh, &item).level;
    }
    return add_passes(batches, material, item, depth, next);
}

static CirDrawItem *add_pieces(const CirBatches *batches, const Visible *visible, CirDrawItem *next)
{
    const CirBatchesInput *input = &batches->input;
    const CirSceneMesh *mesh = &input->scene->meshes.items[visible->mesh];
    const CirModel *model = visible->model->data;

    for (uint32_t i = 0; i < batches->pieces.items.count; i++) {
        const CirPiece *piece = &batches->pieces.items.items[i];
        if (piece->map->mesh == visible->mesh) {
            const CirDeviceMaterial *material =
                cir_material_of_primitive(input->materials, mesh, model, piece->primitive);
            const CirDrawItem item = {.model = visible->model,
                                      .part = &CIR_ITEMS(model->parts)[piece->primitive],
                                      .piece = piece,
                                      .mesh = visible->mesh};
            next = add_passes(batches, material, item, piece->depth, next);
        }
    }
    return next;
}

// For a mesh that is in the frustum. Gives 1 if it is not hidden, and otherwise 0.
static uint32_t offer(const CirBatchesInput *input, const CirDeviceModel *model, uint32_t index,
                      const CirBox *box, Visible *visible)
{
    *visible = (Visible){model, index, cir_plane_distance(input->frustum.depth, box->center)};
    for (uint32_t i = 0; i < input->maps.count; i++) {
        visible->is_map |= input->maps.items[i].mesh == index;
    }

    const CirSceneMesh *mesh = &input->scene->meshes.items[index];
    if (mesh->wearer != 0 && mesh->wearer == input->holder) {
        return 0;
    }
    if (input->sight == NULL || visible->is_map || mesh->holder != 0) {
        return 1;
    }
    return cir_sight_reaches(input->sight, box,
                             input->places == NULL ? NULL : &input->places[mesh->slot]);
}

static uint32_t take_leaves(const CirBatchesInput *input, uint32_t begin, uint32_t end,
                            Visible *visible)
{
    uint32_t count = 0;
    for (uint32_t i = begin; i < end; i++) {
        const CirMeshLeaf *leaf = input->leaves[i];
        count += offer(input, leaf->model, leaf->mesh, &leaf->box, &visible[count]);
    }
    return count;
}

static uint32_t find_visible(const CirBatchesInput *input, uint32_t begin, uint32_t end,
                             Visible *visible)
{
    uint32_t count = 0;
    for (uint32_t i = begin; i < end; i++) {
        const CirSceneMesh *mesh = &input->scene->meshes.items[i];
        const CirDeviceModel *model = cir_map_pointer(&input->device->models, mesh->model);
        if (model == NULL) {
            continue;
        }

        // A first-person mesh has a field of view of its own.
        bool deforms = false;
        const CirBox box =
            cir_box_of_mesh(input->materials, mesh, model->data, input->device->poses, &deforms);
        const bool is_in_view = mesh->holder == 0 ? cir_frustum_touches(&input->frustum, &box)
                                                  : mesh->holder == input->holder;
        if (is_in_view && cir_box_is_finite(&box)) {
            count += offer(input, model, i, &box, &visible[count]);
        }
    }
    return count;
}

void cir_cull_range(void *context, uint32_t begin, uint32_t end)
{
    CirBatches *batches = context;
    const CirBatchesInput *input = &batches->input;
    CirItemRange *range = &batches->ranges.items[begin / CIR_CULL_GRAIN];
    *range = (CirItemRange){0};

    Visible visible[CIR_CULL_GRAIN];
    const uint32_t visible_count = input->is_culled ? take_leaves(input, begin, end, visible)
                                                    : find_visible(input, begin, end, visible);
    size_t most_items = 0;
    for (uint32_t i = 0; i < visible_count; i++) {
        most_items += most_items_of(batches, &visible[i]);
    }

    // With too little room, the caller makes more and culls again.
    const size_t first = atomic_fetch_add(&batches->claimed, most_items);
    if (most_items == 0 || first + most_items > batches->items.capacity) {
        return;
    }

    CirDrawItem *start = &batches->items.items[first];
    CirDrawItem *next = start;
    for (uint32_t i = 0; i < visible_count; i++) {
        const CirModel *model = visible[i].model->data;
        if (visible[i].is_map) {
            next = add_pieces(batches, &visible[i], next);
            continue;
        }
        for (uint32_t part = 0; part < model->parts.count; part++) {
            next = add_part(batches, &visible[i], part, next);
        }
    }
    *range = (CirItemRange){(uint32_t)first, (uint32_t)(next - start)};
}
