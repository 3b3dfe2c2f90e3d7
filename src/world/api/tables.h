// world/api/tables.h: the API tables of the world module, one for each public header.
#pragma once

#include "cirrate/api.h"

extern const CirApi cir_entity_api;
extern const CirApi cir_transform_api;
extern const CirApi cir_component_api;
extern const CirApi cir_rotation_api;
extern const CirApi cir_input_api;
extern const CirApi cir_world_api;
extern const CirApi cir_resource_api;
