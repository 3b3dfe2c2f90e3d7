// ui/menu/style_values.h: the values that styles have a way of their own to write.
#pragma once

#include "cirrate/schema.h"

#define CIR_MOST_POINTS 1e6

extern const CirType cir_type_style_length; // CirLength: 12, "50%" or "auto".
extern const CirType cir_type_style_edges;  // CirEdges: one, two or four numbers.
extern const CirType cir_type_style_color;  // Linear CirVec4: "#f80", "#ff8800c0" or [1 0.25 0].
