// Adds the rooms to a scene as planes, and joins each portal to those that it touches.
#include "map/spaces_scene.h"

#include "asset/assets.h"
#include "asset/triangles.h"
#include "base/context.h"
#include "base/math.h"

#include <cglm/struct.h>

enum {
    MAX_FACES = 32,
    MAX_TRIANGLES = 256,
};

// A portal is tried a little smaller than it is, so that it misses the rooms along its edges.
#define TRIED_SHARE 0.8f

typedef struct Hull {
    CirVec3 corners[3 * MAX_TRIANGLES];
    uint32_t corner_count;
    CirVec3 normals[MAX_FACES];
    uint32_t normal_count;
} Hull;

static void warn_once(const CirSpacesFiller *filler, CirEntity entity, const char *kind,
                      const char *fault)
{
    CirSceneSpaces *spaces = &filler->scene->spaces;
    for (uint32_t i = 0; i < spaces->faulty.count; i++) {
        if (cir_entity_equals(spaces->faulty.items[i], entity)) {
            return;
        }
    }

    CirEntity *noted = CIR_ARRAY_PUSH(filler->scene->heap, spaces->faulty);
    if (noted != NULL) {
        const CirVec3 at = cir_affine_column(cir_spaces_place(filler, entity), 3);
        *noted = entity;
        cir_warn(filler->context->diagnostics, CIR_ERROR_VALUE, CIR_NOWHERE,
                 "the %s \"%s\" at [%g %g %g] %s", kind, cir_entity_name(filler->context, entity),
                 at.x, at.y, at.z, fault);
    }
}

// Rooms

// Takes the inward normal of a triangle that is counter-clockwise from outside. False if full.
static bool add_face(Hull *hull, CirVec3 first, CirVec3 second, CirVec3 third, bool is_mirrored)
{
    const CirVec3 outwards = glms_vec3_crossn(glms_vec3_normalize(glms_vec3_sub(second, first)),
                                              glms_vec3_normalize(glms_vec3_sub(third, first)));
    const CirVec3 normal = is_mirrored ? outwards : glms_vec3_negate(outwards);
    bool is_new = glms_vec3_norm2(normal) > 0.5f;
    for (uint32_t i = 0; is_new && i < hull->normal_count; i++) {
        is_new = glms_vec3_dot(hull->normals[i], normal) < 0.9999f;
    }

    if (is_new && hull->normal_count == MAX_FACES) {
        return false;
    }
    if (is_new) {
        hull->normals[hull->normal_count++] = normal;
    }
    return true;
}

static void take_box(Hull *hull, const CirAffine *box)
{
    for (uint32_t i = 0; i < 8; i++) {
        const CirVec3 corner = {{i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1}};
        hull->corners[hull->corner_count++] = cir_affine_point(box, corner);
    }

    // Each face is taken with its opposite, so it does not matter which way it winds.
    const CirVec3 *corners = hull->corners;
    for (uint32_t axis = 0; axis < 3; axis++) {
        add_face(hull, corners[0], corners[1u << axis], corners[1u << (axis + 1) % 3], false);
        add_face(hull, corners[0], corners[1u << axis], corners[1u << (axis + 1) % 3], true);
    }
}

// False if it has too many triangles or faces.
static bool take_part(Hull *hull, const CirModel *model, const CirModelPart *part,
                      const CirAffine *place)
{
    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[part->primitive];
    const CirAffine transform = cir_affine_multiply(place, &part->transform);
    if (primitive->index_count > CIR_COUNT(hull->corners) - hull->corner_count) {
        return false;
    }

    for (uint32_t first = 0; first + 3 <= primitive->index_count; first += 3) {
        CirVec3 *corners = &hull->corners[hull->corner_count];
        cir_primitive_triangle(model, primitive, first, corners);
        for (uint32_t i = 0; i < 3; i++) {
            corners[i] = cir_affine_point(&transform, corners[i]);
        }
        hull->corner_count += 3;

        const bool is_mirrored = cir_affine_determinant(&transform) < 0;
        if (!add_face(hull, corners[0], corners[1], corners[2], is_mirrored)) {
            return false;
        }
    }
    return true;
}

// False if the room has no shape.
static bool take_model(Hull *hull, const CirSpacesFiller *filler, CirEntity entity,
                       const CirRoom *room)
{
    const CirModel *model =
        cir_assets_data(filler->context->assets, &cir_model_resource, room->model);
    const CirAffine place = cir_spaces_box(cir_spaces_place(filler, entity), room->offset,
                                           glms_vec3_scale(room->size, 2));

    for (uint32_t i = 0; model != NULL && i < model->parts.count; i++) {
        if (!take_part(hull, model, &CIR_ITEMS(model->parts)[i], &place)) {
            warn_once(filler, entity, "room",
                      "is left out: give it a model with at most 32 faces and 256 triangles");
            return false;
        }
    }
    return model != NULL;
}

// Each plane is pushed out until it has all the corners before it, so even a dented model gives a
// convex room.
static bool add_hull(CirScene *scene, const Hull *hull)
{
    CirSceneSpaces *spaces = &scene->spaces;
    CirSceneRoom *room = CIR_ARRAY_PUSH(scene->heap, spaces->rooms);
    if (room == NULL) {
        return false;
    }

    *room = (CirSceneRoom){CIR_BOUNDS_EMPTY, spaces->planes.count, hull->normal_count};
    for (uint32_t i = 0; i < hull->corner_count; i++) {
        room->bounds = cir_bounds_add_point(room->bounds, hull->corners[i]);
    }

    for (uint32_t i = 0; i < hull->normal_count; i++) {
        float least = INFINITY;
        for (uint32_t j = 0; j < hull->corner_count; j++) {
            least = CIR_MIN(least, glms_vec3_dot(hull->normals[i], hull->corners[j]));
        }

        CirVec4 *plane = CIR_ARRAY_PUSH(scene->heap, spaces->planes);
        if (plane == NULL) {
            return false;
        }
        *plane = glms_vec4(hull->normals[i], -least);
    }
    return true;
}

static bool add_room(const CirSpacesFiller *filler, CirEntity entity, const CirRoom *room)
{
    Hull hull;
    hull.corner_count = 0;
    hull.normal_count = 0;

    if (room->model == 0) {
        const CirAffine box =
            cir_spaces_box(cir_spaces_place(filler, entity), room->offset, room->size);
        take_box(&hull, &box);
    } else if (!take_model(&hull, filler, entity, room)) {
        return true;
    }

    if (hull.normal_count < 4) {
        warn_once(filler, entity, "room", "is left out, since it is flat; give it some depth");
        return true;
    }
    return add_hull(filler->scene, &hull);
}

// Portals

CirAffine cir_portal_box(const CirAffine *place, const CirRoomPortal *portal)
{
    const float scale = glms_vec3_norm(cir_affine_column(place, 2));
    const CirVec3 size = {{portal->size.x, portal->size.y, portal->depth / fmaxf(scale, 1e-6f)}};
    return cir_spaces_box(place, glms_vec3_zero(), size);
}

// The outer three quarters of one side of a doorway: a room may end a little past the opening.
typedef struct Side {
    CirAffine box;
    CirBounds bounds;
    bool has_room;
} Side;

static Side side_of(const CirAffine *doorway, float sign)
{
    const CirVec3 size = {{2 * TRIED_SHARE, 2 * TRIED_SHARE, 0.75f}};
    const CirAffine box = cir_spaces_box(doorway, (CirVec3){{0, 0, 0.625f * sign}}, size);
    return (Side){box, cir_bounds_transform((CirBounds){{{-1, -1, -1}}, {{1, 1, 1}}}, &box)};
}

static bool touches_room(const CirSceneSpaces *spaces, const CirSceneRoom *room, const Side *side)
{
    for (int axis = 0; axis < 3; axis++) {
        if (side->bounds.min.raw[axis] > room->bounds.max.raw[axis] ||
            side->bounds.max.raw[axis] < room->bounds.min.raw[axis]) {
            return false;
        }
    }

    const CirVec4 center = glms_vec4(cir_affine_column(&side->box, 3), 1);
    for (uint32_t i = 0; i < room->plane_count; i++) {
        const CirVec4 plane = spaces->planes.items[room->first_plane + i];
        if (glms_vec4_dot(plane, center) < -cir_spaces_reach(&side->box, glms_vec3(plane))) {
            return false;
        }
    }
    return true;
}

static bool link_if_beside(CirScene *scene, uint32_t room, bool is_in_front, bool is_behind)
{
    if (!is_in_front && !is_behind) {
        return true;
    }

    CirPortalLink *link = CIR_ARRAY_PUSH(scene->heap, scene->spaces.links);
    if (link != NULL) {
        *link = (CirPortalLink){room, is_in_front - is_behind};
    }
    return link != NULL;
}

static bool link_portal(CirScene *scene, CirScenePortal *portal)
{
    const CirSceneSpaces *spaces = &scene->spaces;
    Side front = side_of(&portal->box, 1);
    Side back = side_of(&portal->box, -1);

    for (uint32_t i = 0; i < spaces->rooms.count; i++) {
        const bool is_in_front = touches_room(spaces, &spaces->rooms.items[i], &front);
        const bool is_behind = touches_room(spaces, &spaces->rooms.items[i], &back);
        front.has_room |= is_in_front;
        back.has_room |= is_behind;
        if (!link_if_beside(scene, i, is_in_front, is_behind)) {
            return false;
        }
    }

    const bool is_linked = link_if_beside(scene, CIR_OUTSIDE, !front.has_room, !back.has_room);
    portal->link_count = spaces->links.count - portal->first_link;
    return is_linked;
}

static bool add_portal(const CirSpacesFiller *filler, CirEntity entity, const CirRoomPortal *source)
{
    CirSceneSpaces *spaces = &filler->scene->spaces;
    CirScenePortal *portal = CIR_ARRAY_PUSH(filler->scene->heap, spaces->portals);
    if (portal == NULL) {
        return false;
    }

    portal->box = cir_portal_box(cir_spaces_place(filler, entity), source);
    portal->first_link = spaces->links.count;
    portal->is_shut = cir_spaces_are_sealed(spaces, &portal->box);
    if (!link_portal(filler->scene, portal)) {
        return false;
    }

    if (portal->link_count == 1) {
        const bool is_outside = spaces->links.items[portal->first_link].room == CIR_OUTSIDE;
        warn_once(filler, entity, "portal",
                  is_outside ? "touches no room; put it in a room's wall, or raise its \"depth\""
                             : "has the same room on both sides; put it in that room's wall, with "
                               "its Z through the opening");
    }
    return true;
}

bool cir_spaces_add_rooms(const CirSpacesFiller *filler)
{
    const CirComponentArray rooms = cir_component_array(filler->context, &cir_room_component);
    for (uint32_t i = 0; i < rooms.count; i++) {
        if (cir_spaces_place(filler, rooms.entities[i]) != NULL &&
            !add_room(filler, rooms.entities[i], (const CirRoom *)rooms.items + i)) {
            return false;
        }
    }

    const CirComponentArray portals = cir_component_array(filler->context, &cir_portal_component);
    for (uint32_t i = 0; i < portals.count; i++) {
        if (cir_spaces_place(filler, portals.entities[i]) != NULL &&
            !add_portal(filler, portals.entities[i], (const CirRoomPortal *)portals.items + i)) {
            return false;
        }
    }
    return true;
}
