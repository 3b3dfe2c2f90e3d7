// Lays the decals of components. They are a function of the state alone, so a rewind, a load and
// an edit need no code: each frame lays them again, and only their triangles are remembered.
#include "fx/decals/decals.h"

#include "base/math.h"
#include "world/state.h"

#include <cglm/struct.h>

// In metres. A decal that moves with its receiver seems to slip by this much, through rounding.
#define MOST_SLIP 1e-3f

static uint64_t key_of(const CirPatch *patch)
{
    return patch->serial << 32 | patch->receiver.index;
}

static bool lies_alike(const CirPatch *old, const CirPatch *patch)
{
    if (!glms_vec2_eqv(old->decal.size, patch->decal.size) ||
        old->decal.depth != patch->decal.depth || old->decal.mirrored != patch->decal.mirrored) {
        return false;
    }

    const CirAffine from_old = cir_affine_inverse(&old->to_decal);
    const CirAffine slip = cir_affine_multiply(&patch->to_decal, &from_old);
    const CirBounds box = cir_decal_bounds(&patch->decal);
    const CirVec3 corners[] = {box.min, box.max, {{box.min.x, box.max.y, 0}}, {{0, 0, box.max.z}}};

    bool is_near = true;
    for (uint32_t i = 0; i < CIR_COUNT(corners); i++) {
        is_near &= glms_vec3_distance(cir_affine_point(&slip, corners[i]), corners[i]) < MOST_SLIP;
    }
    return is_near;
}

static void keep_triangles(const CirDecals *decals, CirPatch *patch)
{
    const CirMapValue *index = cir_map_find(&decals->last_placed_by_key, key_of(patch));
    const CirPatch *old = index == NULL ? NULL : &decals->last_placed.items[index->number];
    if (old != NULL && lies_alike(old, patch)) {
        patch->to_decal = old->to_decal;
        patch->model = old->model;
        patch->source_hash = old->source_hash;
        patch->first_vertex = old->first_vertex;
        patch->vertex_count = old->vertex_count;
    }
}

static bool put_aside(CirDecals *decals)
{
    const CirPatches emptied = decals->last_placed;
    decals->last_placed = decals->placed;
    decals->placed = emptied;
    decals->placed.count = 0;

    bool has_room = true;
    cir_map_clear(&decals->last_placed_by_key);
    for (uint32_t i = 0; has_room && i < decals->last_placed.count; i++) {
        has_room = cir_map_put(&decals->last_placed_by_key, key_of(&decals->last_placed.items[i]),
                               (CirMapValue){.number = i});
    }
    return has_room;
}

static bool lay(CirContext *context, CirDecals *decals, CirEntity entity, const CirDecal *decal)
{
    CirWorld *world = context->world;
    const CirAffine matrix = cir_transforms_matrix(&world->transforms, entity.index);
    const CirQuat rotation = cir_transforms_rotation(&world->transforms, entity.index);

    const CirDecalSite site = {
        .patch = {*decal, {.end = INFINITY}, entity.index},
        .frame = cir_affine_compose(cir_affine_column(&matrix, 3), rotation, glms_vec3_one()),
        .world_slot = cir_partitions_traits(&world->partitions, entity.index).partition,
        .is_placed = true,
        .entity = entity,
    };
    return decal->material == 0 || cir_decal_lay(context, decals, &site, &decals->placed);
}

bool cir_placed_decals_follow(CirContext *context, CirDecals *decals)
{
    const CirComponentArray all = cir_component_array(context, &cir_decal_component);
    const CirDecal *items = all.items;

    bool has_room = put_aside(decals);
    for (uint32_t i = 0; has_room && i < all.count; i++) {
        has_room = lay(context, decals, all.entities[i], &items[i]);
    }
    for (uint32_t i = 0; i < decals->placed.count; i++) {
        keep_triangles(decals, &decals->placed.items[i]);
    }
    return has_room;
}
