#include "cirrate/sockets.h"
#include "world/api/tables.h"
#include "world/presence.h"
#include "world/state.h"

const CirModule cir_world_module = {
    .name = "world",
    .resource_types = CIR_ALL(CirResourceType, &cir_level_resource, &cir_unit_resource),
    .components = CIR_ALL(CirComponentType, &cir_socket_component),
    .systems = CIR_ALL(CirSystem, &cir_partitions_system, &cir_tags_system, &cir_levels_system,
                       &cir_changes_system),
    .apis = CIR_ALL(CirApi, &cir_entity_api, &cir_transform_api, &cir_component_api,
                    &cir_rotation_api, &cir_input_api, &cir_presence_api, &cir_world_api,
                    &cir_resource_api, &cir_worlds_api, &cir_level_api, &cir_tag_api),
};
