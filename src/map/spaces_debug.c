// Draws maps' leaks, and on request their clusters and the rooms, portals and seals.
#include "map/spaces_scene.h"

#include "asset/assets.h"
#include "asset/model.h"
#include "base/math.h"
#include "base/variables.h"
#include "cirrate/canvas.h"
#include "cirrate/service.h"
#include "cirrate/transform.h"
#include "map/visibility.h"
#include "world/state.h"

#include <cglm/struct.h>

#define LEAK_COLOR ((CirVec4){{1, 0, 0.1f, 1}})
#define OWN_CLUSTER_COLOR ((CirVec4){{1, 1, 1, 1}})
#define CLUSTER_COLOR ((CirVec4){{0.1f, 0.5f, 1, 0.35f}})
#define ROOM_COLOR ((CirVec4){{0.1f, 0.9f, 0.2f, 1}})
#define PORTAL_COLOR ((CirVec4){{1, 0.8f, 0.02f, 1}})
#define CLOSED_COLOR ((CirVec4){{1, 0.1f, 0.02f, 1}})
#define OPEN_COLOR ((CirVec4){{0.4f, 0.4f, 0.4f, 1}})

const CirVariableDesc cir_leaks_variable = {
    .name = "debug.leaks",
    .doc = "Draws a red line along the way out of a map that leaks.",
    .initial = {&cir_type_bool, {.boolean = true}},
};

const CirVariableDesc cir_clusters_variable = {
    .name = "debug.clusters",
    .doc = "Outlines the cluster of a map that each camera is in, and those that it may see.",
    .initial = {&cir_type_bool},
};

const CirVariableDesc cir_portals_variable = {
    .name = "debug.portals",
    .doc = "Outlines rooms, portals, area portals and seals.",
    .initial = {&cir_type_bool},
};

typedef struct Pen {
    CirContext *context;
    CirAffine place;
} Pen;

static bool is_on(const CirContext *context, const CirVariableDesc *variable)
{
    return cir_variables_find(context->variables, variable->name)->value.boolean;
}

static Pen pen_at(CirContext *context, CirEntity entity)
{
    cir_canvas_set_world(context, cir_entity_world(context, entity));
    return (Pen){context, cir_transforms_matrix(&context->world->transforms, entity.index)};
}

static void draw_line(const Pen *pen, CirVec3 from, CirVec3 to, CirVec4 color)
{
    cir_canvas_line(pen->context, cir_affine_point(&pen->place, from),
                    cir_affine_point(&pen->place, to), color, 0, true);
}

static void draw_bounds(const Pen *pen, CirBounds bounds, CirVec4 color)
{
    for (int edge = 0; edge < 12; edge++) {
        const int along = edge / 4;
        const int across = (along + 1) % 3;
        const int up = (along + 2) % 3;

        CirVec3 from = bounds.min;
        from.raw[across] = (edge & 1 ? bounds.max : bounds.min).raw[across];
        from.raw[up] = (edge & 2 ? bounds.max : bounds.min).raw[up];
        CirVec3 to = from;
        to.raw[along] = bounds.max.raw[along];
        draw_line(pen, from, to, color);
    }
}

static void draw_box(const Pen *pen, CirVec3 center, CirVec3 size, CirVec4 color)
{
    const CirVec3 half = glms_vec3_scale(size, 0.5f);
    draw_bounds(pen, (CirBounds){glms_vec3_sub(center, half), glms_vec3_add(center, half)}, color);
}

static void draw_clusters_from(const Pen *pen, const CirBsp *bsp, CirVec3 eye)
{
    const CirAffine to_map = cir_affine_inverse(&pen->place);
    const uint32_t own = cir_bsp_find_leaf(bsp, cir_affine_point(&to_map, eye))->cluster;
    const CirVisibility *visibility =
        cir_assets_data(pen->context->assets, &cir_visibility_resource, bsp->visibility);
    const bool has_sets = cir_visibility_fits(visibility, bsp);

    for (uint32_t i = 0; own != CIR_BSP_NONE && i < bsp->leaves.count; i++) {
        const CirBspLeaf *leaf = &CIR_ITEMS(bsp->leaves)[i];
        if (leaf->cluster == own) {
            draw_bounds(pen, leaf->bounds, OWN_CLUSTER_COLOR);
        } else if (has_sets && leaf->cluster != CIR_BSP_NONE &&
                   cir_visibility_row_has(cir_visibility_row(visibility, own), leaf->cluster)) {
            draw_bounds(pen, leaf->bounds, CLUSTER_COLOR);
        }
    }
}

static void draw_clusters(const Pen *pen, const CirBsp *bsp, CirEntity map)
{
    CirContext *context = pen->context;
    const uint32_t world = cir_world_slot(cir_entity_world(context, map));
    const CirComponentArray cameras = cir_component_array(context, &cir_camera_component);
    for (uint32_t i = 0; i < cameras.count; i++) {
        if (cir_world_slot(cir_entity_world(context, cameras.entities[i])) == world) {
            draw_clusters_from(pen, bsp, cir_entity_position(context, cameras.entities[i]));
        }
    }
}

static void draw_map(CirContext *context, CirEntity entity, const CirBsp *bsp)
{
    const Pen pen = pen_at(context, entity);
    if (is_on(context, &cir_clusters_variable)) {
        draw_clusters(&pen, bsp, entity);
    }

    const uint32_t door_count = is_on(context, &cir_portals_variable) ? bsp->area_portals.count : 0;
    for (uint32_t i = 0; i < door_count; i++) {
        draw_bounds(&pen, CIR_ITEMS(bsp->area_portals)[i].bounds, PORTAL_COLOR);
    }

    const uint32_t point_count = is_on(context, &cir_leaks_variable) ? bsp->leak.count : 0;
    cir_canvas_set_line_width(context, 4);
    for (uint32_t i = 1; i < point_count; i++) {
        draw_line(&pen, CIR_ITEMS(bsp->leak)[i - 1], CIR_ITEMS(bsp->leak)[i], LEAK_COLOR);
    }
    cir_canvas_reset(context);
}

static void draw_maps(CirContext *context)
{
    const CirComponentArray all = cir_component_array(context, &cir_map_component);
    const CirPlacedMap *maps = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        const CirBsp *bsp = cir_assets_data(context->assets, &cir_bsp_resource, maps[i].bsp);
        if (bsp != NULL) {
            cir_canvas_reset(context);
            draw_map(context, all.entities[i], bsp);
        }
    }
}

// One that has a model is shown by the box around that.
static void draw_rooms(CirContext *context)
{
    const CirComponentArray all = cir_component_array(context, &cir_room_component);
    for (uint32_t i = 0; i < all.count; i++) {
        const CirRoom *room = (const CirRoom *)all.items + i;
        const CirModel *model = cir_assets_data(context->assets, &cir_model_resource, room->model);
        const CirBounds cube = {glms_vec3_fill(-0.5f), glms_vec3_fill(0.5f)};

        Pen pen = pen_at(context, all.entities[i]);
        pen.place = cir_spaces_box(&pen.place, room->offset, glms_vec3_scale(room->size, 2));
        draw_bounds(&pen, model != NULL ? model->bounds : cube, ROOM_COLOR);
    }
}

static void draw_portals(CirContext *context)
{
    const CirComponentArray all = cir_component_array(context, &cir_portal_component);
    for (uint32_t i = 0; i < all.count; i++) {
        Pen pen = pen_at(context, all.entities[i]);
        pen.place = cir_portal_box(&pen.place, (const CirRoomPortal *)all.items + i);
        draw_bounds(&pen, (CirBounds){{{-1, -1, 0}}, {{1, 1, 0}}}, PORTAL_COLOR);
        draw_line(&pen, (CirVec3){{0, 0, -1}}, (CirVec3){{0, 0, 1}}, PORTAL_COLOR);
    }
}

static void draw_seals(CirContext *context)
{
    const CirComponentArray all = cir_component_array(context, &cir_seal_component);
    for (uint32_t i = 0; i < all.count; i++) {
        const CirSeal *seal = (const CirSeal *)all.items + i;
        const Pen pen = pen_at(context, all.entities[i]);
        draw_box(&pen, seal->offset, seal->size, seal->closed ? CLOSED_COLOR : OPEN_COLOR);
    }
}

static void draw(CirContext *context, void *data)
{
    (void)data;
    if (context->world == NULL) {
        return;
    }

    draw_maps(context);
    if (is_on(context, &cir_portals_variable)) {
        cir_canvas_reset(context);
        draw_rooms(context);
        draw_portals(context);
        draw_seals(context);
        cir_canvas_reset(context);
    }
}

const CirService cir_spaces_debug_service = {.name = "spaces_debug", .draw = draw};
