// world/api/tables.h: the API tables of the world module, one for each public header.
#pragma once

#include "cirrate/system.h"

extern const CirApi cir_entity_api;
extern const CirApi cir_transform_api;
extern const CirApi cir_component_api;
extern const CirApi cir_rotation_api;
extern const CirApi cir_input_api;
extern const CirApi cir_world_api;
extern const CirApi cir_resource_api;
extern const CirApi cir_worlds_api;
extern const CirApi cir_level_api;
extern const CirApi cir_tag_api;

// Creates, saves and frees a world's tags.
extern const CirSystem cir_tags_system;
