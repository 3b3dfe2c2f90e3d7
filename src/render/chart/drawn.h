// render/chart/drawn.h: the chart of what a renderer drew last.
#pragma once

#include "render/chart/chart.h"
#include "render/renderer.h"

// The one that covered most of the screen, or NULL. It lasts until the next frame starts.
const CirPlacedView *cir_largest_drawn_view(CirRenderer *renderer);

// Of that view. NULL if the config in use has not drawn one yet.
const CirChart *cir_chart_of_last_frame(CirRenderer *renderer, CirArena *arena);
