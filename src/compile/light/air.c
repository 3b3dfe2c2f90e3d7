// This follows core/shaders/sky/air.frag and air.glsl, which explain the model. Lengths are in
// kilometres.
#include "compile/light/air.h"

#include "base/math.h"
#include "compile/light/surface.h"

#define EARTH_RADIUS 6360.0f
#define EYE_HEIGHT 0.2f
#define AIR_TOP 70.0f
#define MOLECULE_SCATTERING ((CirTexel){5.8e-3f, 13.6e-3f, 33.1e-3f, 1})
#define MOLECULE_HEIGHT 8.0f
#define HAZE_SCATTERING 22e-3f
#define HAZE_HEIGHT 1.2f
#define HAZE_ANISOTROPY 0.8f
#define HAZE_FORWARD_SHARE 0.25f
#define OZONE_DEPTH ((CirTexel){0.024f, 0.030f, 0.0013f})
#define OZONE_HEIGHT 25.0f
#define DAY_RESCATTERED ((CirTexel){0.041f, 0.045f, 0.055f})
#define DUSK_RESCATTERED ((CirTexel){0.0018f, 0.0038f, 0.0095f})
#define DAY_GAIN 2.7f
#define DUSK_GAIN 7.0f

enum {
    STEP_COUNT = 24
};

static CirTexel kept_after(CirTexel depth)
{
    return (CirTexel){expf(-depth[0]), expf(-depth[1]), expf(-depth[2])};
}

static float air_column(float height, float rise, float scale_height)
{
    const float radius = (EARTH_RADIUS + height) / scale_height;
    const float level = sqrtf(1.5708f * radius);
    const float upwards = level / ((level - 1) * fabsf(rise) + 1) * expf(-height / scale_height);
    if (rise >= 0) {
        return scale_height * upwards;
    }

    const float lowest = radius * sqrtf(fmaxf(1 - rise * rise, 0));
    const float both_ways = 2 * level * expf(fminf(EARTH_RADIUS / scale_height - lowest, 20));
    return scale_height * (both_ways - upwards);
}

static CirTexel transmittance(float haze, float height, float rise)
{
    const float nearness = fminf((EARTH_RADIUS + height) / (EARTH_RADIUS + OZONE_HEIGHT), 0.999f);
    const float slant = 1 / sqrtf(1 - nearness * nearness * (1 - rise * rise));
    return kept_after(MOLECULE_SCATTERING * air_column(height, rise, MOLECULE_HEIGHT) +
                      HAZE_SCATTERING * haze * air_column(height, rise, HAZE_HEIGHT) +
                      OZONE_DEPTH * slant);
}

static float haze_phase(float cosine)
{
    const float g = HAZE_ANISOTROPY;
    const float forward = (1 - g * g) / powf(1 + g * g - 2 * g * cosine, 1.5f);
    return glm_lerp(1, forward, HAZE_FORWARD_SHARE) / (4 * CIR_PI);
}

static CirTexel rescattered_light(float haze, float sun_rise)
{
    const float day = glm_smoothstep(-0.05f, 0.5f, sun_rise);
    const CirTexel light = DUSK_RESCATTERED * (1 - day) + DAY_RESCATTERED * day;
    return light * transmittance(haze, 12, sun_rise + 0.1f);
}

static CirTexel scattered_light(float haziness, CirVec3 to_sun, CirVec3 direction)
{
    const float cosine = glms_vec3_dot(direction, to_sun);
    const float molecule_phase = 3 / (16 * CIR_PI) * (1 + cosine * cosine);
    const float forward_phase = haze_phase(cosine);
    const CirVec3 eye = {{0, EARTH_RADIUS + EYE_HEIGHT, 0}};
    const float along = eye.y * direction.y;
    const float top = EARTH_RADIUS + AIR_TOP;
    const float reach = sqrtf(along * along + (top - eye.y) * (top + eye.y)) - along;

    CirTexel light = {0};
    CirTexel clearness = {1, 1, 1};
    for (int i = 0; i < STEP_COUNT; i++) {
        const float middle = ((float)i + 0.5f) / STEP_COUNT;
        const float stride = reach * 2 * middle / STEP_COUNT;
        const CirVec3 point = glms_vec3_muladds(direction, reach * middle * middle, eye);
        const float height = glms_vec3_norm(point) - EARTH_RADIUS;
        const float sun_rise = glms_vec3_dot(cir_bake_unit(point), to_sun);

        const CirTexel molecules = MOLECULE_SCATTERING * expf(-height / MOLECULE_HEIGHT);
        const float haze = HAZE_SCATTERING * haziness * expf(-height / HAZE_HEIGHT);
        const CirTexel phase =
            (molecules * molecule_phase + haze * forward_phase) / (molecules + haze);
        const CirTexel glow = phase * transmittance(haziness, height, sun_rise) +
                              rescattered_light(haziness, sun_rise);

        const CirTexel kept = kept_after((molecules + haze) * stride);
        light += glow * clearness * (1 - kept);
        clearness *= kept;
    }
    return light * glm_lerp(DUSK_GAIN, DAY_GAIN, glm_smoothstep(-0.05f, 0.35f, to_sun.y));
}

static CirTexel land_light(const CirSky *sky, CirVec3 to_sun)
{
    const CirVec3 sun_ahead = {{0, to_sun.y, -sqrtf(fmaxf(1 - to_sun.y * to_sun.y, 0))}};
    const CirTexel skylight =
        scattered_light(sky->haze, sun_ahead, cir_bake_unit((CirVec3){{1, 0.6f, 0}}));
    const CirTexel sunlight = transmittance(sky->haze, 0, to_sun.y) * (fmaxf(to_sun.y, 0) / CIR_PI);
    return cir_bake_texel(glms_vec3_clamp(sky->ground, 0, 1)) * (skylight + sunlight);
}

CirTexel cir_air_light(const CirSky *sky, CirVec3 to_sun, CirVec3 direction)
{
    const CirVec3 lifted = {{direction.x, fmaxf(direction.y, 0.004f), direction.z}};
    const CirTexel air = scattered_light(sky->haze, to_sun, cir_bake_unit(lifted));
    if (direction.y >= 0) {
        return air;
    }

    const float land = 1 - expf(40 * direction.y);
    return air * (1 - land) + land_light(sky, to_sun) * land;
}
