// ui/paint.h: fills a list of quads with boxes and sprites, and shows it.
//
//     if (has_changed) {
//         cir_canvas_list_clear(&list);
//         cir_paint_box(&list, &(CirBoxPaint){area, grey, .radius = 6}, CIR_CANVAS_NO_CLIP);
//     }
//     cir_canvas_show_list(context, &list, (CirCanvasTarget){0});
//
// Areas are left, top, right and bottom, in pixels. Later quads cover earlier ones, and any mix of
// boxes, text and small images is one draw. What adds quads is false if there is no room for them.
#pragma once

#include "draw/canvas.h"
#include "ui/sprites/sprites.h"

typedef struct CirBoxPaint {
    CirVec4 area;
    CirVec4 color;
    float radius;
    uint32_t square_corners; // A bit for each that is not rounded, clockwise from the top left.
    float softness;          // Blurs the edge this far each way, as for a shadow.
    float border_width;      // Inside the area.
    CirVec4 border_color;
    bool has_gradient;
    CirVec4 bottom_color;
} CirBoxPaint;

typedef struct CirSpritePaint {
    CirVec4 area; // With left and right, or top and bottom, swapped, it is flipped.
    CirVec4 color;
    float border_scale; // Pixels to each texel of a nine-slice's border. 0: 1.
} CirSpritePaint;

// Every change to a list starts with this, which keeps its memory.
void cir_canvas_list_clear(CirCanvasList *list);
void cir_canvas_list_free(CirCanvasList *list);

bool cir_paint_quad(CirCanvasList *list, const CirCanvasQuad *quad);

// These leave out what is wholly clipped or clear.
bool cir_paint_box(CirCanvasList *list, const CirBoxPaint *box, CirCanvasClip clip);

// As a nine-slice, if the sprite has a border.
bool cir_paint_sprite(CirCanvasList *list, const CirSprite *sprite, const CirSpritePaint *paint,
                      CirCanvasClip clip);

// Puts the list in this picture, over what has been drawn so far. Call it from a service's `draw`,
// and keep the list as it is, where it is, until that picture's frame has started.
void cir_canvas_show_list(CirContext *context, CirCanvasList *list, CirCanvasTarget target);
