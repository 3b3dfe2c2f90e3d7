// Derives a collider's solid: its shape, its place, its body, and its leaf in the tree.
#include "base/name.h"
#include "cirrate/draw.h"
#include "cirrate/resource.h"
#include "physics/cooked.h"
#include "physics/frame.h"
#include "physics/records.h"
#include "physics/sync.h"
#include "world/state.h"

#include <string.h>

// A leaf that has moved is this much larger than its solid, so that it seldom has to move again.
#define LEAF_MARGIN 0.1f

// Further out than this, a float is too coarse for anything to collide.
#define FARTHEST 1e7f

CirName cir_collider_source(const CirPhysics *physics, const CirCollider *collider, uint32_t index)
{
    const CirMesh *mesh = physics->meshes == NULL ? NULL : cir_store_find(physics->meshes, index);
    return cir_cooked_source(collider, mesh == NULL ? 0 : mesh->model);
}

static void note_fault(CirPhysics *physics, const CirSolid *solid, const char *fault)
{
    CirError error;
    cir_error_set(&error, CIR_ERROR_VALUE, CIR_NOWHERE, "the collider of \"%s\" %s",
                  cir_entities_name(&physics->context->world->entities, solid->entity.index),
                  fault);
    cir_physics_note_fault(physics, &error);
}

static void unweigh(const CirSolid *solid)
{
    if (solid->rigid != NULL) {
        solid->rigid->is_weighed = false;
    }
}

static void drop_shape(CirPhysics *physics, CirSolid *solid)
{
    physics->cooked_count -= cir_shape_is_cooked(solid->desc.kind);
    solid->placed.shape = NULL;
    unweigh(solid);
}

static bool is_usable_size(CirVec3 size)
{
    const CirVec3 widths = glms_vec3_abs(size);
    return glms_vec3_isvalid(size) && glms_vec3_min(widths) >= 1e-5f &&
           glms_vec3_max(widths) <= FARTHEST;
}

static void measure_shape(CirSolid *solid)
{
    const CirPlacedShape at_origin = {solid->placed.shape, CIR_AFFINE_IDENTITY};
    const CirBounds bounds = cir_bullet_shape_bounds(&at_origin);
    const CirVec3 size = glms_vec3_sub(bounds.max, bounds.min);
    solid->thickness = glms_vec3_min(size) / 2;
    solid->reach = glm_clamp(glms_vec3_norm(size) / 100, 0.002f, 0.04f);

    if (!cir_shape_is_cooked(solid->desc.kind)) {
        solid->mass = cir_simple_shape_mass(solid->desc.kind, size);
    } else if (!(solid->mass.volume > 0)) {
        solid->mass = cir_simple_shape_mass(CIR_SHAPE_BOX, size);
        solid->mass.center = glms_vec3_center(bounds.min, bounds.max);
    }
}

static void make_shape(CirPhysics *physics, CirSolid *solid)
{
    const CirShapeDesc *desc = &solid->desc;
    physics->cooked_count += cir_shape_is_cooked(desc->kind);
    solid->signature = (uint32_t)cir_hash(desc, sizeof *desc);
    solid->mass = (CirShapeMass){0};
    physics->may_have_new_shapes = true;

    if (solid->is_refused) {
        note_fault(physics, solid, "is of triangles, which a dynamic body cannot be; use `convex`");
    } else if (!is_usable_size(desc->size)) {
        note_fault(physics, solid, "is scaled to nothing, or beyond all bounds; mend its scale");
    } else if (cir_shape_is_cooked(desc->kind) && desc->source == 0) {
        note_fault(physics, solid, "has nothing to be made from; give it a `model` or an `image`");
    } else if (cir_shape_is_cooked(desc->kind)) {
        cir_cooked_make_shape(solid);
    } else {
        solid->placed.shape = cir_bullet_simple_shape(&solid->room, desc->kind, desc->size);
    }

    if (solid->placed.shape != NULL) {
        measure_shape(solid);
    }
}

static void sync_shape(CirPhysics *physics, CirSolid *solid, const CirCollider *collider,
                       CirVec3 scale, bool is_new)
{
    CirShapeDesc desc = {.size = glms_vec3_mul(collider->size, scale), .kind = collider->shape};
    const CirCooked *cooked = NULL;
    if (cir_shape_is_cooked(desc.kind)) {
        desc.source = cir_collider_source(physics, collider, solid->entity.index);
        cooked = cir_cooked_find(physics, &desc);
    }

    const CirShapeDesc *old = &solid->desc;
    const bool is_refused = solid->is_dynamic && desc.kind > CIR_SHAPE_CONVEX;
    if (is_new || is_refused != solid->is_refused || desc.kind != old->kind ||
        desc.source != old->source || desc.version != old->version || cooked != solid->cooked ||
        !glms_vec3_eqv(desc.size, old->size)) {
        drop_shape(physics, solid);
        solid->desc = desc;
        solid->cooked = cooked;
        solid->is_refused = is_refused;
        make_shape(physics, solid);
    }
}

// From local poses alone, so that it has the same bits wherever the body is.
static void sync_relative(const CirTransforms *transforms, CirSolid *solid, CirVec3 offset)
{
    const uint32_t top = solid->rigid->entity.index;
    CirFrame relative = {offset, CIR_QUAT_IDENTITY};
    for (uint32_t i = solid->entity.index; i != top; i = transforms->links[i].parent) {
        const CirPose *pose = &transforms->poses[i];
        relative.position = glms_vec3_mul(relative.position, pose->scale);
        relative = cir_frame_multiply(&(CirFrame){pose->position, pose->rotation}, &relative);
    }
    relative.position = glms_vec3_mul(relative.position, cir_transforms_scale(transforms, top));

    // The parts of a compound are summed in the hierarchy's order, which may have changed too.
    solid->rigid->is_weighed &=
        solid->entity.index == top && glms_vec3_eqv(relative.position, solid->relative.position);
    solid->relative = relative;
}

static void place(CirTransforms *transforms, CirSolid *solid, CirVec3 offset)
{
    const uint32_t index = solid->entity.index;
    const CirPose *pose = &transforms->poses[index];
    CirFrame frame = {pose->position, pose->rotation};
    if (transforms->links[index].parent == 0) {
        frame.position = cir_frame_point(&frame, glms_vec3_mul(offset, pose->scale));
    } else {
        const CirAffine matrix = cir_transforms_matrix(transforms, index);
        frame.position = cir_affine_point(&matrix, offset);
        frame.rotation = cir_transforms_rotation(transforms, index);
    }
    solid->placed.matrix = cir_affine_compose(frame.position, frame.rotation, glms_vec3_one());
}

static void drop_leaf(CirPhysics *physics, CirSolid *solid)
{
    if (solid->leaf != 0) {
        cir_tree_remove_leaf(&physics->spaces[solid->space].tree, solid->leaf);
    }
    solid->leaf = 0;
    solid->is_fresh = false;
}

static CirBounds grow(CirBounds bounds, float margin)
{
    return (CirBounds){glms_vec3_subs(bounds.min, margin), glms_vec3_adds(bounds.max, margin)};
}

static bool contains(const CirBounds *outer, const CirBounds *inner)
{
    return outer->min.x <= inner->min.x && outer->min.y <= inner->min.y &&
           outer->min.z <= inner->min.z && outer->max.x >= inner->max.x &&
           outer->max.y >= inner->max.y && outer->max.z >= inner->max.z;
}

// Leaves room for a few more moves like the last, unless that was a leap.
static CirBounds leaf_bounds(const CirBounds *before, const CirBounds *now)
{
    CirBounds bounds = grow(*now, LEAF_MARGIN);
    for (int axis = 0; axis < 3; axis++) {
        const float ahead = 3 * (now->min.raw[axis] - before->min.raw[axis]);
        if (fabsf(ahead) < 2) {
            bounds.min.raw[axis] += CIR_MIN(ahead, 0);
            bounds.max.raw[axis] += CIR_MAX(ahead, 0);
        }
    }
    return bounds;
}

static void sync_leaf(CirPhysics *physics, CirSolid *solid)
{
    static const CirBounds everywhere = {{{-FARTHEST, -FARTHEST, -FARTHEST}},
                                         {{FARTHEST, FARTHEST, FARTHEST}}};
    const CirBounds before = solid->bounds;
    if (solid->placed.shape != NULL) {
        solid->bounds = grow(cir_bullet_shape_bounds(&solid->placed), solid->reach);
    }
    if (solid->placed.shape == NULL || !contains(&everywhere, &solid->bounds)) {
        drop_leaf(physics, solid);
        return;
    }

    CirHeap *heap = physics->context->heap;
    CirSpace *space = &physics->spaces[solid->space];
    if (solid->leaf == 0) {
        solid->leaf = cir_tree_add_leaf(&space->tree, heap, solid->bounds, solid);
    } else if (contains(&space->tree.nodes.items[solid->leaf].bounds, &solid->bounds)) {
        return;
    } else {
        cir_tree_move_leaf(&space->tree, solid->leaf, leaf_bounds(&before, &solid->bounds));
    }

    if (solid->leaf == 0 || !CIR_ARRAY_RESERVE(heap, space->fresh, space->fresh.count + 1)) {
        drop_leaf(physics, solid);
        cir_physics_note_no_memory(physics);
    } else if (!solid->is_fresh) {
        solid->is_fresh = true;
        space->fresh.items[space->fresh.count++] = solid->entity.index;
    }
}

static void sync_owner(CirPhysics *physics, CirSolid *solid)
{
    const uint32_t index = solid->entity.index;
    CirRigid *rigid = cir_physics_rigid_above(physics, index);
    const bool is_dynamic = rigid != NULL && rigid->type == CIR_BODY_DYNAMIC;
    const uint32_t space =
        cir_partitions_traits(&physics->context->world->partitions, index).partition;

    // Its pairs are found again when it goes back into a tree.
    if (space != solid->space || is_dynamic != solid->is_dynamic) {
        drop_leaf(physics, solid);
    }
    solid->space = space;
    solid->is_dynamic = is_dynamic;

    if (rigid != solid->rigid) {
        unweigh(solid);
        solid->rigid = rigid;
        unweigh(solid);
    }
}

static void sync_surface(CirContext *context, CirSolid *solid, const CirCollider *collider)
{
    const uint32_t met = solid->is_dynamic ? CIR_GROUP_COLLISION | CIR_GROUP_DYNAMICS : UINT32_MAX;
    solid->groups = cir_physics_group_bits(context, collider->groups, CIR_GROUPS_BUILT_IN);
    solid->collides_with = cir_physics_group_bits(context, collider->collides_with, met);

    const CirPhysicsMaterial *material =
        cir_resource_read(context, &cir_physics_material_resource, collider->material);
    solid->material = material != NULL ? *material : cir_default_physics_material;
}

void cir_solid_drop(CirPhysics *physics, CirSolid *solid)
{
    drop_leaf(physics, solid);
    drop_shape(physics, solid);
    cir_records_remove(&physics->solids, solid->entity.index);
}

void cir_solid_sync(CirPhysics *physics, uint32_t index)
{
    const CirCollider *collider = cir_store_find(physics->colliders, index);
    CirSolid *solid = cir_physics_solid(physics, index);
    if (index < physics->makings.count) {
        physics->makings.items[index].holds = false;
    }
    if (collider == NULL) {
        if (solid != NULL) {
            cir_solid_drop(physics, solid);
        }
        return;
    }

    CirContext *context = physics->context;
    const bool is_new = solid == NULL;
    solid = is_new ? cir_records_add(&physics->solids, context->heap, index, sizeof *solid) : solid;
    if (solid == NULL) {
        cir_physics_note_no_memory(physics);
        return;
    }

    CirTransforms *transforms = &context->world->transforms;
    solid->entity = cir_entities_handle(&context->world->entities, index);
    sync_owner(physics, solid);
    sync_shape(physics, solid, collider, cir_transforms_scale(transforms, index), is_new);
    sync_surface(context, solid, collider);
    if (solid->rigid != NULL) {
        sync_relative(transforms, solid, collider->offset);
    }
    place(transforms, solid, collider->offset);
    sync_leaf(physics, solid);
}
