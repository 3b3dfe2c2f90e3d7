#include "app/net/looks/looks.h"

#include "anim/joint_offsets.h"
#include "app/engine.h"
#include "app/net/seats.h"
#include "cirrate/service.h"
#include "draw/smoothing.h"
#include "play/player/audience.h"
#include "play/player/rig_offsets.h"
#include "ui/canvas_service.h"

typedef struct Looks {
    CirJointOffsets joints;
    CirRigOffsets rigs;
} Looks;

static const CirService looks_service;

static Looks *looks_of(CirContext *context)
{
    return cir_service_data(context, &looks_service);
}

static void begin_correction(void *context)
{
    Looks *looks = looks_of(context);
    cir_joint_offsets_begin(&looks->joints, context);
    cir_rig_offsets_begin(&looks->rigs, context);
    cir_smoothing_begin(context);
    cir_canvas_service_expect_correction(context);
}

static void end_correction(void *context)
{
    Looks *looks = looks_of(context);
    cir_smoothing_end(context);
    cir_joint_offsets_end(&looks->joints, context);
    cir_rig_offsets_end(&looks->rigs, context);
}

// Asking for the canvas brings it to the world's tick, which drops what undone ticks have drawn.
static void follow_tick(void *context)
{
    (void)cir_canvas_service(context);
}

CirCorrectionWatcher cir_looks_watcher(CirContext *context)
{
    if (context->engine->display.gpu == NULL) {
        return (CirCorrectionWatcher){0};
    }

    cir_smoothing_prepare(context);
    return (CirCorrectionWatcher){context, begin_correction, end_correction, follow_tick};
}

void cir_looks_smooth_poses(CirContext *context, CirScene *scene, float fraction)
{
    cir_joint_offsets_apply(&looks_of(context)->joints, context, scene, fraction);
}

const CirRigOffsets *cir_looks_rig_offsets(CirContext *context)
{
    return &looks_of(context)->rigs;
}

static void follow_seats(CirContext *context, void *data)
{
    (void)data;

    CirAudience audience = {0};
    for (uint32_t player = 0; player < CIR_MAX_PLAYERS; player++) {
        uint32_t seat = 0;
        if (!cir_seat_of_player(context, player, &seat)) {
            audience.elsewhere |= 1U << player;
        } else if (seat == 0) {
            audience.first = player;
        }
    }
    cir_audience_set(context, audience);
}

static void destroy(CirContext *context, void *data)
{
    Looks *looks = data;
    cir_joint_offsets_free(&looks->joints, context->heap);
}

static const CirService looks_service = {
    .name = "looks",
    .size = sizeof(Looks),
    .destroy = destroy,
    .between_ticks = follow_seats,
    .draw = follow_seats,
};

const CirModule cir_looks_module = {
    .name = "looks",
    .services = CIR_ALL(CirService, &looks_service),
};
