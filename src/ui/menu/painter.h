// ui/menu/painter.h: what a kind of widget paints and measures text with.
//
//     const CirStyle thumb = cir_widget_part_style(widget, "thumb", 0);
//     cir_menu_paint_box(painter, &thumb, box);
//
// Boxes are in points. The painter scales them, snaps them to pixels, and applies the clip, the
// opacity and the shift that are in force.
#pragma once

#include "ui/menu/widget.h"
#include "ui/sprites/sprites.h"
#include "ui/text/layout.h"

// A style's shadow, background, image and border.
void cir_menu_paint_box(CirMenuPainter *painter, const CirStyle *style, CirBox box);

// With the style's `tint`, `slice` and `pixel_art`.
void cir_menu_paint_sprite(CirMenuPainter *painter, const CirStyle *style, const CirSprite *sprite,
                           CirBox box, bool is_flipped);

void cir_menu_paint_fill(CirMenuPainter *painter, CirBox box, CirVec4 color, float radius);
void cir_menu_paint_line(CirMenuPainter *painter, CirVec2 from, CirVec2 to, CirVec4 color,
                         float width);

// Narrows the clip to `box`, and gives the one to put back afterwards.
CirBox cir_menu_paint_clip(CirMenuPainter *painter, CirBox box);
void cir_menu_paint_unclip(CirMenuPainter *painter, CirBox previous);

// Text. A descriptor and its layout are in pixels: divide by `menu->scale` for points.

// The widget's `text` as markup: translated, with its arguments filled in. Never NULL.
const char *cir_widget_text(CirWidget *widget);

// Adds another of its phrases, such as a placeholder, to `markup` in the same way.
void cir_widget_translate(const CirWidget *widget, const char *phrase, CirBuffer *markup);

// For markup in a style's font, alignment and overflow. `width` is in points, and may be infinite.
CirTextDesc cir_widget_describe_text(const CirWidget *widget, const CirStyle *style,
                                     const char *markup, float width);

// In points.
CirVec2 cir_widget_measure_text(const CirWidget *widget, const CirTextDesc *text);

// Starts at the left of `box`, and is centred between its top and bottom.
void cir_menu_paint_text(CirMenuPainter *painter, const CirTextDesc *text, CirBox box,
                         CirVec4 color);
void cir_menu_paint_text_shadow(CirMenuPainter *painter, const CirTextDesc *text, CirBox box,
                                CirVec4 color);

// Paints cir_widget_text in the widget's own style.
void cir_widget_paint_text(CirWidget *widget, CirMenuPainter *painter, CirBox box);
