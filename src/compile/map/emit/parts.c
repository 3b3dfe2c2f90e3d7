#include "compile/map/emit/steps.h"

#include <math.h>
#include <string.h>

static const char *class_of(const CirMapEntity *entity)
{
    const char *name = cir_map_entity_value(entity, "classname");
    return name != NULL ? name : "";
}

static void find_start(const CirMapImport *map, CirBspSummary *summary)
{
    static const char *const classes[] = {"info_player_start", "info_player_deathmatch",
                                          "info_player_teamspawn"};

    for (uint32_t rank = 0; rank < CIR_COUNT(classes); rank++) {
        for (uint32_t i = 0; i < map->entity_count; i++) {
            if (strcmp(class_of(&map->entities[i]), classes[rank]) == 0) {
                // Compilers leave out an origin of zero.
                (void)cir_map_entity_vector(&map->entities[i], "origin", &summary->player_start);
                summary->has_start = true;
                return;
            }
        }
    }
}

// One for each model. NULL when memory runs out.
static const bool *mark_triggers(const CirMapImport *map)
{
    bool *is_trigger = CIR_ARENA_NEW(map->job->arena, bool, map->model_count);
    for (uint32_t i = 1; is_trigger != NULL && i < map->entity_count; i++) {
        const CirMapEntity *entity = &map->entities[i];
        if (entity->model != CIR_BSP_NONE && entity->model != 0) {
            is_trigger[entity->model] =
                strncmp(class_of(entity), "trigger", strlen("trigger")) == 0;
        }
    }
    return is_trigger;
}

// A whole number of units, so that a model on the grid keeps exact corners.
static bool choose_origin(CirMapImport *map, CirMapModel *model)
{
    CirBounds bounds;
    if (!cir_map_model_bounds(map, model, &bounds)) {
        return false;
    }

    for (uint32_t axis = 0; axis < 3; axis++) {
        model->origin.raw[axis] = roundf((bounds.min.raw[axis] + bounds.max.raw[axis]) / 2);
    }
    return true;
}

static bool emit_model(CirMapImport *map, uint32_t index, bool is_trigger, CirMapShapes *shapes,
                       CirMapDrawing *drawing)
{
    CirMapModel *model = &map->models[index];
    if (index == 0) {
        model->origin = (CirVec3){0};
    } else if (!model->has_origin && !choose_origin(map, model)) {
        return false;
    }

    *shapes = (CirMapShapes){cir_map_point(map, model->origin), CIR_BOUNDS_EMPTY};
    const bool is_emitted = (is_trigger || cir_map_emit_drawing(map, index, shapes, drawing)) &&
                            cir_map_emit_solids(map, index, is_trigger, shapes);
    if (cir_bounds_is_empty(shapes->bounds)) {
        shapes->bounds = (CirBounds){0};
    }
    return is_emitted;
}

bool cir_map_emit_parts(CirMapImport *map, CirMapParts *parts)
{
    CirCompileJob *job = map->job;
    const bool *is_trigger = mark_triggers(map);
    CirMapDrawing *drawings = CIR_ARENA_NEW(job->arena, CirMapDrawing, map->model_count);
    *parts = (CirMapParts){
        .shapes = CIR_ARENA_NEW(job->arena, CirMapShapes, map->model_count),
        .bsp = cir_job_part_name(job, "bsp"),
        .light = map->has_own_light ? cir_job_part_name(job, "light") : 0,
    };
    if (is_trigger == NULL || drawings == NULL || parts->shapes == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    if (map->leak_count > 0) {
        cir_map_report_leak(map);
    }

    CirBsp bsp = {.summary = map->summary};
    find_start(map, &bsp.summary);
    for (uint32_t i = 0; i < map->model_count; i++) {
        if (!emit_model(map, i, is_trigger[i], &parts->shapes[i], &drawings[i])) {
            return false;
        }
        bsp.summary.triangles += drawings[i].triangle_count;
    }

    bsp.model = parts->shapes[0].model;
    bsp.model_stamp = drawings[0].stamp;
    return cir_map_emit_tree(map, &drawings[0], &bsp);
}
