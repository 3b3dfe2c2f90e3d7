// cli/graph/pen.h: the few SVG elements that a chart is made of. Text is always escaped.
#pragma once

#include "base/buffer.h"

typedef struct CirPenBox {
    double x;
    double y;
    double width;
    double height;
} CirPenBox;

// In each, `style` is attributes of our own, which are written as they are.

// `tip` shows under the pointer, and may be NULL.
void cir_pen_box(CirBuffer *svg, CirPenBox box, const char *style, const char *tip);
void cir_pen_dot(CirBuffer *svg, double x, double y, double radius, const char *style,
                 const char *tip);
void cir_pen_line(CirBuffer *svg, double x, double y, double to_x, double to_y, const char *style);

// Past `most` characters, the text ends in an ellipsis.
void cir_pen_text(CirBuffer *svg, double x, double y, const char *style, uint32_t most,
                  const char *text);
