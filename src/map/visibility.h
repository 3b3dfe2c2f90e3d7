// map/visibility.h: reads which of a map's clusters may be seen from which.
#pragma once

#include "map/bsp.h"

// Accepts NULL, and gives false.
static inline bool cir_visibility_fits(const CirVisibility *visibility, const CirBsp *bsp)
{
    return visibility != NULL && visibility->cluster_stamp == bsp->cluster_stamp &&
           visibility->cluster_count == bsp->cluster_count;
}

static inline const uint8_t *cir_visibility_row(const CirVisibility *visibility, uint32_t cluster)
{
    const size_t row_size = cir_visibility_row_size(visibility->cluster_count);
    return &CIR_ITEMS(visibility->rows)[cluster * row_size];
}

static inline bool cir_visibility_row_has(const uint8_t *row, uint32_t cluster)
{
    return (row[cluster / 8] >> cluster % 8 & 1) != 0;
}
