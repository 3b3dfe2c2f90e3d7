// render/chart/drawn.h: the chart of what a renderer drew last.
#pragma once

#include "render/chart/chart.h"
#include "render/renderer.h"

// Of the view that covers most of the screen. NULL if the config in use has not drawn one yet.
const CirChart *cir_chart_of_last_frame(CirRenderer *renderer, CirArena *arena);
