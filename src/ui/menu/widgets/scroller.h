// ui/menu/widgets/scroller.h: scrolling along one axis, with its bar, for the kinds that share it.
//
// Distances are from the start of the content. They are doubles, since far down a long list a float
// no longer tells one pixel from the next. A kind that uses this has the parts `track` and `thumb`,
// and an `update` that calls cir_scroller_update.
#pragma once

#include "ui/menu/navigation/input.h"

// Zero is at the start.
typedef struct CirScroller {
    double offset;
    double target; // Where it is gliding to.
    double reach;  // The furthest that it can go.
    float view;    // The length that is seen.
    float grab;    // From the start of the thumb to where the pointer holds it.
    bool is_dragged;
} CirScroller;

// For `arrange`: takes the lengths of the content and the view, and stays within them.
void cir_scroller_fit(CirScroller *scroller, double content, float view);

// False if it is there already, or can go no further that way.
bool cir_scroller_glide(CirWidget *widget, CirScroller *scroller, double target);

// The nearest offset to its target that shows this stretch, or as much of its start as fits.
double cir_scroller_showing(const CirScroller *scroller, double start, double end);

void cir_scroller_update(CirWidget *widget, CirScroller *scroller, float seconds);

// Takes the wheel, and presses and drags on the bar.
bool cir_scroller_handle(CirWidget *widget, CirScroller *scroller, const CirWidgetInput *input);

// The room that the bar takes inside the widget's border, with its margins.
float cir_scroller_gutter(const CirWidget *widget);

void cir_scroller_paint(const CirWidget *widget, const CirScroller *scroller,
                        CirMenuPainter *painter);
