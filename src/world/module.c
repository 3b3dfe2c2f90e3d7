#include "world/api/tables.h"
#include "world/level.h"
#include "world/world.h"

const CirModule cir_world_module = {
    .name = "world",
    .resource_types = CIR_ALL(CirResourceType, &cir_level_resource),
    .apis = CIR_ALL(CirApi, &cir_entity_api, &cir_transform_api, &cir_component_api,
                    &cir_rotation_api, &cir_input_api, &cir_world_api, &cir_resource_api),
};
