// compile/shader/material_keys.h: the keys of a material that its shader does not declare.
#pragma once

#include "cirrate/schema.h"

extern const CirType cir_type_material_keys;
