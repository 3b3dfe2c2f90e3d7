// render/lights/screen.h: where things fall on a grid of tiles that is laid over a view.
//
// The screen's space is the camera's, in metres, with x to the right, y down and z ahead.
#pragma once

#include "render/view/lights.h"

typedef struct CirTileScreen {
    CirAffine from_world;
    CirVec2 scale;      // Tiles for each metre: at a depth of 1 in perspective, otherwise at any.
    CirVec2 center;     // The tile coordinates of the view's middle.
    uint32_t counts[2]; // Of columns and of rows.
    float near;
    float far;
    bool is_perspective;
} CirTileScreen;

// From `first` up to, but not including, `end`.
typedef struct CirTileSpan {
    uint32_t first;
    uint32_t end;
} CirTileSpan;

typedef struct CirInterval {
    float low;
    float high;
} CirInterval;

// Reads the camera's values. The sizes are in pixels, and above 0.
CirTileScreen cir_tile_screen(const CirViewValues *values, uint32_t width, uint32_t height,
                              uint32_t tile_size);

// The depths between the near and far planes that a sphere in the screen's space reaches.
static inline CirInterval cir_tile_screen_depths(const CirTileScreen *screen, CirSphere sphere)
{
    return (CirInterval){CIR_MAX(sphere.center.z - sphere.radius, screen->near),
                         CIR_MIN(sphere.center.z + sphere.radius, screen->far)};
}

// The whole numbers from 0 to `count` whose steps an interval touches. NaN touches none.
static inline CirTileSpan cir_tile_span(CirInterval interval, uint32_t count)
{
    if (!(interval.high >= 0 && interval.low < (float)count)) {
        return (CirTileSpan){0};
    }
    return (CirTileSpan){(uint32_t)CIR_MAX(interval.low, 0),
                         (uint32_t)CIR_MIN(interval.high, (float)(count - 1)) + 1};
}

// The columns (axis 0) or rows (axis 1) that show anything within `reach` of `middle` along that
// axis, at these depths.
static inline CirTileSpan cir_tile_screen_span(const CirTileScreen *screen, int axis, float middle,
                                               float reach, CirInterval depths)
{
    CirInterval seen = {middle - reach, middle + reach};
    if (screen->is_perspective) {
        seen.low /= seen.low < 0 ? depths.low : depths.high;
        seen.high /= seen.high > 0 ? depths.low : depths.high;
    }

    const float scale = screen->scale.raw[axis];
    const float center = screen->center.raw[axis];
    const CirInterval tiles = {seen.low * scale + center, seen.high * scale + center};
    return cir_tile_span(tiles, screen->counts[axis]);
}

// Where along an axis a tile coordinate lies, at a depth.
static inline float cir_tile_screen_place(const CirTileScreen *screen, int axis, float tile,
                                          float depth)
{
    const float place = (tile - screen->center.raw[axis]) / screen->scale.raw[axis];
    return screen->is_perspective ? place * depth : place;
}
