// Loads cooked shapes, and lends them to Bullet at each collider's size.
#include "physics/cooked.h"

#include "asset/assets.h"
#include "physics/bullet/cooked.h"
#include "physics/cooked/triangles.h"
#include "physics/sync.h"
#include "world/state.h"

#include <cglm/struct.h>

static CirResource *hold(CirPhysics *physics, uint32_t kind, CirName source)
{
    CirAssets *assets = physics->context->assets;
    CirMap *held = &physics->cooked[kind - CIR_SHAPE_CONVEX];
    CirResource *resource = cir_map_pointer(held, source);
    if (resource != NULL) {
        return resource;
    }

    held->heap = physics->context->heap;
    resource = cir_assets_acquire(assets, &cir_cooked_resource, cir_cooked_name(kind, source));
    if (resource != NULL && !cir_map_put(held, source, (CirMapValue){.pointer = resource})) {
        cir_assets_release(assets, resource);
        cir_physics_note_no_memory(physics);
        return NULL;
    }
    return resource;
}

const CirCooked *cir_cooked_find(CirPhysics *physics, CirShapeDesc *desc)
{
    CirAssets *assets = physics->context->assets;
    CirResource *resource =
        assets == NULL || desc->source == 0 ? NULL : hold(physics, desc->kind, desc->source);
    const CirCooked *cooked =
        cir_assets_wait(assets, resource) ? cir_resource_data(resource) : NULL;

    // A name with options of its own could ask for another kind.
    const bool is_usable = cooked != NULL && cooked->kind == desc->kind;
    desc->version = is_usable ? cir_resource_checksum(resource) : 0;
    return is_usable ? cooked : NULL;
}

const CirCooked *cir_cooked_read(CirContext *context, CirEntity entity, const CirCollider *collider,
                                 uint64_t *hash)
{
    CirPhysics *physics = cir_physics_sync(context);
    CirShapeDesc desc = {cir_collider_source(physics, collider, entity.index),
                         .kind = collider->shape};
    const CirCooked *cooked = cir_cooked_find(physics, &desc);
    if (hash != NULL) {
        *hash = desc.version;
    }
    return cooked;
}

void cir_cooked_shapes_free(CirPhysics *physics)
{
    for (uint32_t kind = 0; kind < CIR_COUNT(physics->cooked); kind++) {
        CirMap *held = &physics->cooked[kind];
        for (uint32_t i = 0; i < held->capacity; i++) {
            if (held->slots[i].key != 0) {
                cir_assets_release(physics->context->assets, held->slots[i].value.pointer);
            }
        }
        cir_map_free(held);
    }
}

static CirShapeMass mass_of_hull(const CirCooked *hull, CirVec3 size)
{
    const CirVec3 spread = glms_vec3_mul(hull->spread, glms_vec3_mul(size, size));
    return (CirShapeMass){
        .volume = hull->volume * fabsf(size.x * size.y * size.z),
        .center = glms_vec3_mul(hull->center, size),
        .inertia = {{spread.y + spread.z, spread.x + spread.z, spread.x + spread.y}},
    };
}

void cir_cooked_make_shape(CirSolid *solid)
{
    const CirCooked *cooked = solid->cooked;
    if (cooked == NULL) {
        return;
    }

    const CirVec3 size = solid->desc.size;
    const CirVec3 first = glms_vec3_mul(cir_cooked_bounds(cooked).min, size);
    const CirVec3 second = glms_vec3_mul(cir_cooked_bounds(cooked).max, size);
    CirCookedInstance instance = {
        cooked, size, {glms_vec3_minv(first, second), glms_vec3_maxv(first, second)}};

    if (cooked->kind == CIR_SHAPE_CONVEX) {
        instance.hull = CIR_ITEMS(cooked->points);
        instance.hull_count = cooked->points.count;
        solid->mass = mass_of_hull(cooked, size);
    }
    solid->placed.shape = cir_bullet_cooked_shape(&solid->room, &instance);
}

typedef struct Relay {
    CirIndexedVisitor *visit;
    void *user;
} Relay;

static double relay_triangle(void *user, uint32_t triangle, const CirPoint corners[3])
{
    const Relay *relay = user;
    const CirVec3 rounded[3] = {cir_point_round(corners[0]), cir_point_round(corners[1]),
                                cir_point_round(corners[2])};
    relay->visit(relay->user, triangle, rounded);
    return 1;
}

void cir_instance_visit(const CirCookedInstance *instance, CirBounds bounds,
                        CirIndexedVisitor *visit, void *user)
{
    const CirPoint low = cir_point(bounds.min);
    const CirPoint half = cir_point_scale(cir_point_sub(cir_point(bounds.max), low), 0.5);
    const CirProbe probe = {cir_point_add(low, half), half};
    cir_cooked_visit(instance->cooked, cir_point(instance->size), &probe, relay_triangle,
                     &(Relay){visit, user});
}
