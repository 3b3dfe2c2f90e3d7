// draw/area.h: the part of the screen that a view covers, as fractions of it.
#pragma once

#include "cirrate/draw.h"

enum {
    // An area that reaches past the screen keeps its shape, up to this many times the screen's
    // side.
    CIR_LARGEST_AREA = 2
};

// Refuses one that can only be in pixels or per cent. One that is empty, off the screen or not
// finite passes, and draws nothing.
bool cir_area_check(CirVec4 area, CirError *error);

// Whether a camera asks for no area, viewport or texture.
bool cir_camera_is_plain(const CirCamera *camera);
