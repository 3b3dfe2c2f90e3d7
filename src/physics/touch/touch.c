// The nearest points of two shapes give a normal, and the faces that look along it, clipped to each
// other, give all of the contact at once. Points that are gathered one a step, as Bullet's own are,
// leave a stack of drums rocking for ever. All of this is in the second shape's space.
#include "physics/touch/touch.h"

#include "physics/cooked.h"
#include "physics/touch/choice.h"
#include "physics/touch/face.h"

// When one end of a plank lands, the other comes down faster still. So the corners that are up to
// this far over a face, in metres, are kept too, and the solver lets them close no more than that.
#define LOOK_AHEAD 0.5

// A normal that agrees with a face's by this cosine is that face's, but for rounding.
#define FLAT_COSINE 0.9995

// A face that is steeper than this to the normal is too nearly edge on to measure from.
#define STEEP_COSINE 0.5

// How far the nearest points may be off, in metres. For a hull, add its rounding.
#define SLACK 0.002

typedef struct Pair {
    const CirSolid *solids[2];
    CirFigure figures[2];
    CirPoint center; // Of the first one's mass, which is inside it.
    double slack;
    double thickness; // The lesser of those that are convex.
    CirTouchChoice choice;
} Pair;

static bool is_round(const CirFigure *figure)
{
    return figure->kind == CIR_SHAPE_SPHERE || figure->kind == CIR_SHAPE_CAPSULE;
}

// About the first shape, so that floats are enough.
static CirPlacedShape place_for_bullet(const Pair *pair, int side)
{
    const CirBasis *basis = &pair->figures[side].basis;
    const CirPoint origin = cir_point_sub(basis->origin, pair->figures[0].basis.origin);
    CirPlacedShape placed = {pair->solids[side]->placed.shape};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            placed.matrix.rows[row].raw[column] = (float)basis->axes[column].raw[row];
        }
        placed.matrix.rows[row].w = (float)origin.raw[row];
    }
    return placed;
}

// `triangle` is NULL for a second shape that is convex. The gap is infinite if none is found.
static CirTouch ask_bullet(const Pair *pair, const CirPoint *triangle)
{
    const CirPoint origin = pair->figures[0].basis.origin;
    const CirPlacedShape first = place_for_bullet(pair, 0);
    CirNearest nearest;
    if (triangle != NULL) {
        CirVec3 corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = cir_point_round(cir_point_sub(triangle[i], origin));
        }
        nearest = cir_bullet_nearest_to_triangle(&first, corners);
    } else {
        const CirPlacedShape second = place_for_bullet(pair, 1);
        nearest = cir_bullet_nearest(&first, &second);
    }
    return (CirTouch){cir_point_add(origin, cir_point(nearest.position)), cir_point(nearest.normal),
                      nearest.gap};
}

// Whether the shapes are as far apart along a touch's normal as it says. A slight error in that
// normal counts for more at the far end of a wide shape, but must not be enough to lose a thin one.
static bool is_borne_out(const Pair *pair, const CirTouch *touch, const CirConvex *first,
                         const CirConvex *second)
{
    const CirPoint between =
        cir_point_sub(cir_convex_support(first, cir_point_scale(touch->normal, -1)),
                      cir_convex_support(second, touch->normal));
    const double error = fabs(cir_point_dot(between, touch->normal) - touch->gap);
    return error < 2 * CIR_CORNER_RADIUS + 0.002 * cir_point_length(between) &&
           error < pair->thickness / 2;
}

// Bullet is some three times as fast as the queries' geometry. But its floats now and then miss a
// small shape on a wide one, or give any normal at all, so it is checked. Round shapes are cheap.
static CirTouch find_nearest(const Pair *pair, const CirPoint *triangle)
{
    const CirConvex first = cir_figure_convex(&pair->figures[0]);
    const CirConvex second =
        triangle != NULL ? cir_triangle_convex(triangle) : cir_figure_convex(&pair->figures[1]);
    if (first.radius == 0 && second.radius == 0) {
        const CirTouch touch = ask_bullet(pair, triangle);
        if (is_borne_out(pair, &touch, &first, &second)) {
            return touch;
        }
    }
    return cir_convex_touch(&first, &second);
}

// Two shapes' faces, of which one is the base that the other is clipped to and measured from.
typedef struct Overlay {
    CirFace faces[2];
    int base;
    CirPoint normal; // Out of the second shape.
    bool is_flat;    // The normal is that of the base.
} Overlay;

static CirPoint line_of(const CirFace *face)
{
    return cir_point_unit(cir_point_sub(face->corners[1], face->corners[0]));
}

// Round sides touch along a line only if they lie side by side.
static bool choose_base_line(Overlay *overlay)
{
    CirFace *faces = overlay->faces;
    if (faces[0].count != 2 || faces[1].count != 2 ||
        fabs(cir_point_dot(line_of(&faces[0]), line_of(&faces[1]))) < FLAT_COSINE) {
        return false;
    }

    const CirPoint line = line_of(&faces[1]);
    const double along = cir_point_dot(overlay->normal, line);
    overlay->base = 1;
    faces[1].normal = cir_point_unit(cir_point_add_scaled(overlay->normal, line, -along));
    return fabs(along) < STEEP_COSINE;
}

static bool choose_base(Overlay *overlay)
{
    const double cosines[] = {-cir_point_dot(overlay->faces[0].normal, overlay->normal),
                              cir_point_dot(overlay->faces[1].normal, overlay->normal)};
    const int base = cosines[1] >= cosines[0];
    overlay->base = base;
    overlay->is_flat = cosines[base] > FLAT_COSINE;
    if (overlay->is_flat) {
        overlay->normal = cir_point_scale(overlay->faces[base].normal, base == 1 ? 1 : -1);
    }
    return cosines[base] > STEEP_COSINE || choose_base_line(overlay);
}

static CirTouch touch_at(const Overlay *overlay, CirPoint corner)
{
    const CirFace *base = &overlay->faces[overlay->base];
    const double height = cir_point_dot(cir_point_sub(corner, base->corners[0]), base->normal);
    const double gap = height / fabs(cir_point_dot(overlay->normal, base->normal));
    const double way_to_second = overlay->base == 1 ? -gap : 0;
    return (CirTouch){cir_point_add_scaled(corner, overlay->normal, way_to_second), overlay->normal,
                      gap};
}

// False if the shapes have no faces to lay on each other.
static bool lay_faces(const Pair *pair, const CirPoint *triangle, CirPoint normal, Overlay *overlay)
{
    if (pair->figures[0].kind == CIR_SHAPE_SPHERE || pair->figures[1].kind == CIR_SHAPE_SPHERE) {
        return false;
    }

    CirFace *faces = overlay->faces;
    cir_figure_face(&pair->figures[0], cir_point_scale(normal, -1), &faces[0]);
    if (triangle == NULL) {
        cir_figure_face(&pair->figures[1], normal, &faces[1]);
    } else {
        cir_triangle_face(triangle, normal, &faces[1]);
    }

    overlay->normal = normal;
    if (!choose_base(overlay)) {
        return false;
    }
    cir_face_clip(&faces[1 - overlay->base], &faces[overlay->base], overlay->normal);
    return true;
}

// Offers the corners of the contact, but for those whose gap is below `least_gap`. Then offers the
// nearest touch itself, unless those cover it or it is below that too. True if a face is lain on.
static bool offer_touches(Pair *pair, const CirPoint *triangle, CirTouch nearest, double least_gap)
{
    const double reach = pair->choice.reach;
    double lowest = INFINITY;
    Overlay overlay;
    overlay.is_flat = false;
    if (lay_faces(pair, triangle, nearest.normal, &overlay)) {
        const CirFace *clipped = &overlay.faces[1 - overlay.base];
        for (uint32_t i = 0; i < clipped->count; i++) {
            CirTouch touch = touch_at(&overlay, clipped->corners[i]);
            if (touch.gap >= least_gap && touch.gap <= (overlay.is_flat ? LOOK_AHEAD : reach)) {
                touch.gap = CIR_MAX(touch.gap, CIR_MIN(nearest.gap, 0) - pair->slack);
                lowest = CIR_MIN(lowest, touch.gap);
                cir_touch_choice_offer(&pair->choice, touch);
            }
        }
    }

    const bool is_covered = lowest <= nearest.gap + pair->slack;
    if (!is_covered && nearest.gap <= reach && least_gap == -INFINITY) {
        cir_touch_choice_offer(&pair->choice, nearest);
    }
    return overlay.is_flat && is_covered;
}

// How the first shape lies to a triangle's plane, on the side where its middle is.
static CirTouch touch_plane(const Pair *pair, const CirPoint corners[3])
{
    const CirPoint face = cir_triangle_normal(corners);
    const bool is_behind = cir_point_dot(face, cir_point_sub(pair->center, corners[0])) < 0;
    const CirPoint normal = cir_point_scale(face, is_behind ? -1 : 1);

    const CirConvex first = cir_figure_convex(&pair->figures[0]);
    const CirPoint lowest = cir_convex_support(&first, cir_point_scale(normal, -1));
    const double height = cir_point_dot(normal, cir_point_sub(lowest, corners[0]));
    return (CirTouch){cir_point_add_scaled(lowest, normal, -height), normal, height - first.radius};
}

static bool is_within(const CirPoint corners[3], CirPoint point)
{
    const CirPoint face = cir_point_cross(cir_point_sub(corners[1], corners[0]),
                                          cir_point_sub(corners[2], corners[0]));
    bool is_inside = true;
    for (int i = 0; is_inside && i < 3; i++) {
        const CirPoint edge = cir_point_sub(corners[(i + 1) % 3], corners[i]);
        is_inside =
            cir_point_dot(cir_point_cross(edge, cir_point_sub(point, corners[i])), face) > 0;
    }
    return is_inside;
}

// A normal that the whole surface could not have comes from an inner edge. The next triangle gives
// the true contact then, unless the shape is in so deep that it needs all the help there is.
static void touch_by_edge(Pair *pair, uint32_t index, const CirPoint corners[3], CirPoint face)
{
    CirTouch nearest = find_nearest(pair, corners);
    if (!(nearest.gap <= LOOK_AHEAD)) {
        return;
    }

    // The shortest way out of one triangle may lead through the surface.
    const CirPoint found = nearest.normal;
    const bool is_deep = nearest.gap < -CIR_MIN(0.02, pair->thickness / 2);
    if (is_deep && cir_point_dot(face, found) < 0) {
        nearest.normal = face;
    }

    const CirFigure *mesh = &pair->figures[1];
    nearest.normal = cir_cooked_mend_normal(mesh->cooked, mesh->size, index, nearest.position,
                                            nearest.normal, pair->center);
    const double rounding = is_round(&pair->figures[0]) ? 0.002 : 0.02;
    const bool is_true = cir_point_length(cir_point_sub(nearest.normal, found)) < rounding;
    offer_touches(pair, corners, nearest, is_true || is_deep ? -INFINITY : -SLACK);
}

// The plane alone tells all, if the shape is clear of it or only just meets it within the triangle.
static double touch_triangle(void *user, uint32_t index, const CirPoint corners[3])
{
    Pair *pair = user;
    const CirTouch plane = touch_plane(pair, corners);
    if (plane.gap > LOOK_AHEAD) {
        return 1;
    }

    const bool is_shallow = plane.gap > -2 * SLACK;
    if (plane.gap > pair->choice.reach || (is_shallow && is_within(corners, plane.position))) {
        offer_touches(pair, corners, plane, -INFINITY);
    } else {
        touch_by_edge(pair, index, corners, plane.normal);
    }
    return 1;
}

static void touch_triangles(Pair *pair)
{
    const CirPlacedShape placed = place_for_bullet(pair, 0);
    const CirBounds bounds = cir_bullet_shape_bounds(&placed);
    const CirPoint half =
        cir_point_scale(cir_point_sub(cir_point(bounds.max), cir_point(bounds.min)), 0.5);
    const CirPoint middle = cir_point_add(cir_point(bounds.min), half);

    const double reach = pair->choice.reach;
    const CirProbe probe = {cir_point_add(pair->figures[0].basis.origin, middle),
                            cir_point_add(half, (CirPoint){{reach, reach, reach}})};
    cir_cooked_visit(pair->figures[1].cooked, pair->figures[1].size, &probe, touch_triangle, pair);
}

// Where rims and edges cross, the one nearest point runs to and fro as they rock, and a heap would
// never settle. The last step's points steady it.
static void touch_convex(Pair *pair)
{
    const CirTouch nearest = find_nearest(pair, NULL);
    if (!(nearest.gap <= pair->choice.reach + pair->slack + 2 * CIR_CORNER_RADIUS)) {
        return;
    }

    const bool is_flat = offer_touches(pair, NULL, nearest, -INFINITY);
    if (!is_flat && !is_round(&pair->figures[0]) && !is_round(&pair->figures[1])) {
        cir_touch_choice_offer_old(&pair->choice, &nearest);
    }
}

// Gives the second's place in the world. The touches are left unset, since they are many.
static CirBasis open_pair(Pair *pair, const CirSolid *first, const CirSolid *second)
{
    pair->solids[0] = first;
    pair->solids[1] = second;
    pair->slack = SLACK;
    pair->thickness = second->desc.kind > CIR_SHAPE_CONVEX
                          ? first->thickness
                          : CIR_MIN(first->thickness, second->thickness);
    for (int side = 0; side < 2; side++) {
        pair->figures[side] = cir_solid_figure(pair->solids[side]);
        pair->slack += pair->figures[side].kind == CIR_SHAPE_CONVEX ? CIR_CORNER_RADIUS : 0;
    }

    const CirBasis place = pair->figures[1].basis;
    pair->figures[0].basis = cir_basis_within(&place, &pair->figures[0].basis);
    pair->figures[1].basis = (CirBasis){.axes = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};
    pair->center = cir_basis_move_out(&pair->figures[0].basis, cir_point(first->mass.center));
    pair->choice.first = pair->figures[0].basis;
    pair->choice.count = 0;
    return place;
}

void cir_solids_touch(const CirSolid *first, const CirSolid *second, CirManifold *manifold)
{
    const float reach = CIR_MIN(first->reach, second->reach);
    if (first->desc.kind == CIR_SHAPE_BOX && second->desc.kind == CIR_SHAPE_BOX) {
        cir_bullet_collide_boxes(&first->placed, &second->placed, reach, manifold);
        return;
    }

    Pair pair;
    const CirBasis place = open_pair(&pair, first, second);
    pair.choice.old = manifold;
    pair.choice.reach = reach;

    if (cir_figure_is_convex(&pair.figures[1])) {
        touch_convex(&pair);
    } else {
        touch_triangles(&pair);
    }
    *manifold = cir_touch_choice_finish(&pair.choice, &place);
}
