#include "app/pace.h"

#include "app/engine.h"
#include "cirrate/api_table.h"
#include "cirrate/pace.h"
#include "cirrate/service.h"
#include "platform/clock.h"

typedef struct Pace {
    double drawn_at;
    float frame_seconds; // 0 until two frames have been drawn.
} Pace;

static void time_frame(CirContext *context, void *data)
{
    (void)context;

    Pace *pace = data;
    const double now = cir_clock_seconds();
    if (pace->drawn_at > 0) {
        pace->frame_seconds = (float)(now - pace->drawn_at);
    }
    pace->drawn_at = now;
}

static const CirService pace_service = {.name = "pace", .size = sizeof(Pace), .draw = time_frame};

static float window_frame_seconds(CirContext *context)
{
    const CirEngine *engine = cir_engine_of(context);
    if (engine == NULL) {
        return 0;
    }

    const Pace *pace = cir_service_data(context, &pace_service);
    const bool is_timed = engine->display.window != NULL && pace->frame_seconds > 0;
    return is_timed ? pace->frame_seconds : (float)cir_world_tick_seconds(context->world);
}

static bool window_is_software(CirContext *context)
{
    const CirEngine *engine = cir_engine_of(context);
    const CirGpu *gpu = engine != NULL ? engine->display.gpu : NULL;
    return gpu != NULL && cir_gpu_info(gpu)->is_cpu;
}

CIR_API_DEFINE(cir_pace_api, CIR_PACE_API);

const CirModule cir_pace_module = {
    .name = "pace",
    .services = CIR_ALL(CirService, &pace_service),
    .apis = CIR_ALL(CirApi, &cir_pace_api),
};
