// Finds the meshes that a decal lands on. Colliders only choose them: the triangles that are drawn
// decide where it lies.
#include "fx/decals/decals.h"

#include "base/math.h"
#include "cirrate/animation.h"
#include "physics/physics.h"
#include "world/state.h"

typedef struct Search {
    CirContext *context;
    const CirDecalSite *site;
    const CirPhysics *physics;
    CirBounds bounds;
    CirAffine from_world;
    CirPatches *patches;
    uint32_t first_patch;
    uint32_t *latest_patches;
    bool has_room;
} Search;

static const CirMesh *mesh_of(const Search *search, uint32_t index)
{
    const CirEntity entity = cir_entities_handle(&search->context->world->entities, index);
    return cir_component_get(search->context, &cir_mesh_component, entity);
}

static bool is_ignored(const Search *search, uint32_t index)
{
    const CirWorld *world = search->context->world;
    for (uint32_t i = 0; i < search->site->ignore_count; i++) {
        const CirEntity ignored = search->site->ignore[i];
        if (cir_entities_contain(&world->entities, ignored) &&
            cir_transforms_is_within(&world->transforms, index, ignored.index)) {
            return true;
        }
    }
    return false;
}

static bool has_patch(const Search *search, uint32_t index)
{
    const uint32_t latest = search->latest_patches[index];
    return latest >= search->first_patch && latest < search->patches->count &&
           search->patches->items[latest].receiver.index == index;
}

// Its parts would move from under a decal.
static bool is_animated(const Search *search, uint32_t index)
{
    const CirEntity entity = cir_entities_handle(&search->context->world->entities, index);
    return cir_component_get(search->context, &cir_animator_component, entity) != NULL;
}

static void add_patch(Search *search, uint32_t index)
{
    if (is_ignored(search, index) || is_animated(search, index) || has_patch(search, index)) {
        return;
    }

    CirPatch *patch = CIR_ARRAY_PUSH(search->context->heap, *search->patches);
    if (patch == NULL) {
        search->has_room = false;
        return;
    }

    CirWorld *world = search->context->world;
    const CirAffine to_world = cir_transforms_matrix(&world->transforms, index);
    search->latest_patches[index] = search->patches->count - 1;
    *patch = search->site->patch;
    patch->receiver = cir_entities_handle(&world->entities, index);
    patch->to_decal = cir_affine_multiply(&search->from_world, &to_world);
}

static bool stands_alone(const Search *search, uint32_t index)
{
    return cir_physics_solid(search->physics, index) != NULL ||
           cir_physics_rigid(search->physics, index) != NULL;
}

// Takes the meshes on and below an entity, down to those with a collider or a body of their own.
// False if there are none.
static bool add_meshes_below(Search *search, uint32_t top)
{
    const CirLinks *links = search->context->world->transforms.links;
    bool has_mesh = false;
    for (uint32_t at = top; at != 0;) {
        const CirMesh *mesh = mesh_of(search, at);
        if ((at != top && stands_alone(search, at)) || (mesh != NULL && mesh->first_person)) {
            at = cir_links_skip_subtree(links, top, at);
            continue;
        }

        if (mesh != NULL) {
            has_mesh = true;
            add_patch(search, at);
        }
        at = cir_links_next_in_subtree(links, top, at);
    }
    return has_mesh;
}

static bool takes_decal(const Search *search, const CirSolid *solid)
{
    const CirDecalSite *site = search->site;
    const bool is_passing =
        site->is_placed && solid->rigid != NULL && solid->rigid->type != CIR_BODY_STATIC &&
        !cir_transforms_is_within(&search->context->world->transforms, site->entity.index,
                                  solid->rigid->entity.index);

    // A leaf's box follows the tree's history, so the solid's own has the last word.
    return (solid->groups & CIR_GROUP_DECALS) != 0 && !is_passing &&
           cir_bounds_overlap(&solid->bounds, &search->bounds);
}

static void visit_solid(void *user, void *item)
{
    Search *search = user;
    const CirSolid *solid = item;
    if (!takes_decal(search, solid) || add_meshes_below(search, solid->entity.index)) {
        return;
    }

    // A collider with nothing to show is a part of what its parent shows.
    const uint32_t parent = search->context->world->transforms.links[solid->entity.index].parent;
    const CirSolid *above = cir_physics_solid(search->physics, parent);
    if (parent != 0 && (above == NULL || (above->groups & CIR_GROUP_DECALS) != 0) &&
        (mesh_of(search, parent) != NULL || cir_physics_rigid(search->physics, parent) != NULL)) {
        add_meshes_below(search, parent);
    }
}

bool cir_decal_lay(CirContext *context, CirDecals *decals, const CirDecalSite *site,
                   CirPatches *patches)
{
    if (!CIR_ARRAY_RESIZE(context->heap, decals->latest_patches,
                          context->world->transforms.capacity)) {
        return false;
    }

    Search search = {
        .context = context,
        .site = site,
        .physics = cir_physics_sync(context),
        .bounds = cir_bounds_transform(cir_decal_bounds(&site->patch.decal), &site->frame),
        .from_world = cir_affine_inverse(&site->frame),
        .patches = patches,
        .first_patch = patches->count,
        .latest_patches = decals->latest_patches.items,
        .has_room = true,
    };
    const CirTree *tree = &search.physics->spaces[site->world_slot].tree;
    cir_tree_visit(tree, search.bounds, visit_solid, &search);
    return search.has_room;
}
