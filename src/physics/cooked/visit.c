// Finds the triangles of a cooked shape that are near something.
#include "physics/cooked/data.h"

// Added to a probe, in metres, so that rounding never hides a triangle that it touches.
#define SLACK 1e-4

// A cell has two triangles, and the second is the first turned half way round. For the first, these
// are the steps in columns and rows to its corners, and to the cells across its edges.
static const int corner_steps[3][2] = {{0, 0}, {0, 1}, {1, 0}};
static const int neighbor_steps[3][2] = {{-1, 0}, {0, 0}, {0, -1}};

static CirPoint grid_point(const CirCooked *cooked, uint32_t triangle, const int step[2],
                           CirPoint scale)
{
    const uint32_t cell = triangle / 2;
    const bool is_turned = triangle % 2 == 1;
    const uint32_t across = cooked->columns - 1;
    const uint32_t column = cell % across + (uint32_t)(is_turned ? 1 - step[0] : step[0]);
    const uint32_t row = cell / across + (uint32_t)(is_turned ? 1 - step[1] : step[1]);

    const CirPoint point = {{(double)column / across - 0.5,
                             CIR_ITEMS(cooked->heights)[row * cooked->columns + column],
                             (double)row / (cooked->rows - 1) - 0.5}};
    return cir_point_multiply(point, scale);
}

static CirPoint listed_point(const CirCooked *cooked, uint32_t index, CirPoint scale)
{
    return cir_point_multiply(cir_point(CIR_ITEMS(cooked->points)[index]), scale);
}

void cir_cooked_corners(const CirCooked *cooked, uint32_t triangle, CirPoint scale,
                        CirPoint corners[3])
{
    for (uint32_t i = 0; i < 3; i++) {
        if (cooked->kind == CIR_SHAPE_HEIGHT_FIELD) {
            corners[i] = grid_point(cooked, triangle, corner_steps[i], scale);
        } else {
            const uint32_t index = CIR_ITEMS(cooked->triangles)[triangle].corners[i];
            corners[i] = listed_point(cooked, index, scale);
        }
    }
}

uint32_t cir_cooked_neighbor(const CirCooked *cooked, uint32_t triangle, uint32_t edge)
{
    if (cooked->kind != CIR_SHAPE_HEIGHT_FIELD) {
        return CIR_ITEMS(cooked->triangles)[triangle].neighbors[edge];
    }

    const int turn = triangle % 2 == 1 ? -1 : 1;
    const uint32_t across = cooked->columns - 1;
    const uint32_t column = triangle / 2 % across + (uint32_t)(turn * neighbor_steps[edge][0]);
    const uint32_t row = triangle / 2 / across + (uint32_t)(turn * neighbor_steps[edge][1]);
    const bool is_inside = column < across && row < cooked->rows - 1;
    return is_inside ? 2 * (row * across + column) + (1 - triangle % 2) : CIR_COOKED_NONE;
}

typedef struct Walk {
    const CirCooked *cooked;
    CirPoint scale;
    CirProbe probe;
    CirPoint inverse_motion;
    double limit;
    CirTriangleVisitor *visit;
    void *user;
} Walk;

// Takes two opposite corners of a box.
static bool probe_meets(const Walk *walk, CirPoint first, CirPoint second)
{
    const CirProbe *probe = &walk->probe;
    double enters = 0;
    double leaves = walk->limit;
    for (int i = 0; i < 3; i++) {
        const double reach = probe->reach.raw[i] + SLACK;
        const double low = CIR_MIN(first.raw[i], second.raw[i]) - reach - probe->center.raw[i];
        const double high = CIR_MAX(first.raw[i], second.raw[i]) + reach - probe->center.raw[i];
        const double inverse = walk->inverse_motion.raw[i];
        if (inverse != 0) {
            enters = CIR_MAX(enters, (inverse > 0 ? low : high) * inverse);
            leaves = CIR_MIN(leaves, (inverse > 0 ? high : low) * inverse);
        } else if (low > 0 || high < 0) {
            return false;
        }
    }
    return enters <= leaves;
}

static void visit_run(Walk *walk, uint32_t first, uint32_t count)
{
    for (uint32_t triangle = first; triangle < first + count; triangle++) {
        CirPoint corners[3] = {0};
        cir_cooked_corners(walk->cooked, triangle, walk->scale, corners);

        CirPoint low = corners[0];
        CirPoint high = corners[0];
        for (int i = 0; i < 3; i++) {
            low.raw[i] = CIR_MIN(low.raw[i], CIR_MIN(corners[1].raw[i], corners[2].raw[i]));
            high.raw[i] = CIR_MAX(high.raw[i], CIR_MAX(corners[1].raw[i], corners[2].raw[i]));
        }
        if (probe_meets(walk, low, high)) {
            walk->limit = walk->visit(walk->user, triangle, corners);
        }
    }
}

static void visit_block(Walk *walk, uint32_t first_triangle)
{
    const uint32_t across = walk->cooked->columns - 1;
    const uint32_t cell = first_triangle / 2;
    const uint32_t width = CIR_MIN(across - cell % across, (uint32_t)CIR_HEIGHT_BLOCK);
    const uint32_t rows_left = walk->cooked->rows - 1 - cell / across;
    for (uint32_t row = 0; row < CIR_HEIGHT_BLOCK && row < rows_left; row++) {
        visit_run(walk, 2 * (cell + row * across), 2 * width);
    }
}

void cir_cooked_visit(const CirCooked *cooked, CirPoint scale, const CirProbe *probe,
                      CirTriangleVisitor *visit, void *user)
{
    Walk walk = {cooked, scale, *probe, .limit = 1, .visit = visit, .user = user};
    for (int i = 0; i < 3; i++) {
        const double motion = probe->motion.raw[i];
        walk.inverse_motion.raw[i] = fabs(motion) > 1e-12 ? 1 / motion : 0;
    }

    const CirCookedNode *nodes = CIR_ITEMS(cooked->nodes);
    for (uint32_t index = 0; index < cooked->nodes.count;) {
        const CirCookedNode *node = &nodes[index++];
        const bool is_met =
            probe_meets(&walk, cir_point_multiply(cir_point(node->bounds.min), scale),
                        cir_point_multiply(cir_point(node->bounds.max), scale));
        if (node->count == 0) {
            index = is_met ? index : node->first;
        } else if (is_met && cooked->kind == CIR_SHAPE_HEIGHT_FIELD) {
            visit_block(&walk, node->first);
        } else if (is_met) {
            visit_run(&walk, node->first, node->count);
        }
    }
}
