#include "physics/touch/face.h"

// A hull's point that is this near to a triangle's plane, in metres, is a corner of the same face.
#define SAME_PLANE 1e-4

// The sine of the tilt below which a cylinder's end counts as level.
#define LEVEL 0.02

#define DIAGONAL 0.70710678118654752

static void add_corner(CirFace *face, CirPoint corner)
{
    if (face->count < CIR_COUNT(face->corners)) {
        face->corners[face->count++] = corner;
    }
}

// Each of these works in the shape's own space.

static void find_box_face(CirPoint half, CirPoint direction, CirFace *face)
{
    int axis = fabs(direction.x) > fabs(direction.y) ? 0 : 1;
    axis = fabs(direction.z) > fabs(direction.raw[axis]) ? 2 : axis;
    face->normal.raw[axis] = direction.raw[axis] < 0 ? -1 : 1;

    static const double signs[4][2] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    for (int i = 0; i < 4; i++) {
        CirPoint corner = face->normal;
        corner.raw[(axis + 1) % 3] = signs[i][0];
        corner.raw[(axis + 2) % 3] = signs[i][1];
        add_corner(face, cir_point_multiply(corner, half));
    }
}

static void find_line(double half_length, CirPoint shift, CirFace *face)
{
    add_corner(face, cir_point_add(shift, (CirPoint){{0, half_length, 0}}));
    if (half_length > 0) {
        add_corner(face, cir_point_add(shift, (CirPoint){{0, -half_length, 0}}));
    }
}

// An end is taken as an octagon. That turns to put a corner lowest, except when it is level, where
// it would never keep still.
static void find_cylinder_face(CirPoint half, CirPoint direction, CirFace *face)
{
    const CirPoint aside = {{direction.x, 0, direction.z}};
    if (fabs(direction.y) < DIAGONAL) {
        find_line(half.y, cir_point_scale(cir_point_unit(aside), half.x), face);
        return;
    }

    face->normal.y = direction.y < 0 ? -1 : 1;
    CirPoint spoke = cir_point_length(aside) < LEVEL ? (CirPoint){{1}} : cir_point_unit(aside);
    for (int i = 0; i < 8; i++) {
        add_corner(face, cir_point_multiply(cir_point_add(spoke, face->normal), half));
        spoke = cir_point_scale((CirPoint){{spoke.x - spoke.z, 0, spoke.x + spoke.z}}, DIAGONAL);
    }
}

static CirPoint hull_point(const CirFigure *hull, uint32_t index)
{
    return cir_point_multiply(cir_point(CIR_ITEMS(hull->cooked->points)[index]), hull->size);
}

static uint32_t furthest_point(const CirFigure *hull, CirPoint direction)
{
    uint32_t best = 0;
    double furthest = -INFINITY;
    for (uint32_t i = 0; i < hull->cooked->points.count; i++) {
        const double along = cir_point_dot(hull_point(hull, i), direction);
        best = along > furthest ? i : best;
        furthest = CIR_MAX(furthest, along);
    }
    return best;
}

// Of the triangles at one point, the normal that is most like a direction. Zero if none faces it.
static CirPoint best_normal_at(const CirFigure *hull, uint32_t point, CirPoint direction)
{
    const CirCooked *cooked = hull->cooked;
    const bool is_mirrored = hull->size.x * hull->size.y * hull->size.z < 0;
    CirPoint best = {{0}};
    for (uint32_t i = 0; i < cooked->triangles.count; i++) {
        const uint32_t *indices = CIR_ITEMS(cooked->triangles)[i].corners;
        if (indices[0] != point && indices[1] != point && indices[2] != point) {
            continue;
        }

        CirPoint corners[3];
        cir_cooked_corners(cooked, i, hull->size, corners);
        const CirPoint normal = cir_point_scale(cir_triangle_normal(corners), is_mirrored ? -1 : 1);
        best = cir_point_dot(normal, direction) > cir_point_dot(best, direction) ? normal : best;
    }
    return best;
}

// Puts the points in order round the face, as seen from one of them, to which they all lie within a
// half turn. Of very many, only some are kept.
static void add_in_order(CirPoint apex, CirPoint *others, uint32_t count, CirFace *face)
{
    for (uint32_t i = 1; i < count; i++) {
        const CirPoint point = others[i];
        const CirPoint left = cir_point_cross(face->normal, cir_point_sub(point, apex));
        uint32_t place = i;
        for (; place > 0 && cir_point_dot(left, cir_point_sub(others[place - 1], apex)) > 0;
             place--) {
            others[place] = others[place - 1];
        }
        others[place] = point;
    }

    const uint32_t stride = count / CIR_FACE_CORNERS + 1;
    add_corner(face, apex);
    for (uint32_t i = stride - 1; i < count; i += stride) {
        add_corner(face, others[i]);
    }
}

static void find_hull_face(const CirFigure *hull, CirPoint direction, CirFace *face)
{
    const uint32_t furthest = furthest_point(hull, direction);
    const CirPoint tip = hull_point(hull, furthest);
    const CirPoint normal = best_normal_at(hull, furthest, direction);

    CirPoint points[CIR_MAX_HULL_POINTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < CIR_MIN(hull->cooked->points.count, CIR_COUNT(points)); i++) {
        points[count] = hull_point(hull, i);
        count += fabs(cir_point_dot(cir_point_sub(points[count], tip), normal)) < SAME_PLANE;
    }

    if (count < 3 || cir_point_length(normal) == 0) {
        add_corner(face, tip);
    } else {
        face->normal = normal;
        add_in_order(points[0], points + 1, count - 1, face);
    }
}

void cir_figure_face(const CirFigure *figure, CirPoint direction, CirFace *face)
{
    const CirConvex convex = cir_figure_convex(figure);
    const CirPoint own = cir_basis_turn_in(&figure->basis, direction);
    face->count = 0;
    face->normal = (CirPoint){{0}};

    if (figure->kind == CIR_SHAPE_BOX) {
        find_box_face(convex.extent, own, face);
    } else if (figure->kind == CIR_SHAPE_CYLINDER) {
        find_cylinder_face(convex.extent, own, face);
    } else if (figure->kind == CIR_SHAPE_CONVEX) {
        find_hull_face(figure, own, face);
    } else {
        find_line(convex.extent.y, cir_point_scale(own, convex.radius), face);
    }

    face->normal = cir_basis_turn_out(&figure->basis, face->normal);
    for (uint32_t i = 0; i < face->count; i++) {
        face->corners[i] = cir_basis_move_out(&figure->basis, face->corners[i]);
    }
}

void cir_triangle_face(const CirPoint corners[3], CirPoint direction, CirFace *face)
{
    const CirPoint normal = cir_triangle_normal(corners);
    face->normal = cir_point_scale(normal, cir_point_dot(normal, direction) < 0 ? -1 : 1);
    face->count = 0;
    for (int i = 0; i < 3; i++) {
        add_corner(face, corners[i]);
    }
}

// Keeps what is on the side of a plane that `inward` points to, as Sutherland and Hodgman do.
static void cut(CirFace *face, CirPoint origin, CirPoint inward)
{
    CirPoint corners[CIR_COUNT(face->corners)];
    double heights[CIR_COUNT(face->corners)];
    const uint32_t count = face->count;
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = face->corners[i];
        heights[i] = cir_point_dot(cir_point_sub(corners[i], origin), inward);
    }

    face->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t next = i + 1 == count ? 0 : i + 1;
        const bool is_way_back = count == 2 && i == 1;
        if (heights[i] >= 0) {
            add_corner(face, corners[i]);
        }
        if ((heights[i] >= 0) != (heights[next] >= 0) && !is_way_back) {
            const CirPoint edge = cir_point_sub(corners[next], corners[i]);
            const double fraction = heights[i] / (heights[i] - heights[next]);
            add_corner(face, cir_point_add_scaled(corners[i], edge, fraction));
        }
    }
}

void cir_face_clip(CirFace *face, const CirFace *over, CirPoint direction)
{
    CirPoint middle = {{0}};
    for (uint32_t i = 0; i < over->count; i++) {
        middle = cir_point_add_scaled(middle, over->corners[i], 1.0 / over->count);
    }

    for (uint32_t i = 0; i < over->count; i++) {
        const CirPoint start = over->corners[i];
        const CirPoint edge = cir_point_sub(over->corners[(i + 1) % over->count], start);
        const CirPoint across = over->count == 2 ? edge : cir_point_cross(direction, edge);
        const bool is_inward = cir_point_dot(across, cir_point_sub(middle, start)) >= 0;
        cut(face, start, cir_point_scale(across, is_inward ? 1 : -1));
    }
}
