// compile/light/seams.h: makes the lightmap agree on both sides of an edge where a smooth surface
// passes from one chart to another.
#pragma once

#include "base/array.h"
#include "compile/light/baker.h"

// One point of such an edge: the top left of the four texels that are read for it on each side, and
// how far it is across those.
typedef struct CirStitch {
    uint32_t texels[2];
    CirVec2 fractions[2];
} CirStitch;

typedef CIR_ARRAY(CirStitch) CirStitches;

// The caller frees the array, which is on the baker's heap.
bool cir_bake_find_seams(const CirBaker *baker, CirStitches *stitches);

// Changes the texels beside each seam as little as it can.
void cir_bake_mend_seams(const CirBaker *baker, const CirStitches *stitches, CirTexel *image);
