// The frame that a running game drew last: its passes and resources, and what is where in it.
#include "cirrate/inspect.h"

#include <cglm/struct/vec3.h>
#include <math.h>

#include "app/editor/measure.h"
#include "app/engine.h"
#include "app/inspect/inspect.h"
#include "base/math.h"
#include "cirrate/api_table.h"
#include "cirrate/transform.h"
#include "render/chart/drawn.h"
#include "world/state.h"

// A paused game with no window draws only when it is asked to.
static const CirChart *chart_of(CirEngine *engine, CirArena *arena, CirError *error)
{
    const CirChart *chart =
        engine->needs_drawing ? NULL : cir_chart_of_last_frame(engine->renderer, arena);
    if (chart != NULL) {
        return chart;
    }

    CirPicture picture;
    if (!cir_engine_picture(engine, &picture, error)) {
        return NULL;
    }

    chart = cir_chart_of_last_frame(engine->renderer, arena);
    if (chart == NULL) {
        cir_error_set(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                      "there is no frame to show, since no view is drawn to the screen");
    }
    return chart;
}

static const CirNode *inspect_frame(CirContext *context)
{
    CirEngine *engine = cir_engine_of(context);
    if (engine == NULL) {
        return NULL;
    }

    CirArena arena = {.heap = context->heap};
    CirError error;
    const CirChart *chart = chart_of(engine, &arena, &error);
    if (chart == NULL) {
        cir_call_fail_with(context, &error);
    } else {
        cir_chart_write_json(chart, cir_finding_begin(context));
    }
    cir_arena_free(&arena);
    return chart == NULL ? NULL : cir_finding_end(context);
}

static const CirPlacedView *main_view(CirContext *context)
{
    CirEngine *engine = cir_engine_of(context);
    return engine == NULL ? NULL : cir_largest_drawn_view(engine->renderer);
}

// The pixel of the picture that the camera looks straight at.
static CirVec2 middle_of(const CirPlacedView *view)
{
    return (CirVec2){{(float)view->shown.x - (float)view->source.x + (float)view->width / 2,
                      (float)view->shown.y - (float)view->source.y + (float)view->height / 2}};
}

// In metres, this far in front of the camera.
static float pixel_size(const CirPlacedView *view, float depth)
{
    const CirCamera *camera = &view->camera->values;
    const float height = camera->orthographic_height > 0
                             ? camera->orthographic_height
                             : 2 * depth * tanf(camera->fov * CIR_DEGREES / 2);
    return height / (float)view->height;
}

static CirVec3 point_at(const CirPlacedView *view, CirVec2 pixel, float depth)
{
    const CirVec2 middle = middle_of(view);
    const float size = pixel_size(view, depth);
    const CirVec3 seen = {{(pixel.x - middle.x) * size, (middle.y - pixel.y) * size, -depth}};
    return cir_affine_point(&view->camera->transform, seen);
}

static CirEntity inspect_pick(CirContext *context, CirVec2 pixel)
{
    const CirPlacedView *view = main_view(context);
    if (view == NULL) {
        return CIR_NO_ENTITY;
    }

    const CirVec3 origin = point_at(view, pixel, view->camera->values.near_distance);
    const CirVec3 onward = point_at(view, pixel, view->camera->values.far_distance);
    const CirVec3 direction = glms_vec3_normalize(glms_vec3_sub(onward, origin));
    cir_measure_begin(context);
    const uint32_t index = cir_measure_ray(context, origin, direction, NULL).entity;
    return index == 0 ? CIR_NO_ENTITY : cir_entities_handle(&context->world->entities, index);
}

static const CirNode *inspect_locate(CirContext *context, CirEntity entity)
{
    const CirPlacedView *view = main_view(context);
    if (view == NULL || !cir_entities_contain(&context->world->entities, entity)) {
        return NULL;
    }

    const CirAffine to_view = cir_affine_inverse(&view->camera->transform);
    const CirVec3 seen = cir_affine_point(&to_view, cir_entity_position(context, entity));
    const float across = seen.x / pixel_size(view, -seen.z);
    const float up = seen.y / pixel_size(view, -seen.z);
    const bool is_in_view = -seen.z >= view->camera->values.near_distance &&
                            fabsf(across) <= (float)view->width / 2 &&
                            fabsf(up) <= (float)view->height / 2;
    if (!is_in_view) {
        return NULL;
    }

    const CirVec2 middle = middle_of(view);
    cir_buffer_format(cir_finding_begin(context), "[%.1f, %.1f]", middle.x + across, middle.y - up);
    return cir_finding_end(context);
}

CIR_API_DEFINE(cir_inspect_frame_api, CIR_INSPECT_FRAME_API);
