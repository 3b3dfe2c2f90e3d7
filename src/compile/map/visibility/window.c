#include "compile/map/visibility/window.h"

#include "compile/lightmap/atlas.h"

#include <cglm/struct.h>
#include <string.h>

// A beam's plane is followed far beyond its windows, which magnifies an error, so it gets less
// room.
#define BEAM_THICKNESS (CIR_WINDOW_THICKNESS / 10)

static void make_rectangle(const CirVec3 *points, uint32_t count, CirVec3 normal, CirWindow *window)
{
    CirVec3 axes[2];
    cir_chart_axes(normal, axes);
    CirChart box = CIR_CHART_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        const CirVec3 offset = glms_vec3_sub(points[i], points[0]);
        cir_chart_add_point(
            &box, (CirVec2){{glms_vec3_dot(offset, axes[0]), glms_vec3_dot(offset, axes[1])}});
    }

    const CirVec2 corners[] = {
        box.min, {{box.max.x, box.min.y}}, box.max, {{box.min.x, box.max.y}}};
    window->count = CIR_COUNT(corners);
    for (uint32_t i = 0; i < window->count; i++) {
        const CirPoint along =
            cir_point_add_scaled(cir_point(points[0]), cir_point(axes[0]), corners[i].x);
        window->points[i] = cir_point_add_scaled(along, cir_point(axes[1]), corners[i].y);
    }
}

void cir_window_make(const CirVec3 *points, uint32_t count, CirVec3 normal, CirWindow *window)
{
    if (count > CIR_WINDOW_MAX_POINTS) {
        make_rectangle(points, count, normal, window);
        return;
    }

    window->count = count;
    for (uint32_t i = 0; i < count; i++) {
        window->points[i] = cir_point(points[i]);
    }
}

void cir_window_copy(const CirWindow *window, CirWindow *copy)
{
    copy->count = window->count;
    memcpy(copy->points, window->points, window->count * sizeof *window->points);
}

bool cir_window_reaches(const CirWindow *window, const CirSightPlane *plane)
{
    for (uint32_t i = 0; i < window->count; i++) {
        if (cir_sight_height(plane, window->points[i]) > CIR_WINDOW_THICKNESS) {
            return true;
        }
    }
    return false;
}

// Leaves the window whole if the part has too many points.
static void cut(CirWindow *window, const double *heights)
{
    CirPoint kept[2 * CIR_WINDOW_MAX_POINTS];
    uint32_t count = 0;
    for (uint32_t i = 0, last = window->count - 1; i < window->count; last = i++) {
        if (heights[last] * heights[i] < 0) {
            const CirPoint edge = cir_point_sub(window->points[i], window->points[last]);
            const double share = heights[last] / (heights[last] - heights[i]);
            kept[count++] = cir_point_add_scaled(window->points[last], edge, share);
        }
        if (heights[i] >= 0) {
            kept[count++] = window->points[i];
        }
    }

    if (count <= CIR_WINDOW_MAX_POINTS) {
        window->count = count;
        memcpy(window->points, kept, count * sizeof *kept);
    }
}

bool cir_window_clip(CirWindow *window, const CirSightPlane *plane)
{
    double heights[CIR_WINDOW_MAX_POINTS];
    bool has_front = false;
    bool has_back = false;
    for (uint32_t i = 0; i < window->count; i++) {
        const double height = cir_sight_height(plane, window->points[i]);
        heights[i] = fabs(height) > CIR_WINDOW_THICKNESS ? height : 0;
        has_front |= heights[i] > 0;
        has_back |= heights[i] < 0;
    }

    if (has_front && has_back) {
        cut(window, heights);
    }
    return has_front;
}

bool cir_window_clip_to_beam(CirWindow *window, const CirBeam *beam)
{
    for (uint32_t i = 0; i < beam->count; i++) {
        if (!cir_window_clip(window, &beam->planes[i])) {
            return false;
        }
    }
    return true;
}

// 1 if the window is in front of the plane, -1 if behind, and 0 if it is across or in it. The
// plane's normal may have any length, which `margin` allows for.
static int side_of(const CirWindow *window, const CirSightPlane *plane, double margin)
{
    bool has_front = false;
    bool has_back = false;
    for (uint32_t i = 0; i < window->count; i++) {
        const double height = cir_sight_height(plane, window->points[i]);
        has_front |= height > margin;
        has_back |= height < -margin;
    }
    return has_front - has_back;
}

// Looks for a plane through an edge of `hinge` and a corner of `other` that has one on each side.
// It faces `other`.
static bool find_divider(const CirWindow *hinge, CirPoint start, CirPoint edge,
                         const CirWindow *other, CirSightPlane *divider)
{
    for (uint32_t i = 0; i < other->count; i++) {
        const CirPoint normal = cir_point_cross(edge, cir_point_sub(other->points[i], start));
        const double length = cir_point_length(normal);
        if (length < CIR_WINDOW_THICKNESS) {
            continue;
        }

        const CirSightPlane plane = {normal, cir_point_dot(normal, start)};
        const int side = side_of(other, &plane, length * BEAM_THICKNESS);
        if (side != 0 && side_of(hinge, &plane, length * BEAM_THICKNESS) == -side) {
            *divider = (CirSightPlane){cir_point_scale(normal, side / length),
                                       plane.distance * side / length};
            return true;
        }
    }
    return false;
}

static void add_dividers(const CirWindow *hinge, const CirWindow *other, bool faces_hinge,
                         CirBeam *beam)
{
    for (uint32_t i = 0, last = hinge->count - 1; i < hinge->count; last = i++) {
        const CirPoint edge = cir_point_sub(hinge->points[i], hinge->points[last]);
        CirSightPlane divider;
        if (find_divider(hinge, hinge->points[last], edge, other, &divider)) {
            beam->planes[beam->count++] = faces_hinge ? cir_sight_plane_flip(&divider) : divider;
        }
    }
}

void cir_beam_make(const CirWindow *first, const CirWindow *second, CirBeam *beam)
{
    beam->count = 0;
    add_dividers(first, second, false, beam);
    add_dividers(second, first, true, beam);
}
