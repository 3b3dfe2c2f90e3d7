#include "nav/scenery.h"
#include "nav/system.h"

const CirModule cir_nav_module = {
    .name = "nav",
    .resource_types = CIR_ALL(CirResourceType, &cir_nav_baked_resource, &cir_nav_scenery_resource,
                              &cir_nav_filter_resource),
    .components = CIR_ALL(CirComponentType, &cir_nav_mesh_component, &cir_nav_obstacle_component,
                          &cir_nav_area_component, &cir_nav_link_component),
    .systems = CIR_ALL(CirSystem, &cir_nav_system),
    .services = CIR_ALL(CirService, &cir_nav_debug_service),
    .variables = CIR_ALL(CirVariableDesc, &cir_nav_debug_variable, &cir_nav_debug_radius_variable),
    .apis = CIR_ALL(CirApi, &cir_nav_api),
};
