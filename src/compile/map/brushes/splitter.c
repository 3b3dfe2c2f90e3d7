// Chooses planes that leave few portals, since the cost of visibility grows fastest with those.
#include "compile/map/brushes/tree.h"

#include <stdlib.h>

// What a choice costs, where cutting one face costs 1. They were tuned on full levels.
#define COST_PER_FACE_USED (-0.3)
#define COST_PER_FACE_OF_IMBALANCE 0.02
#define COST_PER_MEAN_AREA_USED (-0.1)

enum {
    // The planes of the largest faces are tried. More gave no better trees.
    MAX_TRIES = 48
};

typedef struct Candidate {
    const CirFace *face;
    double area;
    bool is_tried;
} Candidate;

static int compare_largest_first(const void *left_item, const void *right_item)
{
    const Candidate *left = left_item;
    const Candidate *right = right_item;
    if (left->area != right->area) {
        return left->area > right->area ? -1 : 1;
    }
    return (left->face > right->face) - (left->face < right->face);
}

// Gives the cost of a plane, and notes that the faces on it need not be tried.
static double try_plane(const CirMapPlane *plane, Candidate *candidates, uint32_t count,
                        double mean_area)
{
    double counts[CIR_SIDES_BOTH + 1] = {0};
    double area_used = 0;
    for (uint32_t i = 0; i < count; i++) {
        const CirPlaneSides sides =
            cir_winding_sides(candidates[i].face->winding, plane, CIR_ON_PLANE);
        counts[sides]++;
        if (sides == CIR_SIDES_ON) {
            candidates[i].is_tried = true;
            area_used += candidates[i].area;
        }
    }

    const double imbalance = fabs(counts[CIR_SIDES_FRONT] - counts[CIR_SIDES_BACK]);
    return counts[CIR_SIDES_BOTH] + COST_PER_FACE_USED * counts[CIR_SIDES_ON] +
           COST_PER_FACE_OF_IMBALANCE * imbalance + COST_PER_MEAN_AREA_USED * area_used / mean_area;
}

const CirFace *cir_tree_choose_splitter(CirWorkspace *work, const CirFaceList *faces)
{
    const CirFace *best = &faces->items[0];
    Candidate *candidates = CIR_WORK_NEW(work, Candidate, faces->count);
    if (candidates == NULL) {
        return best;
    }

    double mean_area = CIR_ON_PLANE;
    for (uint32_t i = 0; i < faces->count; i++) {
        candidates[i] = (Candidate){&faces->items[i], cir_winding_area(faces->items[i].winding)};
        mean_area += candidates[i].area / faces->count;
    }
    qsort(candidates, faces->count, sizeof *candidates, compare_largest_first);

    double least_cost = INFINITY;
    for (uint32_t i = 0, tries = 0; i < faces->count && tries < MAX_TRIES; i++) {
        if (candidates[i].is_tried) {
            continue;
        }

        tries++;
        const CirFace *face = candidates[i].face;
        const double cost = try_plane(&face->plane, candidates, faces->count, mean_area);
        if (cost < least_cost) {
            least_cost = cost;
            best = face;
        }
    }
    return best;
}
