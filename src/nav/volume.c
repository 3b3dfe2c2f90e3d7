// Reads volumes from components, and compares them.
#include "nav/volume.h"

#include "base/math.h"
#include "cirrate/transform.h"

#include <assert.h>
#include <math.h>

static_assert(sizeof(CirNavVolume) == 80, "state has no padding");

// Beyond this a volume is ignored, so that no sum of its numbers can overflow.
#define FARTHEST 1e7f

const CirComponentType *cir_nav_role_component(CirNavRole role)
{
    static const CirComponentType *const components[] = {
        [CIR_NAV_OBSTACLE] = &cir_nav_obstacle_component,
        [CIR_NAV_AREA] = &cir_nav_area_component,
        [CIR_NAV_LINK] = &cir_nav_link_component,
    };
    return components[role];
}

static void place_shape(CirNavVolume *volume, const CirAffine *matrix, uint32_t shape, CirVec3 size,
                        CirVec3 offset)
{
    volume->shape = (uint8_t)shape;
    volume->center = cir_affine_point(matrix, offset);
    for (int axis = 0; axis < 3; axis++) {
        CirVec3 half = {{0, 0, 0}};
        half.raw[axis] = size.raw[axis] / 2;
        volume->axes[axis] = cir_affine_direction(matrix, half);
    }
}

static bool read_obstacle(const CirNavObstacle *obstacle, const CirAffine *matrix,
                          CirNavVolume *volume)
{
    place_shape(volume, matrix, obstacle->shape, obstacle->size, obstacle->offset);
    return !obstacle->disabled;
}

static bool read_area(const CirNavArea *area, const CirAffine *matrix, CirNavVolume *volume)
{
    place_shape(volume, matrix, area->shape, area->size, area->offset);
    volume->kind = area->kind;
    volume->cost = area->cost;
    return !area->disabled;
}

static bool read_link(const CirNavLink *link, const CirAffine *matrix, float radius,
                      CirNavVolume *volume)
{
    volume->center = cir_affine_column(matrix, 3);
    volume->axes[0] = cir_affine_direction(matrix, link->to);
    volume->kind = link->kind;
    volume->cost = link->cost;
    volume->reach = link->reach;
    volume->is_one_way = link->one_way;
    return !link->disabled && radius <= link->max_radius;
}

bool cir_nav_volume_read(CirContext *context, CirNavRole role, CirEntity entity, const void *item,
                         float radius, CirNavVolume *volume)
{
    const CirAffine matrix = cir_entity_matrix(context, entity);
    *volume = (CirNavVolume){.entity = entity, .cost = 1, .role = (uint8_t)role};

    bool is_used = false;
    if (role == CIR_NAV_OBSTACLE) {
        is_used = read_obstacle(item, &matrix, volume);
    } else if (role == CIR_NAV_AREA) {
        is_used = read_area(item, &matrix, volume);
    } else {
        is_used = read_link(item, &matrix, radius, volume);
    }
    return is_used && cir_nav_volume_is_sound(volume);
}

// False for a NaN too.
static bool is_near(CirVec3 a, CirVec3 b, float tolerance)
{
    return fabsf(a.x - b.x) < tolerance && fabsf(a.y - b.y) < tolerance &&
           fabsf(a.z - b.z) < tolerance;
}

static bool lies_near(const CirNavVolume *a, const CirNavVolume *b, float tolerance)
{
    return is_near(a->center, b->center, tolerance) && is_near(a->axes[0], b->axes[0], tolerance) &&
           is_near(a->axes[1], b->axes[1], tolerance) && is_near(a->axes[2], b->axes[2], tolerance);
}

bool cir_nav_volume_is_sound(const CirNavVolume *volume)
{
    return lies_near(volume, &(CirNavVolume){0}, FARTHEST) && volume->cost >= 1 &&
           volume->cost <= CIR_NAV_HIGHEST_COST && volume->reach >= 0 && volume->reach < FARTHEST &&
           volume->role < CIR_NAV_ROLE_COUNT && volume->area < CIR_NAV_AREA_COUNT &&
           volume->kind_slot < CIR_NAV_KIND_COUNT;
}

bool cir_nav_volume_is_like(const CirNavVolume *a, const CirNavVolume *b, float tolerance)
{
    return a->entity.generation == b->entity.generation && a->kind == b->kind &&
           a->cost == b->cost && a->reach == b->reach && a->shape == b->shape &&
           a->is_one_way == b->is_one_way && lies_near(a, b, tolerance);
}
