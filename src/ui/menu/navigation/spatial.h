// ui/menu/navigation/spatial.h: which of some boxes an arrow leads to.
//
//     CirSpatialSearch search = {.from = box, .direction = CIR_COMMAND_DOWN};
//     cir_spatial_consider(&search, other_box, other); // For each, in the order written.
//     CirWidget *found = cir_spatial_best(&search);
//
// The nearest box that is in line with the start wins. Going up or down, so does one to the side
// that lies wholly before that, so that no row of a form is skipped. Of equals, the first wins.
#pragma once

#include "ui/menu/navigation/input.h"

typedef struct CirSpatialChoice {
    CirWidget *widget;
    float distance;
    float near_edge; // Along the direction.
    float far_edge;
} CirSpatialChoice;

typedef struct CirSpatialSearch {
    CirBox from;
    CirMenuCommand direction;
    CirSpatialChoice in_line;
    CirSpatialChoice aside;
} CirSpatialSearch;

void cir_spatial_consider(CirSpatialSearch *search, CirBox box, CirWidget *widget);

// NULL if nothing lies that way.
CirWidget *cir_spatial_best(const CirSpatialSearch *search);
