// ui/placement.h: moves flat quads to where a pen's transform and plane put them.
#pragma once

#include "draw/canvas.h"

// `inner` and then `outer`.
CirCanvasTransform cir_canvas_transform_join(const CirCanvasTransform *outer,
                                             const CirCanvasTransform *inner);

// In radians, clockwise on the screen. Quarter turns are exact.
CirCanvasTransform cir_canvas_transform_turn(float angle);

// True if it neither turns nor scales, so that text under it can keep to whole pixels.
bool cir_canvas_transform_only_moves(const CirCanvasTransform *transform);

// Gives it the pen's tint, filter and blending.
void cir_canvas_tint_quad(CirCanvasQuad *quad, const CirCanvasPen *pen);

// Takes a quad with no anchor, and gives it the pen's tint, clip and plane. `transform` is in place
// of the pen's. False if nothing of it can be seen.
bool cir_canvas_place_quad(CirCanvasQuad *quad, const CirCanvasPen *pen,
                           const CirCanvasTransform *transform);
