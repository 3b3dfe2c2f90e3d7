#include "ui/menu/navigation/spatial.h"

#include <math.h>

// Edges that layout has rounded differently still count as level.
#define TOLERANCE 1.0f

// Among boxes to the side, a nearer row matters more than a nearer column.
#define SIDEWAYS_WEIGHT 0.01f

// A box as seen by one who faces the way of the search.
typedef struct Facing {
    float near_edge;
    float far_edge;
    float low_side;
    float high_side;
} Facing;

static bool is_vertical(CirMenuCommand direction)
{
    return direction == CIR_COMMAND_UP || direction == CIR_COMMAND_DOWN;
}

static Facing face(CirBox box, CirMenuCommand direction)
{
    const float right = box.x + box.width;
    const float bottom = box.y + box.height;
    switch (direction) {
    case CIR_COMMAND_LEFT:
        return (Facing){-right, -box.x, box.y, bottom};
    case CIR_COMMAND_RIGHT:
        return (Facing){box.x, right, box.y, bottom};
    case CIR_COMMAND_UP:
        return (Facing){-bottom, -box.y, box.x, right};
    default:
        return (Facing){box.y, bottom, box.x, right};
    }
}

static void keep_nearer(CirSpatialChoice *best, CirSpatialChoice choice)
{
    if (best->widget == NULL || choice.distance < best->distance - SIDEWAYS_WEIGHT * TOLERANCE) {
        *best = choice;
    }
}

void cir_spatial_consider(CirSpatialSearch *search, CirBox box, CirWidget *widget)
{
    const Facing from = face(search->from, search->direction);
    const Facing to = face(box, search->direction);
    const float middle = (from.near_edge + from.far_edge) / 2;
    if (to.near_edge < middle || to.far_edge < from.far_edge + TOLERANCE) {
        return;
    }

    const float ahead = fmaxf(to.near_edge - from.far_edge, 0);
    const float aside = fmaxf(to.low_side - from.high_side, from.low_side - to.high_side);
    CirSpatialChoice choice = {widget, ahead, to.near_edge, to.far_edge};
    if (aside < -TOLERANCE) {
        // What lies across the whole of the start is as good as anything, however wide it is.
        const float shorter = fminf(to.high_side - to.low_side, from.high_side - from.low_side);
        const float overlap =
            fminf(to.high_side, from.high_side) - fmaxf(to.low_side, from.low_side);
        choice.distance += 1 - overlap / fmaxf(shorter, TOLERANCE);
        keep_nearer(&search->in_line, choice);
    } else if (is_vertical(search->direction)) {
        choice.distance += aside * SIDEWAYS_WEIGHT;
        keep_nearer(&search->aside, choice);
    } else if (aside <= to.far_edge - from.far_edge) {
        choice.distance += aside;
        keep_nearer(&search->aside, choice);
    }
}

CirWidget *cir_spatial_best(const CirSpatialSearch *search)
{
    if (search->in_line.widget == NULL) {
        return search->aside.widget;
    }

    const bool has_row_between = search->aside.widget != NULL && is_vertical(search->direction) &&
                                 search->aside.far_edge <= search->in_line.near_edge + TOLERANCE;
    return has_row_between ? search->aside.widget : search->in_line.widget;
}
