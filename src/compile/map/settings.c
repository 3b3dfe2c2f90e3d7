// The schema of `NAME.map.import` and `NAME.bsp.import`.
#include "compile/map/compiler.h"

static const CirField fields[] = {
    {CIR_FIELD(CirMapSettings, units_per_metre, &cir_type_float), .min = 0.01, .max = 10000,
     .doc = "The map's scale."},
    {CIR_FIELD(CirMapSettings, lightmap_units, &cir_type_float), .min = 0.5, .max = 1024,
     .doc = "The side of a lightmap's texel, in map units."},
    {CIR_FIELD(CirMapSettings, textures, CIR_LIST_OF(&cir_type_text)),
     .doc = "Folders and WAD files that are searched before the usual places."},
    {CIR_FIELD(CirMapSettings, material_size, &cir_type_uint), .min = 1, .max = 16384,
     .doc = "The size in texels of a material with no image to measure, or of a missing texture."},
    {CIR_FIELD(CirMapSettings, filter, &cir_type_filter),
     .doc = "`nearest` shows the texels of the map's images as squares."},
    {CIR_FIELD(CirMapSettings, max_leaves, &cir_type_uint), .min = 1, .max = 1 << 18,
     .doc = "A map whose tree needs more leaves than this is not divided, and is all drawn."},
};

static const CirMapSettings defaults = {
    .units_per_metre = 32,
    .lightmap_units = 16,
    .material_size = 64,
    .max_leaves = 1 << 18,
};

const CirType cir_map_settings_type = {CIR_STRUCT("map_settings", CirMapSettings, fields),
                                       .doc = "How a map is imported.", .defaults = &defaults};
