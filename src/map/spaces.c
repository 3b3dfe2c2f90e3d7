#include "map/spaces.h"

#include "asset/model.h"
#include "cirrate/system.h"
#include "map/bsp.h"
#include "map/spaces_scene.h"

static const CirField map_fields[] = {
    {CIR_FIELD(CirPlacedMap, bsp, CIR_RESOURCE_OF(&cir_bsp_resource)),
     .doc = "How the map divides space, such as `e1.map|bsp`."},
};

static const CirType map_type = {
    CIR_STRUCT("map", CirPlacedMap, map_fields),
    .doc = "Marks the world of a map, whose walls hide what is behind them. The compiler adds it.",
    .shorthand = "bsp",
};

static const CirField seal_fields[] = {
    {CIR_FIELD(CirSeal, closed, &cir_type_bool), .doc = "Whether nothing can be seen through it."},
    {CIR_FIELD(CirSeal, size, &cir_type_scale), .min = 0, .max = 1e6,
     .doc = "The sides of its box, before the entity's scale; or one number for all."},
    {CIR_FIELD(CirSeal, offset, &cir_type_vec3), .min = -1e6, .max = 1e6,
     .doc = "The middle of its box, in the entity's space."},
    {CIR_FIELD(CirSeal, was_closed, &cir_type_bool), .derived = true},
};

static const CirType seal_type = {
    CIR_STRUCT("seal", CirSeal, seal_fields),
    .doc = "Shuts the portals and area portals that its box touches. It should not move with its "
           "door.",
    .defaults = &(const CirSeal)CIR_SEAL_DEFAULTS,
    .shorthand = "closed",
};

static const CirField room_fields[] = {
    {CIR_FIELD(CirRoom, size, &cir_type_scale), .min = 1e-4, .max = 1e6,
     .doc = "The sides of its box, before the entity's scale; or one number for all."},
    {CIR_FIELD(CirRoom, offset, &cir_type_vec3), .min = -1e6, .max = 1e6,
     .doc = "Where the shape is in the entity's space."},
    {CIR_FIELD(CirRoom, model, CIR_RESOURCE_OF(&cir_model_resource)),
     .doc = "A convex model of up to 32 faces, in place of the box. `size` scales it."},
};

static const CirType room_type = {
    CIR_STRUCT("room", CirRoom, room_fields),
    .doc = "A space that can be seen into and out of only through portals.",
    .defaults = &(const CirRoom){.size = {{1, 1, 1}}},
    .shorthand = "size",
};

static const CirField portal_fields[] = {
    {CIR_FIELD(CirRoomPortal, size, &cir_type_vec2), .min = 1e-4, .max = 1e6,
     .doc = "Its width and height, along the entity's X and Y, before the entity's scale."},
    {CIR_FIELD(CirRoomPortal, depth, &cir_type_float), .min = 0.125, .max = 1e6,
     .doc = "It joins what is within half this many metres on each side. Make it more than the "
            "wall's thickness."},
};

static const CirType portal_type = {
    CIR_STRUCT("portal", CirRoomPortal, portal_fields),
    .doc = "A rectangular opening between the rooms that it touches, or from one to the outside.",
    .defaults = &(const CirRoomPortal){.size = {{1, 1}}, .depth = 1},
    .shorthand = "size",
};

const CirComponentType cir_map_component = {.type = &map_type, .keeps_order = true};
const CirComponentType cir_seal_component = {.type = &seal_type};
const CirComponentType cir_room_component = {.type = &room_type};
const CirComponentType cir_portal_component = {.type = &portal_type};

// A door is drawn between its last two poses, so it is still ajar after the tick that shuts it.
static void remember_seals(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;

    const CirComponentArray all = cir_component_array(context, &cir_seal_component);
    CirSeal *seals = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        seals[i].was_closed = seals[i].closed;
    }
}

static const CirSystem seal_system = {.name = "seals", .tick = remember_seals};

const CirModule cir_spaces_module = {
    .name = "spaces",
    .components = CIR_ALL(CirComponentType, &cir_map_component, &cir_seal_component,
                          &cir_room_component, &cir_portal_component),
    .systems = CIR_ALL(CirSystem, &seal_system),
    .services = CIR_ALL(CirService, &cir_spaces_debug_service),
    .variables = CIR_ALL(CirVariableDesc, &cir_leaks_variable, &cir_clusters_variable,
                         &cir_portals_variable),
};
