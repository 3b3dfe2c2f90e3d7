// Draws the meshes, and the volumes that they have taken in, while `nav.debug` is on.
#include "nav/system.h"

#include "base/context.h"
#include "base/variables.h"
#include "cirrate/canvas.h"
#include "cirrate/service.h"
#include "cirrate/worlds.h"
#include "nav/recast/tiles.h"

#include <cglm/struct.h>

// Above the ground, so that lines do not flicker in it.
#define LIFT 0.04f
#define WALL_WIDTH 3
#define INNER_WIDTH 1
#define LINK_END_RADIUS 0.15f

static const CirVec4 ground_color = {{0.05f, 0.6f, 1, 1}};
static const CirVec4 obstacle_color = {{1, 0.05f, 0.05f, 1}};
static const CirVec4 link_color = {{0.1f, 1, 0.1f, 1}};
static const CirVec4 area_colors[] = {
    {{1, 0.6f, 0.02f, 1}},
    {{0.7f, 0.15f, 1, 1}},
    {{1, 1, 0.1f, 1}},
    {{1, 0.3f, 0.5f, 1}},
};

const CirVariableDesc cir_nav_debug_variable = {
    .name = "nav.debug",
    .doc = "Draws the navigation meshes, with their obstacles, areas, links and agents.",
    .initial = {&cir_type_bool, {.boolean = false}},
};

const CirVariableDesc cir_nav_debug_radius_variable = {
    .name = "nav.debug_radius",
    .doc = "`nav.debug` draws the meshes that an agent of this radius would use.",
    .initial = {&cir_type_float, {.number = 0}},
    .min = 0,
    .max = 100,
};

bool cir_nav_is_debugging(CirContext *context)
{
    return cir_variables_find(context->variables, cir_nav_debug_variable.name)->value.boolean;
}

static CirVec3 lifted(CirVec3 point)
{
    point.y += LIFT;
    return point;
}

static void draw_polygon(CirContext *context, const CirDetourShape *shape)
{
    const bool is_ground = shape->area == CIR_NAV_GROUND;
    const CirVec4 color =
        is_ground ? ground_color : area_colors[(shape->area - 1) % CIR_COUNT(area_colors)];

    // An area's edges are lifted further, or those of the ground beside it would hide them.
    for (uint32_t i = 0; i < shape->count; i++) {
        const CirVec3 from = lifted(shape->corners[i]);
        const CirVec3 to = lifted(shape->corners[(i + 1) % shape->count]);
        const bool is_bold = shape->is_wall[i] || !is_ground;
        cir_canvas_set_line_width(context, is_bold ? WALL_WIDTH : INNER_WIDTH);
        cir_canvas_line(context, is_ground ? from : lifted(from), is_ground ? to : lifted(to),
                        color, 0, false);
    }
}

static void draw_tiles(CirContext *context, const CirNavMesh *mesh)
{
    for (uint32_t tile = 0; tile < mesh->grid.tile_count; tile++) {
        CirNavPolygon first = 0;
        const uint32_t count = cir_detour_list_tile(mesh->info.detour, tile, &first);
        for (uint32_t i = 0; i < count; i++) {
            const CirDetourShape shape = cir_detour_shape(mesh->info.detour, first + i);
            draw_polygon(context, &shape);
        }
    }
}

// One that has not joined the mesh is drawn where it is written, in the obstacles' colour.
static void draw_links(CirContext *context, const CirNavMesh *mesh)
{
    CirNavPolygon first = 0;
    const uint32_t count = cir_detour_list_tile(mesh->info.detour, mesh->grid.tile_count, &first);
    for (uint32_t i = 0; i < count; i++) {
        const CirNavVolume *link = &mesh->links.items[i];
        const CirDetourShape shape = cir_detour_shape(mesh->info.detour, first + i);
        const bool is_joined = shape.count > 0;
        const CirVec4 color = is_joined ? link_color : obstacle_color;
        const CirVec3 from = lifted(is_joined ? shape.corners[0] : link->center);
        const CirVec3 to =
            lifted(is_joined ? shape.corners[1] : glms_vec3_add(link->center, link->axes[0]));

        cir_canvas_arrow(context, from, to, color, 0, true);
        if (link->is_one_way) {
            cir_canvas_circle(context, from, LINK_END_RADIUS, color, 0, true, (CirVec3){{0, 1, 0}});
        } else {
            cir_canvas_arrow(context, to, from, color, 0, true);
        }
    }
}

static void draw_obstacle(CirContext *context, const CirNavVolume *volume)
{
    CirNavOutline outline;
    cir_nav_volume_outline(volume, &outline);

    const float bottom = outline.bounds.min.y + LIFT;
    const float top = outline.bounds.max.y + LIFT;
    for (uint32_t i = 0; i < outline.count; i++) {
        const CirVec2 a = outline.corners[i];
        const CirVec2 b = outline.corners[(i + 1) % outline.count];
        const CirVec3 lines[][2] = {
            {{{a.x, bottom, a.y}}, {{b.x, bottom, b.y}}},
            {{{a.x, top, a.y}}, {{b.x, top, b.y}}},
            {{{a.x, bottom, a.y}}, {{a.x, top, a.y}}},
        };
        for (uint32_t j = 0; j < CIR_COUNT(lines); j++) {
            cir_canvas_line(context, lines[j][0], lines[j][1], obstacle_color, 0, false);
        }
    }
}

static void draw_mesh(CirContext *context, CirNav *nav, const CirNavMesh *mesh)
{
    cir_canvas_reset(context);
    cir_canvas_set_world(context, cir_entity_world(context, mesh->info.entity));
    draw_links(context, mesh);

    const CirNavLayout *layout = cir_nav_find_layout(nav, mesh->info.entity);
    layout = layout != NULL ? layout : &nav->first_layout;
    for (uint32_t i = 0; i < layout->volumes.count; i++) {
        if (layout->volumes.items[i].role == CIR_NAV_OBSTACLE) {
            draw_obstacle(context, &layout->volumes.items[i]);
        }
    }

    draw_tiles(context, mesh);
    cir_canvas_reset(context);
}

static void draw(CirContext *context, void *data)
{
    (void)data;
    if (context->world == NULL || !cir_nav_is_debugging(context)) {
        return;
    }

    CirNav *nav = cir_system_data(context, &cir_nav_system);
    const float radius =
        cir_variables_find(context->variables, cir_nav_debug_radius_variable.name)->value.number;
    const CirComponentArray all = cir_component_array(context, &cir_nav_mesh_component);
    for (uint32_t i = 0; i < all.count; i++) {
        const CirNavMesh *mesh = cir_nav_mesh_of(context, nav, all.entities[i]);
        if (mesh == NULL) {
            continue;
        }

        const CirWorldId world = cir_entity_world(context, all.entities[i]);
        const CirVec3 middle = glms_vec3_center(mesh->grid.bounds.min, mesh->grid.bounds.max);
        if (cir_nav_find_mesh(context, world, middle, radius, 0) == mesh) {
            draw_mesh(context, nav, mesh);
        }
    }
}

const CirService cir_nav_debug_service = {.name = "nav_debug", .draw = draw};
