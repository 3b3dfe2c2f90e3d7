#include "nav/scenery.h"

static const CirField solid_fields[] = {
    {CIR_FIELD(CirNavSolid, collider, &cir_collider_type), .derived = true},
    {CIR_FIELD(CirNavSolid, cooked, CIR_RESOURCE_OF(&cir_cooked_resource, .lazy = true)),
     .derived = true},
    {CIR_FIELD(CirNavSolid, matrix, &cir_type_affine), .derived = true},
};
static const CirType solid_type = {CIR_STRUCT("nav_solid", CirNavSolid, solid_fields)};

static const CirField scenery_fields[] = {
    {CIR_FIELD(CirNavScenery, settings, &cir_nav_settings_type), .derived = true},
    {CIR_FIELD(CirNavScenery, region, &cir_type_bounds), .derived = true},
    {CIR_FIELD(CirNavScenery, solids, CIR_LIST_OF(&solid_type)), .derived = true},
};
static const CirType scenery_type = {CIR_STRUCT("nav_scenery", CirNavScenery, scenery_fields)};

const CirResourceType cir_nav_scenery_resource = {
    .name = "nav_scenery",
    .doc = "The settings and colliders that the compiler builds a level's `nav_mesh` from.",
    .data = &scenery_type,
};
