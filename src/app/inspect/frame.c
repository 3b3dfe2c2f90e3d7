// The passes and resources of the frame that a running game drew last.
#include "cirrate/inspect.h"

#include "app/engine.h"
#include "app/inspect/inspect.h"
#include "cirrate/api_table.h"
#include "render/chart/drawn.h"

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

CIR_API_DEFINE(cir_inspect_frame_api, CIR_INSPECT_FRAME_API);
