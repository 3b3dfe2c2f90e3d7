#include "ui/paint.h"

#include <math.h>

// More repeats than this along one side of a nine-slice are stretched to fit.
enum {
    MOST_TILES = 256
};

// One of the three columns, or three rows, of a nine-slice.
typedef struct Slice {
    float from; // In pixels.
    float to;
    float step; // The pixels that one repeat takes, in the direction of `to`.
    uint32_t texel;
    uint32_t texel_count;
} Slice;

void cir_canvas_list_clear(CirCanvasList *list)
{
    list->quads.count = 0;
    list->version = 0;
}

void cir_canvas_list_free(CirCanvasList *list)
{
    if (list->heap != NULL) {
        CIR_ARRAY_FREE(list->heap, list->quads);
    }
    list->version = 0;
}

bool cir_paint_quad(CirCanvasList *list, const CirCanvasQuad *quad)
{
    CirCanvasQuad *added =
        list->quads.count == CIR_CANVAS_MAX_QUADS ? NULL : CIR_ARRAY_PUSH(list->heap, list->quads);
    if (added == NULL) {
        return false;
    }

    *added = *quad;
    list->version = 0;
    return true;
}

// An area that is not a number is not seen.
static bool is_seen(CirVec4 area, float reach, CirCanvasClip clip)
{
    return area.x != area.z && area.y != area.w &&
           fmaxf(area.x, area.z) + reach > (float)clip.left &&
           fmaxf(area.y, area.w) + reach > (float)clip.top &&
           fminf(area.x, area.z) - reach < (float)clip.right &&
           fminf(area.y, area.w) - reach < (float)clip.bottom &&
           isfinite(area.x + area.y + area.z + area.w);
}

bool cir_paint_box(CirCanvasList *list, const CirBoxPaint *box, CirCanvasClip clip)
{
    const bool is_inside_out = box->area.z < box->area.x || box->area.w < box->area.y;
    if (is_inside_out || !is_seen(box->area, box->softness, clip)) {
        return true;
    }

    const bool has_border = box->border_width > 0 && box->border_color.w > 0;
    CirCanvasQuad quad = {
        .extent = box->area,
        .color = box->color,
        .flags = CIR_QUAD_BOX | (box->square_corners & 0xf) * CIR_QUAD_FIRST_SQUARE_CORNER,
        .clip = clip,
        .radius = box->radius,
        .softness = box->softness,
    };

    // A quad has one second colour, so a border over a gradient takes two.
    if (box->has_gradient) {
        CirCanvasQuad fill = quad;
        fill.flags |= CIR_QUAD_GRADIENT;
        fill.second_color = box->bottom_color;
        if (!cir_paint_quad(list, &fill)) {
            return false;
        }
        quad.color.w = 0;
    }

    if (has_border) {
        quad.line_width = box->border_width;
        quad.second_color = box->border_color;
    }
    return (quad.color.w <= 0 && !has_border) || cir_paint_quad(list, &quad);
}

// Borders that do not fit shrink together. The cuts are on whole pixels, so no seam shows.
static void cut_slices(const CirSprite *sprite, const CirSpritePaint *paint, int axis,
                       Slice slices[3])
{
    const float from = paint->area.raw[axis];
    const float to = paint->area.raw[axis + 2];
    const uint32_t near = sprite->border[axis];
    const uint32_t far = sprite->border[axis + 2];
    const uint32_t middle = sprite->size[axis] - near - far;

    const float wanted = paint->border_scale > 0 ? paint->border_scale : 1;
    const float fitting = near + far == 0 ? wanted : fabsf(to - from) / (float)(near + far);
    const float scale = copysignf(fminf(wanted, fitting), to - from);
    const float first_cut = near == 0 ? from : roundf(from + (float)near * scale);
    const float last_cut = far == 0 ? to : roundf(to - (float)far * scale);

    const float span = last_cut - first_cut;
    const float tile = fmaxf((float)middle * wanted, fabsf(span) / MOST_TILES);
    const float step = sprite->is_tiled ? copysignf(tile, span) : span;

    const uint32_t texel = sprite->texel[axis];
    slices[0] = (Slice){from, first_cut, first_cut - from, texel, near};
    slices[1] = (Slice){first_cut, last_cut, step, texel + near, middle};
    slices[2] = (Slice){last_cut, to, to - last_cut, texel + near + middle, far};
}

static uint32_t count_repeats(const Slice *slice)
{
    const bool is_empty = slice->texel_count == 0 || slice->from == slice->to;
    return is_empty ? 0 : (uint32_t)fmaxf(roundf((slice->to - slice->from) / slice->step), 1);
}

// Repeats are stretched a little so that a whole number of them fits, and the pattern meets the
// corners as it does in the image.
static float edge_of_repeat(const Slice *slice, uint32_t index, uint32_t count)
{
    const float share = (float)index / (float)count;
    return index == count ? slice->to : slice->from + (slice->to - slice->from) * share;
}

static bool paint_cell(CirCanvasList *list, CirCanvasQuad quad, const Slice *column,
                       const Slice *row)
{
    quad.texel[0] = (uint16_t)column->texel;
    quad.texel[1] = (uint16_t)row->texel;
    quad.texel_size[0] = (uint16_t)column->texel_count;
    quad.texel_size[1] = (uint16_t)row->texel_count;

    const uint32_t across = count_repeats(column);
    const uint32_t down = count_repeats(row);
    for (uint32_t y = 0; y < down; y++) {
        for (uint32_t x = 0; x < across; x++) {
            quad.extent = (CirVec4){{
                edge_of_repeat(column, x, across),
                edge_of_repeat(row, y, down),
                edge_of_repeat(column, x + 1, across),
                edge_of_repeat(row, y + 1, down),
            }};
            if (!cir_paint_quad(list, &quad)) {
                return false;
            }
        }
    }
    return true;
}

bool cir_paint_sprite(CirCanvasList *list, const CirSprite *sprite, const CirSpritePaint *paint,
                      CirCanvasClip clip)
{
    if (paint->color.w <= 0 || !is_seen(paint->area, 0, clip)) {
        return true;
    }

    Slice columns[3];
    Slice rows[3];
    cut_slices(sprite, paint, 0, columns);
    cut_slices(sprite, paint, 1, rows);

    const CirCanvasQuad quad = {
        .color = paint->color,
        .flags = CIR_QUAD_IMAGE | (sprite->is_pixelated ? CIR_QUAD_PIXELATED : 0),
        .clip = clip,
        .image = sprite->image,
    };
    for (int cell = 0; cell < 9; cell++) {
        if (!paint_cell(list, quad, &columns[cell % 3], &rows[cell / 3])) {
            return false;
        }
    }
    return true;
}
