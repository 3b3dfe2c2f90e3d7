#include "app/editor/measure.h"

#include <cglm/struct.h>

#include "asset/assets.h"
#include "asset/triangles.h"
#include "base/math.h"
#include "cirrate/draw.h"
#include "world/state.h"

// A mesh dwarfs the rest if it is this many times their typical size.
#define DWARFING 40.0f

void cir_measure_begin(CirContext *context)
{
    cir_transforms_update(&context->world->transforms, context->jobs);
}

// NULL if it shows none.
static const CirModel *model_of(CirContext *context, const CirMesh *mesh)
{
    if (mesh == NULL || mesh->hidden || mesh->model == 0) {
        return NULL;
    }

    const CirModel *model = cir_assets_data(context->assets, &cir_model_resource, mesh->model);
    return model != NULL && model->parts.count > 0 ? model : NULL;
}

CirBounds cir_measure_mesh(CirContext *context, uint32_t index)
{
    const CirStore *store = cir_world_store(context->world, &cir_mesh_component);
    const CirModel *model = model_of(context, cir_store_find(store, index));
    return model == NULL ? CIR_BOUNDS_EMPTY : model->bounds;
}

CirBounds cir_measure_subtree(CirContext *context, uint32_t top, const CirAffine *from_world,
                              bool has_origins)
{
    const CirTransforms *transforms = &context->world->transforms;
    CirBounds all = CIR_BOUNDS_EMPTY;
    for (uint32_t i = top; i != 0; i = cir_links_next_in_subtree(transforms->links, top, i)) {
        const CirAffine matrix = cir_affine_multiply(from_world, &transforms->worlds[i]);
        const CirBounds own = cir_measure_mesh(context, i);
        if (!cir_bounds_is_empty(own)) {
            all = cir_bounds_join(all, cir_bounds_transform(own, &matrix));
        } else if (has_origins) {
            all = cir_bounds_add_point(all, cir_affine_column(&matrix, 3));
        }
    }
    return all;
}

static float size_of(CirBounds bounds)
{
    return glms_vec3_distance(bounds.min, bounds.max);
}

static CirBounds measure_all(CirContext *context, float largest_size)
{
    const CirWorld *world = context->world;
    CirBounds meshes = CIR_BOUNDS_EMPTY;
    CirBounds origins = CIR_BOUNDS_EMPTY;
    for (uint32_t i = 1; i < world->entities.slots.count; i++) {
        if (!cir_entities_is_alive(&world->entities, i)) {
            continue;
        }

        const CirAffine *matrix = &world->transforms.worlds[i];
        const CirBounds own = cir_measure_mesh(context, i);
        origins = cir_bounds_add_point(origins, cir_affine_column(matrix, 3));
        if (cir_bounds_is_empty(own)) {
            continue;
        }

        const CirBounds placed = cir_bounds_transform(own, matrix);
        meshes = size_of(placed) > largest_size ? meshes : cir_bounds_join(meshes, placed);
    }
    return cir_bounds_is_empty(meshes) ? origins : meshes;
}

CirBounds cir_measure_world(CirContext *context)
{
    return measure_all(context, INFINITY);
}

CirBounds cir_measure_subject(CirContext *context)
{
    // The geometric mean, which a few giants hardly move.
    const CirComponentArray meshes = cir_component_array(context, &cir_mesh_component);
    double sum = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < meshes.count; i++) {
        const CirModel *model = model_of(context, (const CirMesh *)meshes.items + i);
        const CirAffine *placed = &context->world->transforms.worlds[meshes.entities[i].index];
        const float size = model ? size_of(cir_bounds_transform(model->bounds, placed)) : 0;
        if (size > 0) {
            sum += logf(size);
            count++;
        }
    }
    return measure_all(context, count == 0 ? 0 : DWARFING * expf((float)(sum / count)));
}

typedef struct Ray {
    CirVec3 origin;
    CirVec3 direction; // Scaled with its space, so that a distance means the same in each.
} Ray;

typedef struct Nearest {
    float distance;
    uint32_t entity;
    CirVec3 normal;
} Nearest;

typedef struct Search {
    Ray ray;
    Nearest front;
    Nearest back;
} Search;

static bool meets_bounds(const Ray *ray, CirBounds bounds, float limit)
{
    float enters = 0;
    float leaves = limit;
    for (int axis = 0; axis < 3; axis++) {
        const float low = bounds.min.raw[axis] - ray->origin.raw[axis];
        const float high = bounds.max.raw[axis] - ray->origin.raw[axis];
        const float step = ray->direction.raw[axis];
        if (step == 0 && (low > 0 || high < 0)) {
            return false;
        }
        if (step != 0) {
            enters = fmaxf(enters, fminf(low / step, high / step));
            leaves = fminf(leaves, fmaxf(low / step, high / step));
        }
    }

    // A flat box is entered and left at once, give or take rounding.
    return enters <= leaves * 1.0001f;
}

// Möller and Trumbore's test, from either side. Gives the distance, or a negative number.
static float meet_triangle(const Ray *ray, const CirVec3 corners[3])
{
    const CirVec3 first = glms_vec3_sub(corners[1], corners[0]);
    const CirVec3 second = glms_vec3_sub(corners[2], corners[0]);
    const CirVec3 across = glms_vec3_cross(ray->direction, second);
    const float determinant = glms_vec3_dot(first, across);
    if (determinant == 0) {
        return -1;
    }

    // A little is allowed beyond each edge, so that no ray slips between two triangles.
    const float slack = 1e-5f;
    const CirVec3 offset = glms_vec3_sub(ray->origin, corners[0]);
    const CirVec3 upright = glms_vec3_cross(offset, first);
    const float u = glms_vec3_dot(offset, across) / determinant;
    const float v = glms_vec3_dot(ray->direction, upright) / determinant;
    const bool is_inside = u >= -slack && v >= -slack && u + v <= 1 + slack;
    return is_inside ? glms_vec3_dot(second, upright) / determinant : -1;
}

static void note_hit(Search *search, const Ray *local, const CirAffine *matrix,
                     const CirVec3 corners[3], Nearest hit)
{
    const CirVec3 first = glms_vec3_sub(corners[1], corners[0]);
    const CirVec3 second = glms_vec3_sub(corners[2], corners[0]);
    const bool is_front = glms_vec3_dot(glms_vec3_cross(first, second), local->direction) < 0;
    Nearest *nearest = is_front ? &search->front : &search->back;
    if (hit.distance >= nearest->distance) {
        return;
    }

    const CirVec3 normal = glms_vec3_normalize(
        glms_vec3_cross(cir_affine_direction(matrix, first), cir_affine_direction(matrix, second)));
    const bool faces_ray = glms_vec3_dot(normal, search->ray.direction) < 0;
    hit.normal = faces_ray ? normal : glms_vec3_negate(normal);
    *nearest = hit;
}

static void search_part(Search *search, const CirModel *model, const CirModelPart *part,
                        const CirAffine *placed, uint32_t entity)
{
    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[part->primitive];
    const CirAffine matrix = cir_affine_multiply(placed, &part->transform);
    if (primitive->mode != CIR_PRIMITIVE_TRIANGLES || cir_affine_determinant(&matrix) == 0) {
        return;
    }

    const CirAffine inverse = cir_affine_inverse(&matrix);
    const Ray local = {cir_affine_point(&inverse, search->ray.origin),
                       cir_affine_direction(&inverse, search->ray.direction)};
    if (!meets_bounds(&local, primitive->bounds, search->front.distance)) {
        return;
    }

    for (uint32_t first = 0; first + 3 <= primitive->index_count; first += 3) {
        CirVec3 corners[3];
        cir_primitive_triangle(model, primitive, first, corners);
        const float distance = meet_triangle(&local, corners);
        if (distance >= 0) {
            note_hit(search, &local, &matrix, corners, (Nearest){distance, entity});
        }
    }
}

CirMeshHit cir_measure_ray(CirContext *context, CirVec3 origin, CirVec3 direction,
                           const bool *skipped)
{
    Search search = {{origin, direction}, {INFINITY}, {INFINITY}};
    const CirComponentArray meshes = cir_component_array(context, &cir_mesh_component);
    for (uint32_t i = 0; i < meshes.count; i++) {
        const uint32_t entity = meshes.entities[i].index;
        const CirModel *model = model_of(context, (const CirMesh *)meshes.items + i);
        const CirAffine *placed = &context->world->transforms.worlds[entity];
        if (model == NULL || (skipped != NULL && skipped[entity]) ||
            !meets_bounds(&search.ray, cir_bounds_transform(model->bounds, placed),
                          search.front.distance)) {
            continue;
        }

        for (uint32_t j = 0; j < model->parts.count; j++) {
            search_part(&search, model, &CIR_ITEMS(model->parts)[j], placed, entity);
        }
    }

    const Nearest *nearest = search.front.entity != 0 ? &search.front : &search.back;
    const CirVec3 position = glms_vec3_add(origin, glms_vec3_scale(direction, nearest->distance));
    return (CirMeshHit){nearest->entity, position, nearest->normal};
}
