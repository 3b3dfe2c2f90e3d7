// ui/text/paint.h: turns a layout into the canvas's quads.
//
//     cir_text_paint(typesetter, layout, &(CirTextPaint){corner, color, CIR_CANVAS_NO_CLIP},
//     &quads);
//
// The quads hold for as long as cir_typesetter_version stays the same.
#pragma once

#include "draw/canvas.h"
#include "ui/text/layout.h"

typedef struct CirTextPaint {
    CirVec2 position; // Of the top left of the text's box. Rounded, unless the layout is scalable.
    CirVec4 color;    // Linear. Its alpha also fades the markup's colours.
    CirCanvasClip clip; // Glyphs that lie wholly outside it are left out.
    bool is_one_color;  // The markup's colours are ignored, as for a shadow.
    bool is_unbounded;  // No glyph is left out, since the quads will be moved afterwards.
} CirTextPaint;

// Appends a quad for each glyph that has ink, growing `quads` on the context's heap. False if room
// or memory ran out.
bool cir_text_paint(CirTypesetter *typesetter, const CirTextLayout *layout,
                    const CirTextPaint *paint, CirCanvasQuads *quads);

// The image that those quads refer to.
const CirGlyphImage *cir_typesetter_image(const CirTypesetter *typesetter);
