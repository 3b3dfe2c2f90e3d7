// draw/light_sets.h: the sets that choose which lights touch which meshes.
#pragma once

#include "cirrate/schema.h"

enum {
    CIR_LIGHT_SET_COUNT = 8,
    CIR_ALL_LIGHT_SETS = (1 << CIR_LIGHT_SET_COUNT) - 1,
};

// A uint32_t with a bit for each set. It is typed as that number, or as a list of the sets.
extern const CirType cir_type_light_sets;
