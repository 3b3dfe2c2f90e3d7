// Cooks a model's brushes into colliders and volumes.
#include "compile/map/brushes/brushes.h"
#include "compile/map/emit/steps.h"

#include <cglm/struct.h>

enum {
    VOLUME_CONTENTS = CIR_CONTENTS_WATER | CIR_CONTENTS_SLIME | CIR_CONTENTS_LAVA |
                      CIR_CONTENTS_LADDER | CIR_CONTENTS_TRIGGER,
    MARKER_CONTENTS = CIR_CONTENTS_ORIGIN | CIR_CONTENTS_HINT,
};

// In square metres: a shape whose triangles are all smaller is a speck that nothing could touch.
#define LEAST_AREA 1e-8f

// In map units: how far in front of a triangle the space that it faces is looked up.
#define FACING_REACH 0.5f

typedef struct Cooking {
    CirMapImport *map;
    uint32_t index;
    CirMapShapes *shapes;
    CirCorners corners;
    const uint8_t *roles; // Of a mesh's triangles.
} Cooking;

bool cir_map_model_bounds(CirMapImport *map, const CirMapModel *model, CirBounds *bounds)
{
    *bounds = CIR_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < model->surface_count; i++) {
        for (uint32_t k = 0; k < model->surfaces[i].vertex_count; k++) {
            *bounds = cir_bounds_add_point(*bounds, model->surfaces[i].vertices[k].position);
        }
    }

    CirCorners corners = {0};
    bool is_sound = true;
    for (uint32_t i = 0; is_sound && i < model->solid_count; i++) {
        is_sound = cir_map_solid_skin(map->job, &model->solids[i], &corners);
    }
    for (uint32_t i = 0; i < corners.count; i++) {
        *bounds = cir_bounds_add_point(*bounds, corners.items[i]);
    }
    CIR_ARRAY_FREE(map->job->heap, corners);
    return is_sound;
}

static bool add_solid_surfaces(Cooking *cooking)
{
    CirCompileJob *job = cooking->map->job;
    const CirMapModel *model = &cooking->map->models[cooking->index];
    for (uint32_t i = 0; i < model->surface_count; i++) {
        const CirMapSurface *surface = &model->surfaces[i];
        for (uint32_t k = 0; surface->is_solid && k < surface->index_count; k++) {
            CirVec3 *corner = CIR_ARRAY_PUSH(job->heap, cooking->corners);
            if (corner == NULL) {
                return cir_report_memory(job->diagnostics);
            }
            *corner = surface->vertices[surface->indices[k]].position;
        }
    }
    return true;
}

static bool has_area(const CirCorners *corners)
{
    for (uint32_t i = 0; i < corners->count; i += 3) {
        const CirVec3 first = glms_vec3_sub(corners->items[i + 1], corners->items[i]);
        const CirVec3 second = glms_vec3_sub(corners->items[i + 2], corners->items[i]);
        if (glms_vec3_norm(glms_vec3_cross(first, second)) > 2 * LEAST_AREA) {
            return true;
        }
    }
    return false;
}

// Uses up the corners. With nothing to cook, the shape's name stays 0.
static bool emit_cooked(Cooking *cooking, uint32_t kind, CirPath part, CirMapVolume *made)
{
    CirMapImport *map = cooking->map;
    CirCorners *corners = &cooking->corners;
    for (uint32_t i = 0; i < corners->count; i++) {
        corners->items[i] =
            cir_map_model_point(map, &map->models[cooking->index], corners->items[i]);
    }
    if (!has_area(corners)) {
        corners->count = 0;
        return true;
    }

    CirCooked cooked = {.kind = kind};
    const bool is_cooked = kind == CIR_SHAPE_CONVEX
                               ? cir_cook_hull(map->job, corners, &cooked)
                               : cir_cook_skin(map->job, corners, cooking->roles, &cooked);
    corners->count = 0;
    if (!is_cooked) {
        return false;
    }

    made->shape = cir_job_part_name(map->job, part.text);
    made->bounds = cir_cooked_bounds(&cooked);
    cooking->shapes->bounds = cir_bounds_join(cooking->shapes->bounds, made->bounds);
    return cir_job_emit_part(map->job, part.text, &cir_cooked_resource, &cooked);
}

// The steps are counted, since the tree of a corrupt file has not been checked for rings yet.
static bool is_in_void(const CirMapImport *map, CirVec3 point)
{
    uint32_t child = map->node_count > 0 ? 0 : CIR_BSP_LEAF;
    for (uint32_t step = 0; (child & CIR_BSP_LEAF) == 0 && step < map->node_count; step++) {
        const CirBspNode *node = &map->nodes[child];
        const bool is_in_front = glms_vec3_dot(point, glms_vec3(node->plane)) >= node->plane.w;
        child = is_in_front ? node->front : node->back;
    }

    const uint32_t leaf = child ^ CIR_BSP_LEAF;
    return leaf < map->leaf_count && map->leaves[leaf].cluster == CIR_BSP_NONE;
}

static bool faces_void(const CirMapImport *map, const CirVec3 corners[3])
{
    const CirPoint points[3] = {cir_point(corners[0]), cir_point(corners[1]),
                                cir_point(corners[2])};
    const CirPoint sum = cir_point_add(points[0], cir_point_add(points[1], points[2]));
    const CirPoint middle = cir_point_scale(sum, 1.0 / 3);
    const CirPoint ahead = cir_point_add_scaled(middle, cir_triangle_normal(points), FACING_REACH);
    return is_in_void(map, cir_point_round(ahead));
}

// The corners after the first `skin_count` are of patches and the like, which enclose nothing.
static bool give_roles(Cooking *cooking, uint32_t skin_count)
{
    CirCompileJob *job = cooking->map->job;
    uint8_t *roles = CIR_ARENA_NEW(job->arena, uint8_t, cooking->corners.count / 3);
    if (roles == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    const bool is_world = cooking->index == 0;
    for (uint32_t i = 0; i < skin_count; i += 3) {
        const bool is_outer = is_world && faces_void(cooking->map, &cooking->corners.items[i]);
        roles[i / 3] = is_outer ? CIR_TRIANGLE_OUTER_SKIN : CIR_TRIANGLE_SKIN;
    }
    cooking->roles = roles;
    return true;
}

static bool emit_skin(Cooking *cooking, uint32_t contents, const char *label, CirName *name)
{
    CirMapImport *map = cooking->map;
    const CirMapModel *model = &map->models[cooking->index];
    if (!cir_map_solids_skin(map->job, model->solids, model->solid_count, contents,
                             &cooking->corners)) {
        return false;
    }

    const uint32_t skin_count = cooking->corners.count;
    CirMapVolume made = {0};
    const bool is_emitted = (contents != CIR_CONTENTS_SOLID || add_solid_surfaces(cooking)) &&
                            give_roles(cooking, skin_count) &&
                            emit_cooked(cooking, CIR_SHAPE_MESH,
                                        cir_path_format("%s/%u", label, cooking->index), &made);
    *name = made.shape;
    return is_emitted;
}

static bool emit_skins(Cooking *cooking)
{
    CirMapShapes *shapes = cooking->shapes;
    return emit_skin(cooking, CIR_CONTENTS_SOLID, "solid", &shapes->solid) &&
           emit_skin(cooking, CIR_CONTENTS_PLAYER_CLIP, "player_clip", &shapes->player_clip) &&
           emit_skin(cooking, CIR_CONTENTS_AGENT_CLIP, "agent_clip", &shapes->agent_clip);
}

static bool emit_volumes(Cooking *cooking, bool is_trigger)
{
    CirCompileJob *job = cooking->map->job;
    const CirMapModel *model = &cooking->map->models[cooking->index];
    CirMapShapes *shapes = cooking->shapes;
    shapes->volumes = CIR_ARENA_NEW(job->arena, CirMapVolume, model->solid_count);
    if (shapes->volumes == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    for (uint32_t i = 0; i < model->solid_count; i++) {
        const CirMapSolid *solid = &model->solids[i];
        const bool is_volume = is_trigger ? (solid->contents & MARKER_CONTENTS) == 0
                                          : (solid->contents & VOLUME_CONTENTS) != 0;
        if (!is_volume) {
            continue;
        }

        CirMapVolume *volume = &shapes->volumes[shapes->volume_count];
        volume->contents = is_trigger ? CIR_CONTENTS_TRIGGER : solid->contents;
        const CirPath part = cir_path_format("volume/%u/%u", cooking->index, shapes->volume_count);
        if (!cir_map_solid_skin(job, solid, &cooking->corners) ||
            !emit_cooked(cooking, CIR_SHAPE_CONVEX, part, volume)) {
            return false;
        }
        shapes->volume_count += volume->shape != 0;
    }
    return true;
}

bool cir_map_emit_solids(CirMapImport *map, uint32_t index, bool is_trigger, CirMapShapes *shapes)
{
    Cooking cooking = {map, index, shapes};
    const bool is_emitted =
        (is_trigger || emit_skins(&cooking)) && emit_volumes(&cooking, is_trigger);
    CIR_ARRAY_FREE(map->job->heap, cooking.corners);
    return is_emitted;
}
