#include "app/hud/panels.h"

#include "asset/background.h"
#include "base/context.h"
#include "cirrate/canvas.h"

#include <stdio.h>

// In units of cir_hud_scale.
enum {
    MARGIN = 10,
    PADDING = 5,
    GAP = 4,
    BAR_HEIGHT = 2,
    FONT_SIZE = 12,
};

static const CirVec4 background = {{0.004f, 0.005f, 0.008f, 0.8f}};
static const CirVec4 light = {{0.7f, 0.73f, 0.78f, 1}};
static const CirVec4 bar = {{0.12f, 0.6f, 0.22f, 1}};

// Gives the height that it took.
static float draw_work(CirContext *context, const CirBackgroundWork *work, CirVec2 corner,
                       float scale)
{
    char text[256];
    snprintf(text, sizeof text, "%3d%%  %s  %s", (int)(work->fraction * 100),
             cir_name_text(work->name), work->step);

    cir_canvas_reset(context);
    cir_canvas_set_font(context, "mono", FONT_SIZE * scale);
    cir_canvas_set_markup(context, false);

    const float padding = PADDING * scale;
    const CirVec2 extent = cir_canvas_measure(context, text, 0);
    const CirVec2 size = {{extent.x + 2 * padding, extent.y + 2 * padding}};
    const CirVec2 text_corner = {{corner.x + padding, corner.y + padding}};
    const CirVec2 bar_size = {{size.x * work->fraction, BAR_HEIGHT * scale}};
    const CirVec2 bar_corner = {{corner.x, corner.y + size.y - bar_size.y}};

    cir_canvas_rectangle(context, corner, size, background, 0);
    cir_canvas_rectangle(context, bar_corner, bar_size, bar, 0);
    cir_canvas_screen_text(context, text_corner, text, light, 0, 0);
    return size.y;
}

void cir_hud_draw_bakes(CirContext *context, CirVec2 screen)
{
    const float scale = cir_hud_scale(screen);
    CirVec2 corner = {{MARGIN * scale, MARGIN * scale}};

    // One with no step yet may only be coming from the cache, which should not flash a line.
    CirBackgroundWork work;
    for (uint32_t i = 0; cir_assets_background_work(context->assets, i, &work); i++) {
        if (work.step[0] != '\0') {
            corner.y += draw_work(context, &work, corner, scale) + GAP * scale;
        }
    }
}
