// The distance between two cores, by Gilbert, Johnson and Keerthi's method: the point of their
// Minkowski difference that is nearest to the origin, closed in on by a simplex.
#include "physics/geometry/convex.h"

enum {
    MAX_STEPS = 64
};

// A step that promises less than this share of the distance is not taken.
#define LEAST_GAIN 1e-12

// Cores this near have no direction between them.
#define LEAST_DISTANCE 1e-9

typedef struct Vertex {
    CirPoint difference;
    CirPoint on_second;
} Vertex;

typedef struct Simplex {
    Vertex vertices[4];
    double weights[4];
    uint32_t count;
    CirPoint nearest;
    double distance_squared;
} Simplex;

// Each of these finds where the origin falls on the simplex's line, plane or space, and gives
// whether that is within the simplex.

static bool project_on_segment(Simplex *simplex)
{
    const CirPoint start = simplex->vertices[0].difference;
    const CirPoint edge = cir_point_sub(simplex->vertices[1].difference, start);
    const double along = -cir_point_dot(start, edge);
    const double whole = cir_point_dot(edge, edge);
    if (along <= 0 || along >= whole) {
        return false;
    }

    simplex->weights[1] = along / whole;
    simplex->weights[0] = 1 - simplex->weights[1];
    simplex->nearest = cir_point_add_scaled(start, edge, simplex->weights[1]);
    return true;
}

static bool project_on_triangle(Simplex *simplex)
{
    const CirPoint start = simplex->vertices[0].difference;
    const CirPoint first = cir_point_sub(simplex->vertices[1].difference, start);
    const CirPoint second = cir_point_sub(simplex->vertices[2].difference, start);
    const CirPoint normal = cir_point_cross(first, second);
    const double whole = cir_point_dot(normal, normal);
    if (whole <= 1e-20 * cir_point_dot(first, first) * cir_point_dot(second, second)) {
        return false;
    }

    double *weights = simplex->weights;
    weights[1] = cir_point_dot(cir_point_cross(second, start), normal) / whole;
    weights[2] = cir_point_dot(cir_point_cross(start, first), normal) / whole;
    weights[0] = 1 - weights[1] - weights[2];
    simplex->nearest = cir_point_scale(normal, cir_point_dot(normal, start) / whole);
    return weights[0] > 0 && weights[1] > 0 && weights[2] > 0;
}

static bool project_in_tetrahedron(Simplex *simplex)
{
    const CirPoint start = simplex->vertices[0].difference;
    CirPoint edges[3];
    double box = 1;
    for (uint32_t i = 0; i < 3; i++) {
        edges[i] = cir_point_sub(simplex->vertices[i + 1].difference, start);
        box *= cir_point_dot(edges[i], edges[i]);
    }
    const double whole = cir_point_dot(edges[0], cir_point_cross(edges[1], edges[2]));
    if (whole * whole <= 1e-26 * box) {
        return false;
    }

    double *weights = simplex->weights;
    weights[0] = 1;
    for (uint32_t i = 0; i < 3; i++) {
        const CirPoint across = cir_point_cross(edges[(i + 1) % 3], edges[(i + 2) % 3]);
        weights[i + 1] = -cir_point_dot(start, across) / whole;
        weights[0] -= weights[i + 1];
    }
    simplex->nearest = (CirPoint){{0}};
    return weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0 && weights[3] >= 0;
}

static bool project(Simplex *simplex)
{
    switch (simplex->count) {
    case 1:
        simplex->weights[0] = 1;
        simplex->nearest = simplex->vertices[0].difference;
        return true;
    case 2:
        return project_on_segment(simplex);
    case 3:
        return project_on_triangle(simplex);
    default:
        return project_in_tetrahedron(simplex);
    }
}

// Tries every face that has the new vertex, which rounding cannot mislead as it can a choice by
// regions. Gives whether one is nearer than the simplex was.
static bool grow(Simplex *simplex, Vertex added)
{
    const Simplex old = *simplex;
    Simplex face = {.vertices = {added}};
    for (uint32_t kept = 0; kept < 1U << old.count; kept++) {
        face.count = 1;
        for (uint32_t i = 0; i < old.count; i++) {
            if (kept & (1U << i)) {
                face.vertices[face.count++] = old.vertices[i];
            }
        }

        if (project(&face)) {
            face.distance_squared = cir_point_dot(face.nearest, face.nearest);
            if (face.distance_squared < simplex->distance_squared) {
                *simplex = face;
            }
        }
    }
    return simplex->distance_squared < old.distance_squared;
}

static Vertex vertex_against(const CirConvex *first, const CirConvex *second, CirPoint normal)
{
    const CirPoint on_first = cir_convex_support(first, cir_point_scale(normal, -1));
    const CirPoint on_second = cir_convex_support(second, normal);
    return (Vertex){cir_point_sub(on_first, on_second), on_second};
}

// Most questions are about something that stands on a floor or by a wall. If the point of a core
// that is nearest to the plane of a box's face lies over that face, no search is needed.
static bool touches_face(const CirConvex *first, const CirConvex *box, CirTouch *touch)
{
    const CirPoint *axes = box->basis.axes;
    const CirPoint middle = cir_basis_move_in(&box->basis, first->basis.origin);
    int up = 0;
    for (int i = 1; i < 3; i++) {
        if (fabs(middle.raw[i]) - box->extent.raw[i] > fabs(middle.raw[up]) - box->extent.raw[up]) {
            up = i;
        }
    }

    const int along = (up + 1) % 3;
    const int across = (up + 2) % 3;
    const double side = middle.raw[up] < 0 ? -1 : 1;
    const CirPoint lowest = cir_convex_support(first, cir_point_scale(axes[up], -side));
    const CirPoint offset = cir_point_sub(lowest, box->basis.origin);
    if (fabs(cir_point_dot(offset, axes[along])) >= box->extent.raw[along] ||
        fabs(cir_point_dot(offset, axes[across])) >= box->extent.raw[across]) {
        return false;
    }

    // The axes were floats, so they are not quite square, and that would show on a long ramp.
    const CirPoint normal =
        cir_point_scale(cir_point_unit(cir_point_cross(axes[along], axes[across])), side);
    const CirPoint from_face = cir_point_add_scaled(offset, axes[up], -side * box->extent.raw[up]);
    const double gap = cir_point_dot(from_face, normal);
    *touch = (CirTouch){cir_point_add_scaled(lowest, normal, -gap), normal, gap};
    return gap > LEAST_DISTANCE;
}

static CirTouch search(const CirConvex *first, const CirConvex *second, CirPoint guess)
{
    const double least_squared = LEAST_DISTANCE * LEAST_DISTANCE;
    Simplex simplex = {.distance_squared = INFINITY};
    grow(&simplex, vertex_against(first, second, guess));

    for (uint32_t step = 0; step < MAX_STEPS && simplex.distance_squared > least_squared; step++) {
        const Vertex next = vertex_against(first, second, simplex.nearest);
        const double gain =
            simplex.distance_squared - cir_point_dot(simplex.nearest, next.difference);
        if (gain <= LEAST_GAIN * simplex.distance_squared || !grow(&simplex, next)) {
            break;
        }
    }

    CirTouch touch = {0};
    for (uint32_t i = 0; i < simplex.count; i++) {
        touch.position =
            cir_point_add_scaled(touch.position, simplex.vertices[i].on_second, simplex.weights[i]);
    }
    if (simplex.distance_squared > least_squared) {
        touch.gap = sqrt(simplex.distance_squared);
        touch.normal = cir_point_scale(simplex.nearest, 1 / touch.gap);
    }
    return touch;
}

CirTouch cir_cores_touch(const CirConvex *first, const CirConvex *second, CirPoint guess)
{
    CirTouch touch;
    const bool is_plain = second->kind == CIR_CORE_BOX && touches_face(first, second, &touch);
    return is_plain ? touch : search(first, second, guess);
}
