// cli/graph/svg.h: a chart as a picture, with a column for each pass and a row for each resource.
#pragma once

#include "render/chart/chart.h"

void cir_chart_write_svg(const CirChart *chart, CirBuffer *text);
