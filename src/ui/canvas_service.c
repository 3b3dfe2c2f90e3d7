#include "ui/canvas_service.h"

#include "cirrate/service.h"
#include "fx/cues.h"
#include "render/views.h"
#include "ui/paint.h"
#include "ui/sprites/atlas.h"
#include "ui/text/colors.h"
#include "ui/text/font.h"
#include "world/world.h"

#include <math.h>

#define MOST_TICKS 1e15

static const CirService canvas_service;

void cir_canvas_service_reset_pen(CirCanvasService *service)
{
    service->pen = (CirCanvasPen){
        .font_size = CIR_CANVAS_FONT_SIZE,
        .line_width = 2,
        .clip = CIR_CANVAS_NO_CLIP,
        .tint = CIR_CANVAS_WHITE,
        .transform = CIR_CANVAS_NO_TRANSFORM,
    };
}

CirCanvasService *cir_canvas_service(CirContext *context)
{
    CirCanvasService *service = cir_service_data(context, &canvas_service);
    if (service == NULL || !cir_cue_is_live(context)) {
        return NULL;
    }

    const uint64_t tick = context->world == NULL ? 0 : cir_world_tick(context->world);
    if (tick != service->canvas.tick || context->phase != service->pen_phase) {
        cir_canvas_service_reset_pen(service);
        service->pushed_count = 0;
        service->pen_phase = context->phase;
    }
    cir_canvas_move_to_tick(&service->canvas, tick);
    return service;
}

// Going back to any tick then drops what that has drawn, even if it is the latest.
void cir_canvas_service_expect_correction(CirContext *context)
{
    CirCanvasService *service = cir_canvas_service(context);
    cir_canvas_move_to_tick(&service->canvas, service->canvas.tick + 1);
}

// Only a warning: how full the canvas is depends on the frame rate, which a tick may not notice.
static void warn_of_room(CirCanvasService *service)
{
    if (!service->has_warned_of_room) {
        cir_warn(service->painter.context->diagnostics, CIR_ERROR_LIMIT, CIR_NOWHERE,
                 "the canvas is full, so some of it is left out; draw less, or for fewer seconds");
    }
    service->has_warned_of_room = true;
}

static CirCanvasLife life_of(const CirCanvasService *service, float seconds)
{
    const CirContext *context = service->painter.context;
    const uint64_t tick = service->canvas.tick;

    // The allowance keeps half a second from rounding up to 31 ticks.
    double ticks = context->phase == CIR_PHASE_DRAW ? 0 : 1;
    if (seconds > 0 && context->world != NULL) {
        ticks = fmax(ceil(seconds / cir_world_tick_seconds(context->world) - 1e-3), 1);
    }

    // What the console draws would otherwise go with the ticks that come before the next picture.
    return (CirCanvasLife){
        .first_tick = tick,
        .end_tick = tick + (uint64_t)fmin(ticks, MOST_TICKS),
        .awaits_picture =
            context->phase != CIR_PHASE_TICK && context->phase != CIR_PHASE_TICK_AGAIN,
    };
}

void cir_canvas_service_add(CirCanvasService *service, CirCanvasItem item, float seconds,
                            const char *text)
{
    if (service == NULL) {
        return;
    }

    const CirVec4 color = item.color;
    const bool is_left_out = color.x == 0 && color.y == 0 && color.z == 0 && color.w == 0;
    item.color = is_left_out ? CIR_CANVAS_WHITE : color;
    item.pen = service->pen;
    CirContext *context = service->painter.context;
    if (cir_entity_is_null(item.pen.world) && context->world != NULL) {
        item.pen.world = cir_world_current(context);
    }

    item.life = life_of(service, seconds);
    if (!cir_canvas_add_item(&service->canvas, &item, text)) {
        warn_of_room(service);
    }
}

void cir_canvas_show_list(CirContext *context, CirCanvasList *list, CirCanvasTarget target)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service == NULL || list->quads.count == 0) {
        return;
    }

    if (list->version == 0) {
        list->version = ++service->last_list_version;
    }
    const CirCanvasItem item = {
        .kind = CIR_CANVAS_LIST,
        .pen = {.target = target},
        .life = {.awaits_picture = true},
        .list = list,
    };
    if (!cir_canvas_add_item(&service->canvas, &item, NULL)) {
        warn_of_room(service);
    }
}

bool cir_sprite_find(CirContext *context, CirName name, double seconds, CirSprite *sprite)
{
    CirCanvasService *service = cir_canvas_service(context);
    CirSpriteLibrary empty = {.context = context};
    return cir_sprite_library_find(service == NULL ? &empty : &service->painter.sprites,
                                   service == NULL ? 0 : name, (CirSpriteMoment){seconds}, sprite);
}

uint32_t cir_sprites_version(CirContext *context)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service == NULL) {
        return 0;
    }

    cir_sprite_library_refresh(&service->painter.sprites);
    return service->painter.sprites.images.version;
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)desc;
    (void)error;

    CirCanvasService *service = data;
    service->canvas.heap = context->heap;
    cir_painter_init(&service->painter, context);
    cir_canvas_service_reset_pen(service);
    context->views->canvas = &service->painter.picture;
    return true;
}

static void destroy(CirContext *context, void *data)
{
    CirCanvasService *service = data;
    context->views->canvas = NULL;
    cir_painter_free(&service->painter);
    cir_canvas_free(&service->canvas);
}

static void paint(CirContext *context, void *data)
{
    (void)data;

    CirCanvasService *service = cir_canvas_service(context);
    if (context->views->are_drawn && !cir_painter_paint(&service->painter, &service->canvas)) {
        warn_of_room(service);
    }
    cir_canvas_end_picture(&service->canvas);
    cir_sprite_library_end_picture(&service->painter.sprites);
    service->pushed_count = 0;
    cir_canvas_service_reset_pen(service);
}

static const CirService canvas_service = {
    .name = "canvas",
    .size = sizeof(CirCanvasService),
    .create = create,
    .destroy = destroy,
    .after_draw = paint,
};

const CirModule cir_canvas_module = {
    .name = "canvas",
    .resource_types =
        CIR_ALL(CirResourceType, &cir_font_resource, &cir_atlas_resource, &cir_sprite_resource),
    .services = CIR_ALL(CirService, &canvas_service),
    .variables = cir_user_color_variables,
    .apis = CIR_ALL(CirApi, &cir_canvas_api, &cir_sprites_api, &cir_pen_api),
};
