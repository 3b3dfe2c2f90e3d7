#include "render/visibility/room_sight.h"

#include <cglm/struct.h>

// In metres. A wall that comes this near to a room's edge is seen from both sides of that.
#define SPARE 0.05f

// A room reaches this far into its walls, and a wall may be this thick. A near plane that cuts into
// one shows what is beyond.
#define WALL_OVERLAP 0.1f
#define WALL_THICKNESS 0.5f

#define EDGE (1 + CIR_EYE_SLACK)
#define WHOLE_WINDOW ((CirWindow){{{-EDGE, -EDGE}}, {{EDGE, EDGE}}})
#define EMPTY_WINDOW ((CirWindow){{{INFINITY, INFINITY}}, {{-INFINITY, -INFINITY}}})

typedef struct Search {
    const CirSceneSpaces *spaces;
    const CirEye *eye;
    CirWindow *rooms; // And then the outside.
    CirWindow *doorways;
    CirWindow *openings;
} Search;

static bool is_empty(CirWindow window)
{
    return !(window.min.x < window.max.x && window.min.y < window.max.y);
}

// True if that made it larger.
static bool widen(CirWindow *window, CirWindow other)
{
    if (is_empty(other)) {
        return false;
    }

    const CirWindow before = *window;
    *window =
        (CirWindow){glms_vec2_minv(before.min, other.min), glms_vec2_maxv(before.max, other.max)};
    return !glms_vec2_eqv(window->min, before.min) || !glms_vec2_eqv(window->max, before.max);
}

static bool touches_bounds(const CirBounds *bounds, const CirBox *box)
{
    for (int axis = 0; axis < 3; axis++) {
        const float reach = box->half_size.raw[axis] + SPARE;
        if (box->center.raw[axis] - reach > bounds->max.raw[axis] ||
            box->center.raw[axis] + reach < bounds->min.raw[axis]) {
            return false;
        }
    }
    return true;
}

// Whether some of the box is before each of the room's planes; or, with `is_whole`, all of it.
static bool is_in_room(const CirSceneSpaces *spaces, const CirSceneRoom *room, const CirBox *box,
                       bool is_whole)
{
    if (!touches_bounds(&room->bounds, box)) {
        return false;
    }

    for (uint32_t i = 0; i < room->plane_count; i++) {
        const CirVec4 plane = spaces->planes.items[room->first_plane + i];
        const float reach = cir_box_reach(box, plane);
        const float least = is_whole ? reach + SPARE / 50 : -reach - SPARE;
        if (!(cir_plane_distance(plane, box->center) >= least)) {
            return false;
        }
    }
    return true;
}

static bool is_partly_outside(const CirSceneSpaces *spaces, const CirBox *box)
{
    for (uint32_t i = 0; i < spaces->rooms.count; i++) {
        if (is_in_room(spaces, &spaces->rooms.items[i], box, true)) {
            return false;
        }
    }
    return true;
}

static CirBounds bounds_of_doorway(const CirScenePortal *portal)
{
    return cir_bounds_transform((CirBounds){{{-1, -1, -1}}, {{1, 1, 1}}}, &portal->box);
}

static void add_point(CirWindow *window, CirVec4 clip)
{
    const CirVec2 point = {{clip.x / clip.w, clip.y / clip.w}};
    window->min = glms_vec2_minv(window->min, glms_vec2_subs(point, CIR_EYE_SLACK));
    window->max = glms_vec2_maxv(window->max, glms_vec2_adds(point, CIR_EYE_SLACK));
}

// Around what there is of the opening beyond the near plane.
static CirWindow window_of_opening(const CirScenePortal *portal, const CirEye *eye)
{
    static const CirVec3 local[] = {{{-1, -1, 0}}, {{1, -1, 0}}, {{1, 1, 0}}, {{-1, 1, 0}}};
    CirVec4 corners[4];
    for (int i = 0; i < 4; i++) {
        const CirVec3 corner = cir_affine_point(&portal->box, local[i]);
        corners[i] = glms_mat4_mulv(eye->view_projection, glms_vec4(corner, 1));
    }

    CirWindow window = EMPTY_WINDOW;
    for (int i = 0; i < 4; i++) {
        const CirVec4 from = corners[i];
        const CirVec4 to = corners[(i + 1) % 4];
        if (from.z >= 0) {
            add_point(&window, from);
        }
        if ((from.z >= 0) != (to.z >= 0)) {
            add_point(&window, glms_vec4_lerp(from, to, from.z / (from.z - to.z)));
        }
    }
    return window;
}

static CirWindow *window_of_link(const Search *search, const CirPortalLink *link)
{
    return &search->rooms[link->room == CIR_OUTSIDE ? search->spaces->rooms.count : link->room];
}

// From a doorway, both of its sides may be in plain view.
static void start(const Search *search)
{
    const CirSceneSpaces *spaces = search->spaces;
    const CirBox box = cir_box_of_bounds(&search->eye->start, WALL_OVERLAP);
    const bool is_outside = is_partly_outside(spaces, &box);
    const CirBox reach = cir_box_of_bounds(&search->eye->start, is_outside ? WALL_THICKNESS : 0);
    for (uint32_t i = 0; i < spaces->rooms.count; i++) {
        const bool is_here = is_in_room(spaces, &spaces->rooms.items[i], &reach, false);
        search->rooms[i] = is_here ? WHOLE_WINDOW : EMPTY_WINDOW;
    }
    search->rooms[spaces->rooms.count] = is_outside ? WHOLE_WINDOW : EMPTY_WINDOW;

    for (uint32_t i = 0; i < spaces->portals.count; i++) {
        const CirScenePortal *portal = &spaces->portals.items[i];
        const CirBounds bounds = bounds_of_doorway(portal);
        const bool is_here = touches_bounds(&bounds, &box) && (is_outside || !portal->is_shut);
        for (uint32_t j = 0; is_here && j < portal->link_count; j++) {
            *window_of_link(search, &spaces->links.items[portal->first_link + j]) = WHOLE_WINDOW;
        }
        search->doorways[i] = EMPTY_WINDOW;
        search->openings[i] =
            portal->is_shut ? EMPTY_WINDOW : window_of_opening(portal, search->eye);
    }
}

// Above 0 if the eye is along the portal's Z.
static float side_of_eye(const CirScenePortal *portal, CirVec4 eye)
{
    const CirAffine *box = &portal->box;
    const CirVec3 normal = glms_vec3_cross(cir_affine_column(box, 0), cir_affine_column(box, 1));
    const CirVec3 to_eye = glms_vec3_muladds(cir_affine_column(box, 3), -eye.w, glms_vec3(eye));
    return glms_vec3_dot(normal, to_eye) * glms_vec3_dot(normal, cir_affine_column(box, 2));
}

// True if more is now seen of what is beyond it.
static bool look_through(const Search *search, uint32_t index)
{
    const CirScenePortal *portal = &search->spaces->portals.items[index];
    const CirPortalLink *links = &search->spaces->links.items[portal->first_link];
    const float side = side_of_eye(portal, search->eye->position);

    CirWindow *doorway = &search->doorways[index];
    for (uint32_t i = 0; i < portal->link_count; i++) {
        if ((float)links[i].side * side >= 0) {
            widen(doorway, *window_of_link(search, &links[i]));
        }
    }

    const CirWindow beyond = {glms_vec2_maxv(doorway->min, search->openings[index].min),
                              glms_vec2_minv(doorway->max, search->openings[index].max)};
    bool has_spread = false;
    for (uint32_t i = 0; i < portal->link_count; i++) {
        if ((float)links[i].side * side <= 0) {
            has_spread |= widen(window_of_link(search, &links[i]), beyond);
        }
    }
    return has_spread;
}

static CirFrustum frustum_through(CirWindow window, const CirEye *eye)
{
    const mat4s rows = glms_mat4_transpose(eye->view_projection);
    CirFrustum frustum = eye->frustum;
    frustum.planes[GLM_LEFT] = glms_vec4_muladds(rows.col[3], -window.min.x, rows.col[0]);
    frustum.planes[GLM_BOTTOM] = glms_vec4_muladds(rows.col[3], -window.min.y, rows.col[1]);
    frustum.planes[GLM_RIGHT] =
        glms_vec4_sub(glms_vec4_scale(rows.col[3], window.max.x), rows.col[0]);
    frustum.planes[GLM_TOP] =
        glms_vec4_sub(glms_vec4_scale(rows.col[3], window.max.y), rows.col[1]);
    return frustum;
}

static void list_cells(CirRoomSight *sight, const Search *search)
{
    const CirSceneSpaces *spaces = search->spaces;
    sight->cells.count = 0;
    for (uint32_t i = 0; i < spaces->rooms.count; i++) {
        const CirSceneRoom *room = &spaces->rooms.items[i];
        if (!is_empty(search->rooms[i])) {
            sight->cells.items[sight->cells.count++] =
                (CirSeenCell){room, room->bounds, frustum_through(search->rooms[i], search->eye)};
        }
    }

    for (uint32_t i = 0; i < spaces->portals.count; i++) {
        if (!is_empty(search->doorways[i])) {
            sight->cells.items[sight->cells.count++] =
                (CirSeenCell){NULL, bounds_of_doorway(&spaces->portals.items[i]),
                              frustum_through(search->doorways[i], search->eye)};
        }
    }

    const CirWindow outside = search->rooms[spaces->rooms.count];
    sight->sees_outside = !is_empty(outside);
    sight->outside = frustum_through(sight->sees_outside ? outside : WHOLE_WINDOW, search->eye);
}

bool cir_room_sight_find(CirRoomSight *sight, CirHeap *heap, const CirSceneSpaces *spaces,
                         const CirEye *eye)
{
    const size_t room_count = spaces->rooms.count;
    const size_t portal_count = spaces->portals.count;
    sight->spaces = NULL;
    if (room_count == 0) {
        return true;
    }
    if (!CIR_ARRAY_RESERVE(heap, sight->windows, room_count + 1 + 2 * portal_count) ||
        !CIR_ARRAY_RESERVE(heap, sight->cells, room_count + portal_count)) {
        return false;
    }

    CirWindow *doorways = sight->windows.items + room_count + 1;
    const Search search = {spaces, eye, sight->windows.items, doorways, doorways + portal_count};
    start(&search);
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (uint32_t i = 0; i < portal_count; i++) {
            has_spread |= look_through(&search, i);
        }
    }

    list_cells(sight, &search);
    sight->spaces = spaces;
    return true;
}

bool cir_room_sight_reaches(const CirRoomSight *sight, const CirBox *box)
{
    for (uint32_t i = 0; i < sight->cells.count; i++) {
        const CirSeenCell *cell = &sight->cells.items[i];
        const bool touches = cell->room == NULL ? touches_bounds(&cell->bounds, box)
                                                : is_in_room(sight->spaces, cell->room, box, false);
        if (touches && cir_frustum_touches(&cell->frustum, box)) {
            return true;
        }
    }
    return sight->sees_outside && cir_frustum_touches(&sight->outside, box) &&
           is_partly_outside(sight->spaces, box);
}

void cir_room_sight_free(CirRoomSight *sight, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, sight->cells);
    CIR_ARRAY_FREE(heap, sight->windows);
}
