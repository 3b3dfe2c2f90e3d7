// nav/field.h: the voxels of one tile that an agent can stand on, and their compressed form.
#pragma once

#include "base/arena.h"
#include "nav/baked.h"

#include <zstd.h>

enum {
    CIR_NAV_BLOCKED = 0, // With the next, the two areas that no `nav_area` gets.
    CIR_NAV_GROUND = 63,
};

typedef struct CirNavBytes {
    const uint8_t *bytes;
    uint32_t size;
} CirNavBytes;

// The top of a run of solid voxels. It has the layout of an rcCompactSpan.
typedef struct CirNavSpan {
    uint16_t y; // In cells, from the bottom of the grid.
    uint16_t region;
    uint32_t neighbours;
} CirNavSpan;

// The three arrays are one block, which starts at `spans`.
typedef struct CirNavField {
    CirNavSpan *spans; // Cell by cell, along X first.
    uint8_t *areas;    // For each span.
    uint8_t *counts;   // For each cell, its spans.
    uint32_t span_count;
} CirNavField;

// Each of these gives false when memory runs out. The last does for damaged bytes too.
bool cir_nav_field_create(CirArena *arena, const CirNavGrid *grid, uint32_t span_count,
                          CirNavField *field);
bool cir_nav_field_pack(CirArena *arena, const CirNavGrid *grid, const CirNavField *field,
                        CirNavBytes *packed);
bool cir_nav_field_unpack(CirArena *arena, ZSTD_DCtx *decompressor, const CirNavGrid *grid,
                          const CirNavBakedTile *tile, CirNavField *field);
