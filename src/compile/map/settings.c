// The schema of `NAME.map.import` and `NAME.bsp.import`.
#include "compile/map/compiler.h"

static const CirField fields[] = {
    {CIR_FIELD(CirMapSettings, units_per_metre, &cir_type_float), .min = 0.01, .max = 10000},
    {CIR_FIELD(CirMapSettings, lightmap_units, &cir_type_float), .min = 0.5, .max = 1024},
};

const CirType cir_map_settings_type = {
    CIR_STRUCT("map_settings", CirMapSettings, fields),
    .defaults = &(const CirMapSettings){.units_per_metre = 32, .lightmap_units = 16},
};
