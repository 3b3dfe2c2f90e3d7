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
    const float ahead = depth > 0 ? depth : 0;
    memcpy(&depth_bits, &ahead, sizeof depth_bits);

    const CirLink *link = item->technique->link;
    const uint64_t primitive = item->model->name + 2 * item->part->primitive + item->is_mirrored +
                               ((uint64_t)item->level << 32);
    const uint64_t batch = top_bits(pass->identity, 63) + primitive;
    const uint64_t group = (uint64_t)pass->pass << PASS_SHIFT | (uint64_t)link->blends
                                                                    << BLENDS_SHIFT;

    // Where no depth buffer settles what is in front, the order is what the picture shows.
    const bool is_far_first = link->blends || sort == CIR_SORT_BACK_FRONT;
    if (is_far_first || (sort == CIR_SORT_FRONT_BACK && !link->pipeline.depth_write)) {
        const uint64_t order = is_far_first ? ~depth_bits : depth_bits;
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
} Visible;

static bool takes_mesh(const CirBatchesInput *input, const CirMaterialPass *pass,
                       const CirSceneMesh *mesh)
{
    const CirTakes takes =
        pass->viewport == input->viewport_index ? input->takes[pass->pass] : CIR_TAKES_NONE;
    return takes == CIR_TAKES_ALL ||
           (takes == CIR_TAKES_MOVING && input->history->records.items[mesh->slot].has_moved);
}

static uint32_t most_items_of(CirBatches *batches, const Visible *visible)
{
    const CirBatchesInput *input = &batches->input;
    const CirSceneMesh *mesh = &input->scene->meshes.items[visible->mesh];
    const CirModel *model = visible->model->data;

    uint32_t count = 0;
    for (uint32_t i = 0; i < model->parts.count; i++) {
        const uint32_t primitive = CIR_ITEMS(model->parts)[i].primitive;
        CirDeviceMaterial *material =
            cir_material_of_primitive(input->materials, mesh, model, primitive);
        if (material == NULL || !material->current.is_built) {
            continue;
        }

        for (uint32_t pass = 0; pass < material->current.passes.count; pass++) {
            count += takes_mesh(input, &material->current.passes.items[pass], mesh);
        }
        if (material->current.passes.count == 0 && !material->current.is_explained) {
            atomic_store(&batches->undrawn, material);
        }
    }
    return count;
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
        *distance =
            cir_viewer_detail(&input->shader_viewer, mesh, item->model->data, item->part).distance;
    }
    return *distance >= pass->from_distance &&
           (pass->to_distance == 0 || *distance < pass->to_distance);
}

static CirDrawItem *add_part(const CirBatchesInput *input, const Visible *visible,
                             const CirModelPart *part, CirDrawItem *next)
{
    const CirSceneMesh *mesh = &input->scene->meshes.items[visible->mesh];
    const CirModel *model = visible->model->data;
    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[part->primitive];
    const CirDeviceMaterial *material =
        cir_material_of_primitive(input->materials, mesh, model, part->primitive);
    if (material == NULL) {
        return next;
    }

    // A model of one part has had this test already.
    float depth = visible->depth;
    if (model->parts.count > 1) {
        const CirAffine transform = cir_affine_multiply(&mesh->transform, &part->transform);
        CirBox box = cir_box_around(&primitive->bounds, &transform);
        cir_box_grow(&box, material->current.bounds_margin);
        if (!cir_frustum_touches(&input->frustum, &box)) {
            return next;
        }
        depth = cir_plane_distance(input->frustum.depth, box.center);
    }

    // All passes get the same level, so that those which share a depth target agree.
    CirDrawItem item = {.model = visible->model, .part = part, .mesh = visible->mesh};
    item.is_mirrored = (cir_affine_determinant(&mesh->transform) < 0) !=
                       (cir_affine_determinant(&part->transform) < 0);
    if (primitive->lods.count > 0) {
        item.level = (uint8_t)cir_viewer_detail(&input->triangle_viewer, mesh, model, part).level;
    }

    float distance = -1;
    for (uint32_t i = 0; i < material->current.passes.count; i++) {
        const CirMaterialPass *pass = &material->current.passes.items[i];
        if (takes_mesh(input, pass, mesh) &&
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

static uint32_t take_leaves(const CirBatchesInput *input, uint32_t begin, uint32_t end,
                            Visible *visible)
{
    const uint32_t count = end - begin;
    for (uint32_t i = 0; i < count; i++) {
        const CirMeshLeaf *leaf = input->leaves[begin + i];
        const float depth = cir_plane_distance(input->frustum.depth, leaf->box.center);
        visible[i] = (Visible){leaf->model, leaf->mesh, depth};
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

        bool deforms = false;
        const CirBox box = cir_box_of_mesh(input->materials, mesh, model->data, &deforms);
        if (cir_frustum_touches(&input->frustum, &box) && cir_box_is_finite(&box)) {
            visible[count++] =
                (Visible){model, i, cir_plane_distance(input->frustum.depth, box.center)};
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
        for (uint32_t part = 0; part < model->parts.count; part++) {
            next = add_part(input, &visible[i], &CIR_ITEMS(model->parts)[part], next);
        }
    }
    *range = (CirItemRange){(uint32_t)first, (uint32_t)(next - start)};
}
