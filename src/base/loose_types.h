// base/loose_types.h: for a CirAny that comes from a language with fewer types than the engine.
//
// They are an int and a vec3 in every way, but cir_any_store lets them stand for more.
#pragma once

#include "cirrate/schema.h"

// Also a bool, which is true unless it is 0.
extern const CirType cir_type_loose_int;

// Also a vec2, without its z; a vec4 whose w is 1; or a rotation's angles in degrees.
extern const CirType cir_type_loose_vector;
