// play/props/grid.h: points on a level grid, for finding those near a place.
//
// A grid fits its cells to its points, and one that lies outside goes in a cell at the edge. Its
// layout depends on what has happened to it, so the order of a search may decide nothing.
#pragma once

#include "base/array.h"

typedef struct CirGridPoint {
    CirVec3 position;
    uint32_t cell;
    uint32_t next; // In its cell. 0: none.
    uint32_t previous;
} CirGridPoint;

// Zero is empty. Several grids may share one array of points, whose item 0 is in none of them.
typedef struct CirGrid {
    CIR_ARRAY(uint32_t) cells; // The first point of each, row by row.
    uint32_t columns;
    uint32_t rows;
    double left;
    double top;
    double cell_size;
    CirBounds bounds; // Of all that have been added since it was laid out.
    uint32_t count;
    uint32_t laid_out_count;
    uint32_t stray_count; // Of those added outside the cells since then.
} CirGrid;

// The point's position is finite. False when memory runs out.
bool cir_grid_add(CirGrid *grid, CirHeap *heap, CirGridPoint *points, uint32_t index);

void cir_grid_remove(CirGrid *grid, CirGridPoint *points, uint32_t index);

// Keeps the layout, which will likely suit the points that come next.
void cir_grid_clear(CirGrid *grid);

// Lays the cells out again if the points have outgrown them.
void cir_grid_tidy(CirGrid *grid, CirHeap *heap, CirGridPoint *points);

typedef struct CirGridSearch {
    CirVec3 center;
    const float *reach; // `visit` may lower it.
    void (*visit)(void *data, uint32_t index);
    void *data;
} CirGridSearch;

// Visits every point within reach, and some beyond, roughly nearest first.
void cir_grid_search(const CirGrid *grid, const CirGridPoint *points, const CirGridSearch *search);
