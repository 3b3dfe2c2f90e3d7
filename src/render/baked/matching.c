// Finds each mesh's place in a lightmap.
//
// A bake lists its meshes by their geometry and where they stood, and each entry goes to one mesh.
// Those that still stand there choose first. The rest, such as an open door, take the nearest
// entry that is left. So a copy that is spawned later gets none, and is lit by the probes.
#include "render/baked/bakes.h"

#include "base/math.h"
#include "base/name.h"

#include <cglm/struct.h>

// Positions that round to the same step are the same.
#define STEPS_PER_METRE 16.0f

// One bake, in one of the places where it stands.
typedef struct Matching {
    CirBakes *bakes;
    const CirPlacedBake *placed;
    bool *are_taken; // By entry.
} Matching;

static bool list_seekers(CirBakes *bakes, const CirDevice *device, const CirScene *world,
                         uint64_t *hash)
{
    for (uint32_t i = 0; world->bakes.count > 0 && i < world->meshes.count; i++) {
        const CirSceneMesh *mesh = &world->meshes.items[i];
        const CirDeviceModel *model = cir_map_pointer(&device->models, mesh->model);
        if (model == NULL || model->data->lightmap_width == 0) {
            continue;
        }

        CirLightmapSeeker *seeker = CIR_ARRAY_PUSH(device->heap, bakes->seekers);
        if (seeker == NULL) {
            return false;
        }
        *seeker = (CirLightmapSeeker){mesh, world, model->data->layout_stamp};

        const uint64_t identity[] = {mesh->slot, mesh->entity.generation, seeker->layout_stamp,
                                     world->slot_bakes.items[mesh->slot]};
        *hash = cir_hash_more(*hash, identity, sizeof identity);
    }
    return true;
}

static uint64_t key_of(uint64_t layout_stamp, CirVec3 position)
{
    // Adding 0 turns -0 into 0.
    float steps[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        steps[axis] = floorf(position.raw[axis] * STEPS_PER_METRE + 0.3f) + 0.0f;
    }
    return cir_hash_more(layout_stamp, steps, sizeof steps) | 1;
}

// A mesh below one bake's entity may be in the bake of the level that includes that.
static bool may_match(const Matching *matching, const CirLightmapSeeker *seeker)
{
    return seeker->scene->world_slot == matching->placed->world_slot &&
           cir_bakes_lightmap_of(matching->bakes, seeker->mesh) == NULL;
}

static CirVec3 position_in_bake(const Matching *matching, const CirLightmapSeeker *seeker)
{
    const CirVec3 position = cir_affine_column(&seeker->mesh->transform, 3);
    return cir_affine_point(&matching->placed->from_world, position);
}

static void give(const Matching *matching, const CirLightmapSeeker *seeker, CirVec4 rect)
{
    matching->bakes->places.items[seeker->mesh->slot] =
        (CirLightmapPlace){matching->placed->bake, rect};
}

static void give_entry(const Matching *matching, const CirLightmapSeeker *seeker, uint32_t entry)
{
    give(matching, seeker, CIR_ITEMS(matching->placed->bake->data->meshes)[entry].rect);
    matching->are_taken[entry] = true;
}

static bool match_unmoved(const Matching *matching)
{
    CirBakes *bakes = matching->bakes;
    const CirBakedLight *data = matching->placed->bake->data;
    cir_map_clear(&bakes->entries);
    for (uint32_t i = 0; i < data->meshes.count; i++) {
        const CirBakedMesh *entry = &CIR_ITEMS(data->meshes)[i];
        const uint64_t key = key_of(entry->layout_stamp, entry->position);
        if (cir_map_find(&bakes->entries, key) == NULL &&
            !cir_map_put(&bakes->entries, key, (CirMapValue){.number = i})) {
            return false;
        }
    }

    for (uint32_t i = 0; i < bakes->seekers.count; i++) {
        const CirLightmapSeeker *seeker = &bakes->seekers.items[i];
        const uint64_t key = key_of(seeker->layout_stamp, position_in_bake(matching, seeker));
        const CirMapValue *entry = cir_map_find(&bakes->entries, key);
        if (entry != NULL && !matching->are_taken[entry->number] && may_match(matching, seeker)) {
            give_entry(matching, seeker, (uint32_t)entry->number);
        }
    }
    return true;
}

static void match_nearest(const Matching *matching, const CirLightmapSeeker *seeker)
{
    const CirBakedLight *data = matching->placed->bake->data;
    const CirVec3 position = position_in_bake(matching, seeker);

    uint32_t nearest = data->meshes.count;
    float least_distance = INFINITY;
    for (uint32_t i = 0; i < data->meshes.count; i++) {
        const CirBakedMesh *entry = &CIR_ITEMS(data->meshes)[i];
        const float distance = glms_vec3_distance2(entry->position, position);
        if (entry->layout_stamp == seeker->layout_stamp && !matching->are_taken[i] &&
            distance < least_distance) {
            nearest = i;
            least_distance = distance;
        }
    }

    if (nearest < data->meshes.count) {
        give_entry(matching, seeker, nearest);
    }
}

// Each copy of a map keeps to its own entries, and a map's own lightmap has none: it is shared.
static bool match_rest(const Matching *matching)
{
    const CirBakes *bakes = matching->bakes;
    const CirPlacedBake *placed = matching->placed;
    for (uint32_t i = 0; i < bakes->seekers.count; i++) {
        const CirLightmapSeeker *seeker = &bakes->seekers.items[i];
        if (!may_match(matching, seeker)) {
            continue;
        }

        const uint32_t above = seeker->scene->slot_bakes.items[seeker->mesh->slot];
        if (placed->bake->data->meshes.count == 0 && above == placed->number) {
            give(matching, seeker, (CirVec4){{1, 1, 0, 0}});
        } else if (above == placed->number || above == 0) {
            match_nearest(matching, seeker);
        }
    }
    return true;
}

static bool has_lightmap(const CirPlacedBake *placed)
{
    return placed->bake->lightmap.generation != 0;
}

static bool match_in_each(CirBakes *bakes, bool (*match)(const Matching *matching))
{
    bool has_room = true;
    size_t first_entry = 0;
    for (uint32_t i = 0; has_room && i < bakes->placed.count; i++) {
        const CirPlacedBake *placed = &bakes->placed.items[i];
        if (has_lightmap(placed)) {
            has_room = match(&(Matching){bakes, placed, &bakes->are_taken.items[first_entry]});
            first_entry += placed->bake->data->meshes.count;
        }
    }
    return has_room;
}

static bool clear_places(CirBakes *bakes, CirHeap *heap)
{
    uint32_t slot_count = 0;
    for (uint32_t i = 0; i < bakes->seekers.count; i++) {
        slot_count = CIR_MAX(slot_count, bakes->seekers.items[i].mesh->slot + 1);
    }

    // One more, so that the array exists.
    size_t entry_count = 1;
    for (uint32_t i = 0; i < bakes->placed.count; i++) {
        const CirPlacedBake *placed = &bakes->placed.items[i];
        entry_count += has_lightmap(placed) ? placed->bake->data->meshes.count : 0;
    }

    bakes->places.count = 0;
    bakes->are_taken.count = 0;
    bakes->entries.heap = heap;
    return CIR_ARRAY_RESIZE(heap, bakes->places, slot_count) &&
           CIR_ARRAY_RESIZE(heap, bakes->are_taken, entry_count);
}

bool cir_bakes_match(CirBakes *bakes, const CirDevice *device, const CirScene *scene)
{
    if (bakes->placed.count == 0) {
        bakes->places.count = 0;
        bakes->matched_hash = 0;
        return true;
    }

    uint64_t hash = bakes->arrival_count;
    for (uint32_t i = 0; i < bakes->placed.count; i++) {
        const CirPlacedBake *placed = &bakes->placed.items[i];
        const uint64_t identity[] = {placed->bake->name, placed->world_slot};
        hash = cir_hash_more(hash, identity, sizeof identity);
    }

    bakes->seekers.count = 0;
    for (uint32_t i = 0; i <= scene->other_count; i++) {
        if (!list_seekers(bakes, device, cir_scene_nth_world(scene, i), &hash)) {
            return false;
        }
    }
    if (hash == bakes->matched_hash) {
        return true;
    }

    bakes->matched_hash = hash;
    return clear_places(bakes, device->heap) && match_in_each(bakes, match_unmoved) &&
           match_in_each(bakes, match_rest);
}
