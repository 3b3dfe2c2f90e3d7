#include "physics/geometry/figure.h"

// A point this near to a face's plane, in metres, is on it.
#define ON_FACE 1e-4

CirFigure cir_figure_of_collider(const CirCollider *collider, const CirCooked *cooked,
                                 const CirAffine *matrix)
{
    CirVec3 position;
    CirQuat rotation;
    CirVec3 scale;
    cir_affine_decompose(matrix, &position, &rotation, &scale);

    const CirVec3 center = cir_affine_point(matrix, collider->offset);
    const CirAffine unscaled = cir_affine_compose(center, rotation, (CirVec3){{1, 1, 1}});
    const CirPoint size = cir_point_multiply(cir_point(collider->size), cir_point(scale));
    return (CirFigure){collider->shape, cir_basis(&unscaled), size, cooked};
}

CirConvex cir_figure_convex(const CirFigure *figure)
{
    const CirPoint size = figure->size;
    const CirPoint half = {{fabs(size.x) / 2, fabs(size.y) / 2, fabs(size.z) / 2}};
    const double radius = CIR_MAX(half.x, half.z);

    switch (figure->kind) {
    case CIR_SHAPE_BOX:
        return (CirConvex){CIR_CORE_BOX, figure->basis, half};
    case CIR_SHAPE_SPHERE:
        return (CirConvex){CIR_CORE_BOX, figure->basis, .radius = CIR_MAX(radius, half.y)};
    case CIR_SHAPE_CAPSULE:
        return (CirConvex){
            CIR_CORE_BOX, figure->basis, {{0, CIR_MAX(half.y - radius, 0), 0}}, radius};
    case CIR_SHAPE_CYLINDER:
        return (CirConvex){CIR_CORE_CYLINDER, figure->basis, {{radius, half.y, radius}}};
    default:
        return (CirConvex){CIR_CORE_HULL, figure->basis, size,
                           .points = CIR_ITEMS(figure->cooked->points),
                           .point_count = figure->cooked->points.count};
    }
}

// Each of these takes a touch in the figure's own space.

static CirPoint face_of_box(CirPoint normal)
{
    int axis = fabs(normal.x) > fabs(normal.y) ? 0 : 1;
    axis = fabs(normal.z) > fabs(normal.raw[axis]) ? 2 : axis;

    CirPoint face = {{0}};
    face.raw[axis] = normal.raw[axis] < 0 ? -1 : 1;
    return face;
}

static CirPoint face_of_cylinder(CirPoint normal)
{
    const CirPoint outward = {{normal.x, 0, normal.z}};
    const bool is_side = cir_point_length(outward) > fabs(normal.y);
    return cir_point_unit(is_side ? outward : (CirPoint){{0, normal.y, 0}});
}

static CirPoint face_of_hull(const CirFigure *figure, CirPoint position, CirPoint normal)
{
    CirPoint best = normal;
    double most_like = 0;
    for (uint32_t i = 0; i < figure->cooked->triangles.count; i++) {
        CirPoint corners[3];
        cir_cooked_corners(figure->cooked, i, figure->size, corners);
        const double turn = figure->size.x * figure->size.y * figure->size.z < 0 ? -1 : 1;
        const CirPoint face = cir_point_scale(cir_triangle_normal(corners), turn);
        const double likeness = cir_point_dot(face, normal);
        const double height = cir_point_dot(face, cir_point_sub(position, corners[0]));
        if (likeness > most_like && fabs(height) < ON_FACE) {
            most_like = likeness;
            best = face;
        }
    }
    return best;
}

static CirPoint face_at(const CirFigure *figure, const CirTouch *touch)
{
    const CirBasis *basis = &figure->basis;
    const CirPoint normal = cir_basis_turn_in(basis, touch->normal);
    switch (figure->kind) {
    case CIR_SHAPE_BOX:
        return cir_basis_turn_out(basis, face_of_box(normal));
    case CIR_SHAPE_CYLINDER:
        return cir_basis_turn_out(basis, face_of_cylinder(normal));
    case CIR_SHAPE_CONVEX:
        return cir_basis_turn_out(
            basis, face_of_hull(figure, cir_basis_move_in(basis, touch->position), normal));
    default:
        return touch->normal;
    }
}

// A search through a mesh or a height field, in its space.
typedef struct Search {
    const CirFigure *figure;
    CirConvex shape;
    CirPoint motion;
    double tie;         // Fractions this close are equal.
    bool starts_inside; // A sweep has found that the shape overlaps a triangle at the start.
    bool mends;
    bool has_hit;
    CirFigureHit hit;
} Search;

// `lead` is by how much the touch beats the best so far, in metres.
static void offer(Search *search, const CirTouch *touch, const CirPoint corners[3], double lead)
{
    const CirPoint face = cir_triangle_normal(corners);
    const double likeness = cir_point_dot(face, touch->normal);
    const double best_likeness = cir_point_dot(search->hit.face, search->hit.touch.normal);

    const bool wins_tie = lead > -4 * CIR_TOUCHING && fabs(likeness) > best_likeness;
    if (!search->has_hit || lead > 4 * CIR_TOUCHING || wins_tie) {
        search->hit = (CirFigureHit){*touch, cir_point_scale(face, likeness < 0 ? -1 : 1)};
        search->has_hit = true;
    }
}

static double limit_of(const Search *search)
{
    return search->has_hit ? CIR_MIN(search->hit.touch.fraction + search->tie, 1) : 1;
}

static double sweep_triangle(void *user, uint32_t triangle, const CirPoint corners[3])
{
    Search *search = user;
    const CirConvex second = cir_triangle_convex(corners);
    CirTouch touch = {0};
    const bool is_hit =
        cir_convex_sweep(&search->shape, search->motion, limit_of(search), &second, &touch);
    search->starts_inside |= touch.gap < -CIR_TOUCHING;
    if (!is_hit) {
        return limit_of(search);
    }

    // A shape that starts a little way into a floor would otherwise meet each edge in that. For any
    // other, the first normal is true as it is.
    if (search->mends) {
        const CirPoint center =
            cir_point_add_scaled(search->shape.basis.origin, search->motion, touch.fraction);
        touch.normal = cir_cooked_mend_normal(search->figure->cooked, search->figure->size,
                                              triangle, touch.position, touch.normal, center);
    }
    if (cir_motion_enters(search->motion, touch.normal)) {
        const double lead = search->hit.touch.fraction - touch.fraction;
        offer(search, &touch, corners, lead * cir_point_length(search->motion));
    }
    return limit_of(search);
}

static double overlap_triangle(void *user, uint32_t triangle, const CirPoint corners[3])
{
    (void)triangle;
    Search *search = user;
    const CirConvex second = cir_triangle_convex(corners);
    const CirTouch touch = cir_convex_touch(&search->shape, &second);
    if (touch.gap < -CIR_TOUCHING) {
        offer(search, &touch, corners, search->hit.touch.gap - touch.gap);
    }
    return 1;
}

static bool search_triangles(const CirFigure *figure, const CirConvex *shape, CirPoint motion,
                             CirTriangleVisitor *visit, CirFigureHit *hit)
{
    const CirBasis *basis = &figure->basis;
    Search search = {figure, *shape, cir_basis_turn_in(basis, motion)};
    search.tie = 4 * CIR_TOUCHING / CIR_MAX(cir_point_length(motion), CIR_TOUCHING);
    search.shape.basis = cir_basis_within(basis, &shape->basis);

    const CirProbe probe = {search.shape.basis.origin, cir_convex_reach(shape, basis),
                            search.motion};
    cir_cooked_visit(figure->cooked, figure->size, &probe, visit, &search);
    if (search.has_hit && search.starts_inside) {
        search.mends = true;
        search.has_hit = false;
        cir_cooked_visit(figure->cooked, figure->size, &probe, visit, &search);
    }

    *hit = search.hit;
    hit->touch.position = cir_basis_move_out(basis, hit->touch.position);
    hit->touch.normal = cir_basis_turn_out(basis, hit->touch.normal);
    hit->face = cir_basis_turn_out(basis, hit->face);
    return search.has_hit;
}

bool cir_figure_sweep(const CirFigure *figure, const CirConvex *shape, CirPoint motion,
                      CirFigureHit *hit)
{
    if (!cir_figure_is_convex(figure)) {
        return search_triangles(figure, shape, motion, sweep_triangle, hit);
    }

    const CirConvex convex = cir_figure_convex(figure);
    if (!cir_convex_sweep(shape, motion, 1, &convex, &hit->touch)) {
        return false;
    }
    hit->face = face_at(figure, &hit->touch);
    return true;
}

bool cir_figure_overlap(const CirFigure *figure, const CirConvex *shape, CirFigureHit *hit)
{
    if (!cir_figure_is_convex(figure)) {
        return search_triangles(figure, shape, (CirPoint){{0}}, overlap_triangle, hit);
    }

    const CirConvex convex = cir_figure_convex(figure);
    hit->touch = cir_convex_touch(shape, &convex);
    if (hit->touch.gap >= -CIR_TOUCHING) {
        return false;
    }
    hit->face = face_at(figure, &hit->touch);
    return true;
}
