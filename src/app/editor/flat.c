// Textures and fonts. The canvas draws them, so no light or tone mapping changes their colours.
// Each stands in the XY plane, a metre high.
#include "app/editor/state.h"

#include "asset/texture.h"
#include "base/name.h"
#include "cirrate/canvas.h"
#include "cirrate/sprites.h"

// The sheet's height in the pen's pixels, and how many checks go into that.
#define SHEET_HEIGHT 512.0f
enum {
    CHECK_ROWS = 16,
    MOST_CHECK_COLUMNS = 256,
};

static float aspect_of(const CirStaged *shown)
{
    const CirTexture *texture =
        shown->kind == CIR_STAGED_TEXTURE ? cir_resource_data(shown->flat) : NULL;
    return texture == NULL ? 1 : (float)texture->width / (float)texture->height;
}

CirBounds cir_flat_bounds(const CirStaged *shown)
{
    const float half_width = aspect_of(shown) / 2;
    return (CirBounds){{{-half_width, -0.5f, 0}}, {{half_width, 0.5f, 0}}};
}

// They show through where a texture is clear.
static void draw_checks(CirContext *context, CirVec2 size)
{
    static const CirVec4 dark = {{0.06f, 0.06f, 0.06f, 1}};
    static const CirVec4 pale = {{0.11f, 0.11f, 0.11f, 1}};
    const float side = CIR_MAX(size.y / CHECK_ROWS, size.x / MOST_CHECK_COLUMNS);
    cir_canvas_rectangle(context, (CirVec2){{0, 0}}, size, dark, 0);

    for (uint32_t row = 0; (float)row * side < size.y; row++) {
        for (uint32_t column = row % 2; (float)column * side < size.x; column += 2) {
            const CirVec2 corner = {{(float)column * side, (float)row * side}};
            const CirVec2 check = {
                {CIR_MIN(side, size.x - corner.x), CIR_MIN(side, size.y - corner.y)}};
            cir_canvas_rectangle(context, corner, check, pale, 0);
        }
    }
}

static void draw_specimen(CirContext *context, const char *font)
{
    static const struct {
        float top;
        float size;
        const char *text;
    } lines[] = {
        {10, 220, "Aa"},
        {300, 36, "Sphinx of black quartz, judge my vow."},
        {420, 36, "0123456789 ?!&@"},
    };

    cir_canvas_set_markup(context, false);
    for (uint32_t i = 0; i < CIR_COUNT(lines); i++) {
        cir_canvas_set_font(context, font, lines[i].size);
        cir_canvas_screen_text(context, (CirVec2){{24, lines[i].top}}, lines[i].text,
                               CIR_CANVAS_WHITE, 0, SHEET_HEIGHT - 48);
    }
}

void cir_flat_draw(CirContext *context, const CirStaged *shown)
{
    if (cir_resource_data(shown->flat) == NULL) {
        return;
    }

    const CirBounds bounds = cir_flat_bounds(shown);
    const CirVec2 size = {{aspect_of(shown) * SHEET_HEIGHT, SHEET_HEIGHT}};
    cir_canvas_reset(context);
    cir_canvas_set_plane(context, (CirVec3){{bounds.min.x, bounds.max.y, 0}},
                         &(CirPlaneOptions){.pixels_per_metre = SHEET_HEIGHT, .on_top = true});

    if (shown->kind == CIR_STAGED_FONT) {
        draw_specimen(context, cir_name_text(shown->name));
    } else {
        draw_checks(context, size);
        cir_canvas_sprite(context, cir_name_text(shown->name), (CirVec2){{0, 0}},
                          &(CirSpriteOptions){.size = size});
    }
    cir_canvas_reset(context);
}
