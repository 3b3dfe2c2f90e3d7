#include "physics/cooked/triangles.h"

#include "physics/geometry/figure.h"

enum {
    SIDES = 16,    // Around a round shape.
    CAP_RINGS = 4, // From a pole to the equator.
};

typedef struct Output {
    const CirFigure *figure;
    bool is_mirrored;
    CirCornersVisitor *visit;
    void *user;
} Output;

static void emit(const Output *output, CirPoint first, CirPoint second, CirPoint third)
{
    const CirBasis *basis = &output->figure->basis;
    const CirVec3 corners[3] = {
        cir_point_round(cir_basis_move_out(basis, first)),
        cir_point_round(cir_basis_move_out(basis, output->is_mirrored ? third : second)),
        cir_point_round(cir_basis_move_out(basis, output->is_mirrored ? second : third)),
    };
    output->visit(output->user, corners);
}

static void emit_box(const Output *output, CirPoint half)
{
    static const double around[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (int face = 0; face < 6; face++) {
        const int axis = face / 2;
        const double side = face % 2 == 0 ? 1 : -1;
        CirPoint corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i].raw[axis] = side;
            corners[i].raw[(axis + 1) % 3] = around[i][0] * side;
            corners[i].raw[(axis + 2) % 3] = around[i][1];
            corners[i] = cir_point_multiply(corners[i], half);
        }
        emit(output, corners[0], corners[1], corners[2]);
        emit(output, corners[0], corners[2], corners[3]);
    }
}

typedef struct Ring {
    double radius;
    double height;
} Ring;

static CirPoint on_ring(Ring ring, int side)
{
    const float angle = 2 * CIR_PI * (float)(side % SIDES) / SIDES;
    return (CirPoint){{ring.radius * sinf(angle), ring.height, ring.radius * cosf(angle)}};
}

static void emit_band(const Output *output, Ring lower, Ring upper)
{
    for (int side = 0; side < SIDES; side++) {
        if (lower.radius > 0) {
            emit(output, on_ring(lower, side), on_ring(lower, side + 1), on_ring(upper, side + 1));
        }
        if (upper.radius > 0) {
            emit(output, on_ring(lower, side), on_ring(upper, side + 1), on_ring(upper, side));
        }
    }
}

// The rings of the upper half, from the pole down. The lower half mirrors it.
static Ring ring_of(const CirConvex *convex, int index)
{
    if (convex->kind == CIR_CORE_CYLINDER) {
        return (Ring){index == 0 ? 0 : convex->extent.x, convex->extent.y};
    }

    const float step = CIR_PI / 2 / CAP_RINGS;
    return (Ring){convex->radius * sinf(step * (float)index),
                  convex->extent.y + convex->radius * sinf(step * (float)(CAP_RINGS - index))};
}

static Ring mirror(Ring ring)
{
    return (Ring){ring.radius, -ring.height};
}

static void emit_round(const Output *output, const CirConvex *convex)
{
    const int last = convex->kind == CIR_CORE_CYLINDER ? 1 : CAP_RINGS;
    for (int i = 0; i < last; i++) {
        const Ring inner = ring_of(convex, i);
        const Ring outer = ring_of(convex, i + 1);
        emit_band(output, outer, inner);
        emit_band(output, mirror(inner), mirror(outer));
    }
    if (convex->extent.y > 0) {
        emit_band(output, mirror(ring_of(convex, last)), ring_of(convex, last));
    }
}

static double emit_cooked(void *user, uint32_t triangle, const CirPoint corners[3])
{
    (void)triangle;
    emit(user, corners[0], corners[1], corners[2]);
    return 1;
}

static CirProbe probe_of(const CirFigure *figure, const CirBounds *within)
{
    if (within == NULL) {
        return (CirProbe){.reach = {{INFINITY, INFINITY, INFINITY}}};
    }

    const CirAffine identity = CIR_AFFINE_IDENTITY;
    const CirPoint low = cir_point(within->min);
    const CirPoint half = cir_point_scale(cir_point_sub(cir_point(within->max), low), 0.5);
    const CirConvex box = {CIR_CORE_BOX, cir_basis(&identity), half};
    return (CirProbe){cir_basis_move_in(&figure->basis, cir_point_add(low, half)),
                      cir_convex_reach(&box, &figure->basis)};
}

void cir_collider_triangles(const CirCollider *collider, const CirCooked *cooked,
                            const CirAffine *matrix, const CirBounds *within,
                            CirCornersVisitor *visit, void *user)
{
    const CirFigure figure = cir_figure_of_collider(collider, cooked, matrix);
    Output output = {&figure, .visit = visit, .user = user};

    if (!cir_shape_is_cooked(figure.kind)) {
        const CirConvex convex = cir_figure_convex(&figure);
        if (figure.kind == CIR_SHAPE_BOX) {
            emit_box(&output, convex.extent);
        } else {
            emit_round(&output, &convex);
        }
    } else if (cooked != NULL) {
        const CirProbe probe = probe_of(&figure, within);
        output.is_mirrored = figure.size.x * figure.size.y * figure.size.z < 0;
        cir_cooked_visit(cooked, figure.size, &probe, emit_cooked, &output);
    }
}
