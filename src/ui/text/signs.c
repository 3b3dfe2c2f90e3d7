#include "ui/text/signs.h"
#include "draw/smoothing.h"

#include "base/markup.h"
#include "base/math.h"
#include "cirrate/canvas.h"
#include "cirrate/service.h"
#include "cirrate/sign.h"
#include "render/views.h"
#include "ui/canvas_service.h"
#include "ui/locale/locale.h"
#include "ui/text/font.h"
#include "world/state.h"

#include <float.h>
#include <math.h>
#include <string.h>

// Every sign is laid out at one size and then scaled, so they all share their glyphs.
enum {
    PIXELS_TO_AN_EM = 128
};

typedef struct Signs {
    CirBuffer markup;
} Signs;

static const CirField sign_fields[] = {
    {CIR_FIELD(CirSign, text, &cir_type_name),
     .doc = "With markup, and translated. It may have several lines."},
    {CIR_FIELD(CirSign, font, CIR_RESOURCE_OF(&cir_font_resource)), .doc = "Left out: sans."},
    {CIR_FIELD(CirSign, color, &cir_type_color), .min = 0, .max = FLT_MAX,
     .doc = "Linear, with alpha. No light changes it."},
    {CIR_FIELD(CirSign, size, &cir_type_float), .min = 1e-4, .max = 1e6,
     .doc = "The metres to an em. A capital is about three quarters of that."},
    {CIR_FIELD(CirSign, width, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "Lines wrap at this many metres. 0: they do not."},
    {CIR_FIELD(CirSign, plain, &cir_type_bool),
     .doc = "No markup and no translation: for what a player has typed."},
    {CIR_FIELD(CirSign, faces_camera, &cir_type_bool),
     .doc = "Turns to each view, whatever its entity's rotation."},
    {CIR_FIELD(CirSign, on_top, &cir_type_bool), .doc = "Shows through what is in front of it."},
    {CIR_FIELD(CirSign, hidden, &cir_type_bool), .doc = "Not drawn."},
};

static const CirType sign_type = {
    CIR_STRUCT("sign", CirSign, sign_fields),
    .doc = "Text that is centred on its entity, lies in its XY plane, and is read from +Z.",
    .defaults = &(const CirSign)CIR_SIGN_DEFAULTS,
    .shorthand = "text",
};

const CirComponentType cir_sign_component = {.type = &sign_type, .keeps_order = true};

static void destroy(CirContext *context, void *data)
{
    (void)context;
    Signs *signs = data;
    cir_buffer_free(&signs->markup);
}

static const CirService sign_service = {.name = "signs", .size = sizeof(Signs), .destroy = destroy};

// The sign's text, with each line centred. NULL when memory runs out.
static const char *markup_of(CirContext *context, const CirSign *sign)
{
    Signs *signs = cir_service_data(context, &sign_service);
    CirBuffer *markup = &signs->markup;
    markup->heap = context->heap;
    cir_buffer_clear(markup);
    cir_buffer_write_text(markup, "^|");

    const char *text = cir_name_text(sign->text);
    if (sign->plain) {
        const size_t room = 2 * strlen(text) + 1;
        char *escaped = cir_buffer_extend(markup, room);
        if (escaped != NULL) {
            cir_markup_escape(escaped, room, text);
        }
    } else {
        cir_locale_write(context, &(CirPhrase){.text = text}, markup);
    }
    return markup->failed ? NULL : cir_buffer_text(markup);
}

static CirVec3 scaled(CirVec3 axis, float factor)
{
    return (CirVec3){{axis.x * factor, axis.y * factor, axis.z * factor}};
}

static float length_of(CirVec3 axis)
{
    return sqrtf(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z);
}

static CirCanvasPlane plane_of(const CirSign *sign, const CirAffine *pose)
{
    CirVec3 right = cir_affine_column(pose, 0);
    CirVec3 up = cir_affine_column(pose, 1);
    if (sign->faces_camera) {
        right = (CirVec3){{length_of(right), 0, 0}};
        up = (CirVec3){{0, length_of(up), 0}};
    }

    const float pixel = sign->size / PIXELS_TO_AN_EM;
    return (CirCanvasPlane){
        .origin = cir_affine_column(pose, 3),
        .right = scaled(right, pixel),
        .down = scaled(up, -pixel),
        .flags = CIR_QUAD_IN_WORLD | (sign->faces_camera ? CIR_QUAD_FACES_EYE : 0) |
                 (sign->on_top ? CIR_QUAD_ON_TOP : 0),
    };
}

static void draw_sign(CirContext *context, CirEntity entity, const CirSign *sign)
{
    const char *markup = markup_of(context, sign);
    if (markup == NULL) {
        cir_report_memory(context->diagnostics);
        return;
    }

    CirCanvasService *canvas = cir_canvas_service(context);
    cir_canvas_service_reset_pen(canvas);
    canvas->pen.font = sign->font;
    canvas->pen.font_size = PIXELS_TO_AN_EM;
    canvas->pen.world = cir_entity_world(context, entity);
    canvas->pen.plane =
        plane_of(sign, cir_transforms_drawn(&context->world->transforms, entity.index));

    const float width = sign->width / sign->size * PIXELS_TO_AN_EM;
    const float height = cir_canvas_measure(context, markup, width).y;
    cir_canvas_screen_text(context, (CirVec2){{-width / 2, -height / 2}}, markup, sign->color, 0,
                           width);
    cir_canvas_service_reset_pen(canvas);
}

void cir_signs_draw(CirContext *context, float fraction)
{
    const CirComponentArray all = cir_component_array(context, &cir_sign_component);
    if (all.count == 0 || !context->views->are_drawn) {
        return;
    }

    const CirPhase outer = context->phase;
    context->phase = CIR_PHASE_DRAW;
    cir_smoothing_blend(context->world, cir_world_tick(context->world) > 0 ? fraction : 1);

    const CirSign *signs = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        if (signs[i].text != 0 && !signs[i].hidden && signs[i].color.w > 0) {
            draw_sign(context, all.entities[i], &signs[i]);
        }
    }
    context->phase = outer;
}

const CirModule cir_sign_module = {
    .name = "signs",
    .components = CIR_ALL(CirComponentType, &cir_sign_component),
    .services = CIR_ALL(CirService, &sign_service),
};
