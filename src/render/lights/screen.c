#include "render/lights/screen.h"

CirTileScreen cir_tile_screen(const CirViewValues *values, uint32_t width, uint32_t height,
                              uint32_t tile_size)
{
    const CirVec2 center = {{0.5f * width / tile_size, 0.5f * height / tile_size}};
    CirTileScreen screen = {
        .scale = {{values->projection[0].x * center.x, values->projection[1].y * center.y}},
        .center = center,
        .counts = {(width + tile_size - 1) / tile_size, (height + tile_size - 1) / tile_size},
        .near = values->camera_near[0].x,
        .far = values->camera_far[0].x,
        .is_perspective = values->eye[0].w != 0,
    };

    // The view matrix is kept as columns, and its y and z point the other way.
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            const float entry = values->view[column].raw[row];
            screen.from_world.rows[row].raw[column] = row == 0 ? entry : -entry;
        }
    }
    return screen;
}
