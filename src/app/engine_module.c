// What the main loop gives to games: quitting, the mouse and the window.
#include "app/engine.h"
#include "app/input/input.h"
#include "cirrate/api_table.h"

CirEngine *cir_engine_of(CirContext *context)
{
    if (context->engine == NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "this world is not being run by an engine");
    }
    return context->engine;
}

static void engine_quit(CirContext *context)
{
    CirEngine *engine = cir_engine_of(context);
    if (engine != NULL) {
        engine->wants_to_quit = true;
    }
}

static void engine_restart(CirContext *context)
{
    CirEngine *engine = cir_engine_of(context);
    if (engine != NULL && cir_timeline_check_may_steer(engine, "engine.restart")) {
        cir_content_request_restart(&engine->content);
    }
}

static void window_capture_mouse(CirContext *context, bool captured)
{
    if (cir_engine_of(context) != NULL) {
        cir_input_capture_mouse(context, captured);
    }
}

static CirVec2 window_picture_size(CirContext *context)
{
    const CirEngine *engine = cir_engine_of(context);
    const CirWindowSize size = engine ? cir_display_size(&engine->display) : (CirWindowSize){0};
    return (CirVec2){{(float)size.width, (float)size.height}};
}

CIR_API_DEFINE(cir_engine_api, CIR_ENGINE_API);

const CirModule cir_engine_module = {
    .name = "engine",
    .systems = CIR_ALL(CirSystem, &cir_native_game_system),
    .variables = CIR_ALL(CirVariableDesc, &cir_vsync_variable, &cir_full_screen_variable),
    .apis = CIR_ALL(CirApi, &cir_engine_api),
};
