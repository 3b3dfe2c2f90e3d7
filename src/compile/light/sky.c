#include "compile/light/sky.h"

#include "base/math.h"
#include "compile/light/air.h"
#include "compile/light/images.h"
#include "compile/light/surface.h"

#define MAX_RADIANCE 60000.0f

enum {
    PANORAMA_WIDTH = 64,
    IMAGE_SAMPLES_ALONG = 3, // In each cell, so that no texel of an image is passed over.
};

typedef struct Painter {
    const CirBakeSkyDesc *desc;
    CirBakeImage images[6]; // One for a panorama.
    uint32_t image_count;
    CirVec2 turn; // The cosine and sine of its rotation.
} Painter;

static CirVec3 gradient_light(const CirSky *sky, CirVec3 direction)
{
    const float level = 1 - fabsf(direction.y);
    return direction.y > 0 ? glms_vec3_lerp(sky->zenith, sky->horizon, level * level * level)
                           : glms_vec3_lerp(sky->ground, sky->horizon, powf(level, 16));
}

static CirTexel panorama_light(const CirBakeImage *image, CirVec3 direction)
{
    const float bearing = atan2f(direction.x, -direction.z);
    const float descent = acosf(glm_clamp(direction.y, -0.9999f, 1));
    return cir_bake_image_at(image, (CirVec2){{0.5f + bearing / (2 * CIR_PI), descent / CIR_PI}});
}

// As the GPU reads a cube map, which is left-handed.
static CirTexel cube_light(const CirBakeImage images[6], CirVec3 direction)
{
    const float x = direction.x;
    const float y = direction.y;
    const float z = -direction.z;
    const CirVec2 places[6] = {{{-z, -y}}, {{z, -y}}, {{x, z}}, {{x, -z}}, {{x, -y}}, {{-x, -y}}};

    const uint32_t face =
        cir_bake_sky_cell((CirVec3){{x, y, z}}) / (CIR_BAKE_SKY_SIDE * CIR_BAKE_SKY_SIDE);
    const CirVec2 place = glms_vec2_scale(places[face], 0.4999f / fabsf(direction.raw[face / 2]));
    return cir_bake_image_at(&images[face], glms_vec2_adds(place, 0.5f));
}

static CirTexel light_along(const Painter *painter, CirVec3 direction)
{
    const CirBakeSkyDesc *desc = painter->desc;
    if (painter->image_count > 0) {
        const CirVec2 turn = painter->turn;
        const CirVec3 turned = {{turn.x * direction.x - turn.y * direction.z, direction.y,
                                 turn.y * direction.x + turn.x * direction.z}};
        return painter->image_count == 1 ? panorama_light(painter->images, turned)
                                         : cube_light(painter->images, turned);
    }
    if (desc->sky.atmosphere) {
        return cir_air_light(&desc->sky, desc->to_sun, direction) * cir_bake_texel(desc->sun_color);
    }
    return cir_bake_texel(gradient_light(&desc->sky, direction));
}

// `x` and `y` run from 0 to 1 across the cell.
static CirVec3 direction_in(uint32_t cell, float x, float y)
{
    const uint32_t face = cell / (CIR_BAKE_SKY_SIDE * CIR_BAKE_SKY_SIDE);
    const uint32_t row = cell / CIR_BAKE_SKY_SIDE % CIR_BAKE_SKY_SIDE;
    const uint32_t axis = face / 2;

    CirVec3 point;
    point.raw[axis] = face % 2 == 0 ? 1 : -1;
    point.raw[(axis + 1) % 3] = ((float)row + y) * 2 / CIR_BAKE_SKY_SIDE - 1;
    point.raw[(axis + 2) % 3] = ((float)(cell % CIR_BAKE_SKY_SIDE) + x) * 2 / CIR_BAKE_SKY_SIDE - 1;
    return cir_bake_unit(point);
}

static CirTexel paint_cell(const Painter *painter, uint32_t cell)
{
    const uint32_t side = painter->image_count > 0 ? IMAGE_SAMPLES_ALONG : 1;
    CirTexel sum = {0};
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            sum += light_along(painter, direction_in(cell, ((float)column + 0.5f) / (float)side,
                                                     ((float)row + 0.5f) / (float)side));
        }
    }

    CirTexel light = {0};
    for (int i = 0; i < 3; i++) {
        const float mean = sum[i] * painter->desc->sky.intensity / (float)(side * side);
        light[i] = mean > 0 ? fminf(mean, MAX_RADIANCE) : 0;
    }
    return light;
}

const CirBakeSky *cir_bake_make_sky(CirArena *arena, const CirBakeSkyDesc *desc)
{
    const float yaw = desc->sky.rotation * CIR_DEGREES;
    Painter painter = {desc, .turn = {{cosf(yaw), sinf(yaw)}}};
    if (desc->texture != NULL && desc->texture->shape != CIR_TEXTURE_ARRAY) {
        painter.image_count = desc->texture->shape == CIR_TEXTURE_CUBE ? 6 : 1;
    }

    const uint32_t side = painter.image_count == 1 ? PANORAMA_WIDTH : CIR_BAKE_SKY_SIDE;
    for (uint32_t i = 0; i < painter.image_count; i++) {
        if (!cir_bake_image_from(arena, desc->texture, i, side, &painter.images[i])) {
            return NULL;
        }
    }

    CirBakeSky *sky = CIR_ARENA_NEW(arena, CirBakeSky, 1);
    for (uint32_t i = 0; sky != NULL && i < CIR_COUNT(sky->cells); i++) {
        sky->cells[i] = paint_cell(&painter, i);
    }
    return sky;
}
