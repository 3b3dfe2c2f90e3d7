// The schemas of the components in cirrate/nav.h.
#include "nav/baked.h"

#define SMALLEST_SIDE 0.001
#define LARGEST_SIDE 100000

static const CirField settings_fields[] = {
    {CIR_FIELD(CirNavSettings, radius, &cir_type_float), .min = 0.01, .max = 100,
     .doc = "The agent's: the mesh keeps this far from walls and ledges."},
    {CIR_FIELD(CirNavSettings, height, &cir_type_float), .min = 0.01, .max = 100,
     .doc = "The headroom that the agent needs."},
    {CIR_FIELD(CirNavSettings, step_height, &cir_type_float), .min = 0, .max = 100,
     .doc = "The highest step that it walks up or down."},
    {CIR_FIELD(CirNavSettings, max_slope, &cir_type_float), .min = 0, .max = 85,
     .doc = "The steepest ground that it walks on, in degrees."},
    {CIR_FIELD(CirNavSettings, size, &cir_type_scale), .min = SMALLEST_SIDE, .max = LARGEST_SIDE,
     .doc = "The mesh ends at a box of this size about the entity, along the world's axes."},
    {CIR_FIELD(CirNavSettings, cell_size, &cir_type_float), .min = 0.01, .max = 10,
     .doc = "The width of the voxels that colliders are turned into. About half of `radius`."},
    {CIR_FIELD(CirNavSettings, cell_height, &cir_type_float), .min = 0.005, .max = 10,
     .doc = "Their height. The mesh lies up to this far above the ground."},
    {CIR_FIELD(CirNavSettings, tile_cells, &cir_type_uint), .min = 16, .max = 512,
     .doc = "Cells along a tile's side. Small tiles are quicker to rebuild."},
    {CIR_FIELD(CirNavSettings, edge_error, &cir_type_float), .min = 0.5, .max = 10,
     .doc = "How far the mesh's edge may stray from the voxels', in cells."},
    {CIR_FIELD(CirNavSettings, min_area, &cir_type_float), .min = 0, .max = 1000,
     .doc = "Islands of fewer square metres are dropped, unless they reach a tile's side."},
    {CIR_FIELD(CirNavSettings, tiles_per_tick, &cir_type_uint), .min = 1, .max = 100000,
     .doc = "Changes that would rebuild more tiles than this in one tick wait for the next."},
    {CIR_FIELD(CirNavSettings, baked, CIR_RESOURCE_OF(&cir_nav_baked_resource)), .derived = true,
     .doc = "What the compiler has built."},
};

const CirType cir_nav_settings_type = {
    CIR_STRUCT("nav_mesh", CirNavSettings, settings_fields),
    .doc = "Has the compiler build a navigation mesh of the level, for one size of agent.",
    .defaults =
        &(const CirNavSettings){
            .radius = 0.4f,
            .height = 1.8f,
            .step_height = 0.35f,
            .max_slope = 45,
            .size = {{LARGEST_SIDE, LARGEST_SIDE, LARGEST_SIDE}},
            .cell_size = 0.2f,
            .cell_height = 0.05f,
            .tile_cells = 48,
            .edge_error = 1.3f,
            .min_area = 1,
            .tiles_per_tick = 4,
        },
    .check = cir_nav_settings_check,
};

const CirComponentType cir_nav_mesh_component = {.type = &cir_nav_settings_type};

static const CirType shape_type = {CIR_ENUM("nav_shape", "box", "cylinder")};

// clang-format off
#define SHAPE_FIELDS(Struct)                                                                       \
    {CIR_FIELD(Struct, shape, &shape_type), .doc = "A cylinder stands along Y."},                  \
    {CIR_FIELD(Struct, size, &cir_type_scale), .min = SMALLEST_SIDE, .max = LARGEST_SIDE,          \
     .doc = "From side to side. It turns and scales with the entity."},                            \
    {CIR_FIELD(Struct, offset, &cir_type_vec3), .doc = "Its middle, in the entity's space."}

#define COST_FIELDS(Struct)                                                                        \
    {CIR_FIELD(Struct, kind, &cir_type_name),                                                      \
     .doc = "A word of the game's own, such as `water`, that a .nav_filter knows it by."},         \
    {CIR_FIELD(Struct, cost, &cir_type_float), .min = 1, .max = CIR_NAV_HIGHEST_COST,              \
     .doc = "A metre of it counts as this many metres of plain ground."}
// clang-format on

static const CirField obstacle_fields[] = {
    SHAPE_FIELDS(CirNavObstacle),
    {CIR_FIELD(CirNavObstacle, disabled, &cir_type_bool), .doc = "Lets agents through."},
};

static const CirType obstacle_type = {
    CIR_STRUCT("nav_obstacle", CirNavObstacle, obstacle_fields),
    .doc = "Cuts a hole in the navigation meshes, which follows the entity: a door or a crate.",
    .defaults = &(const CirNavObstacle){.size = {{1, 1, 1}}},
};

const CirComponentType cir_nav_obstacle_component = {
    .type = &obstacle_type, .reports_changes = true, .reports_moves = true};

static const CirField area_fields[] = {
    COST_FIELDS(CirNavArea),
    SHAPE_FIELDS(CirNavArea),
    {CIR_FIELD(CirNavArea, disabled, &cir_type_bool), .doc = "Makes it plain ground."},
};

static const CirType area_type = {
    CIR_STRUCT("nav_area", CirNavArea, area_fields),
    .doc =
        "Gives the ground within it a kind and a cost. Where several overlap, the dearest holds.",
    .defaults = &(const CirNavArea){.cost = 1, .size = {{1, 1, 1}}},
};

const CirComponentType cir_nav_area_component = {
    .type = &area_type, .reports_changes = true, .reports_moves = true};

static const CirField link_fields[] = {
    {CIR_FIELD(CirNavLink, to, &cir_type_vec3), .doc = "The far end, in the entity's space."},
    COST_FIELDS(CirNavLink),
    {CIR_FIELD(CirNavLink, reach, &cir_type_float), .min = 0.01, .max = 100,
     .doc = "Each end joins the nearest point of the mesh, if that is this near."},
    {CIR_FIELD(CirNavLink, max_radius, &cir_type_float), .min = 0.01, .max = 100,
     .doc = "Meshes for wider agents lack the link."},
    {CIR_FIELD(CirNavLink, one_way, &cir_type_bool), .doc = "There is no way back, as at a drop."},
    {CIR_FIELD(CirNavLink, disabled, &cir_type_bool), .doc = "Closes it."},
};

static const CirType link_type = {
    CIR_STRUCT("nav_link", CirNavLink, link_fields),
    .doc = "A way from the entity to another point that is not a walk: a jump, ladder or lift.",
    .defaults = &(const CirNavLink){.cost = 1, .reach = 1, .max_radius = 100},
};

const CirComponentType cir_nav_link_component = {
    .type = &link_type, .reports_changes = true, .reports_moves = true};
