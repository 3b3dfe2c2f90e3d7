// compile/light/sky.h: a `sky` component's light in every direction, as a table.
#pragma once

#include "base/arena.h"
#include "compile/light/scene.h"

#include <math.h>

typedef struct CirBakeSkyDesc {
    CirSky sky;
    const CirTexture *texture; // The one that it names, or NULL.
    CirVec3 to_sun;            // These two light an atmosphere.
    CirVec3 sun_color;         // In lux.
} CirBakeSkyDesc;

// It is the sky that core/shaders/sky.glsl draws. NULL when memory runs out.
const CirBakeSky *cir_bake_make_sky(CirArena *arena, const CirBakeSkyDesc *desc);

// Faces come in the order +X, -X, +Y, -Y, +Z, -Z. On each, the next two axes pick the cell.
static inline uint32_t cir_bake_sky_cell(CirVec3 direction)
{
    const CirVec3 size = {{fabsf(direction.x), fabsf(direction.y), fabsf(direction.z)}};
    const uint32_t axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;

    uint32_t cell = 2 * axis + (direction.raw[axis] < 0);
    for (uint32_t i = 1; i < 3; i++) {
        const float place =
            (direction.raw[(axis + i) % 3] / size.raw[axis] + 1) / 2 * CIR_BAKE_SKY_SIDE;
        const uint32_t index = place > 0 ? (uint32_t)place : 0;
        cell = cell * CIR_BAKE_SKY_SIDE + CIR_MIN(index, CIR_BAKE_SKY_SIDE - 1);
    }
    return cell;
}
