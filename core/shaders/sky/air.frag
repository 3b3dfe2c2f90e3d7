// The light that the air sends to the eye, for each lux of sunlight above it.
#version 450
#include "air.glsl"
#include "step.glsl"

const float PI = 3.14159265;
const float AIR_TOP = 70.0;
const int STEP_COUNT = 24;
const float HAZE_ANISOTROPY = 0.8;
const float HAZE_FORWARD_SHARE = 0.25; // The rest is scattered evenly.

// Light that has been scattered before, which comes from all around. It whitens the horizon.
const vec3 DAY_RESCATTERED = vec3(0.041, 0.045, 0.055);
const vec3 DUSK_RESCATTERED = vec3(0.0018, 0.0038, 0.0095);

// A true sky looks dim beside what its sun lights, and an eye opens further at dusk.
const float DAY_GAIN = 2.7;
const float DUSK_GAIN = 7.0;

float haze_phase(float cosine)
{
    float g = HAZE_ANISOTROPY;
    float forward = (1.0 - g * g) / pow(1.0 + g * g - 2.0 * g * cosine, 1.5);
    return mix(1.0, forward, HAZE_FORWARD_SHARE) / (4.0 * PI);
}

vec3 rescattered_light(float sun_rise)
{
    vec3 light = mix(DUSK_RESCATTERED, DAY_RESCATTERED, smoothstep(-0.05, 0.5, sun_rise));
    return light * air_transmittance(12.0, sun_rise + 0.1);
}

// Along a direction that is not below the horizon.
vec3 scattered_light(vec3 direction, vec3 to_sun)
{
    float cosine = dot(direction, to_sun);
    float molecule_phase = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
    vec3 eye = vec3(0.0, EARTH_RADIUS + EYE_HEIGHT, 0.0);
    float along = eye.y * direction.y;
    float top = EARTH_RADIUS + AIR_TOP;
    float reach = sqrt(along * along + (top - eye.y) * (top + eye.y)) - along;

    vec3 light = vec3(0.0);
    vec3 clearness = vec3(1.0);
    for (int i = 0; i < STEP_COUNT; i++) {
        // The steps lengthen as the air thins.
        float middle = (float(i) + 0.5) / float(STEP_COUNT);
        float stride = reach * 2.0 * middle / float(STEP_COUNT);
        vec3 point = eye + direction * (reach * middle * middle);
        float height = length(point) - EARTH_RADIUS;
        float sun_rise = dot(normalize(point), to_sun);

        vec3 molecules = MOLECULE_SCATTERING * exp(-height / MOLECULE_HEIGHT);
        float haze = HAZE_SCATTERING * air.sky_haze * exp(-height / HAZE_HEIGHT);
        vec3 phase = (molecules * molecule_phase + haze * haze_phase(cosine)) / (molecules + haze);
        vec3 glow = phase * air_transmittance(height, sun_rise) + rescattered_light(sun_rise);

        vec3 kept = exp(-(molecules + haze) * stride);
        light += glow * clearness * (1.0 - kept);
        clearness *= kept;
    }
    return light * mix(DUSK_GAIN, DAY_GAIN, smoothstep(-0.05, 0.35, to_sun.y));
}

vec3 land_light(vec3 to_sun)
{
    vec3 skylight = scattered_light(normalize(vec3(1.0, 0.6, 0.0)), to_sun);
    vec3 sunlight = air_transmittance(0.0, to_sun.y) * max(to_sun.y, 0.0) / PI;
    return air.sky_albedo * (skylight + sunlight);
}

void main()
{
    vec3 direction = air_table_direction(floor(gl_FragCoord.xy) / (target_size - 1.0));
    float sun_rise = clamp(air.sun_direction.y, -1.0, 1.0);
    vec3 to_sun = vec3(0.0, sun_rise, -sqrt(1.0 - sun_rise * sun_rise));

    // The land fades into the haze of the horizon.
    vec3 lifted = normalize(vec3(direction.x, max(direction.y, 0.004), direction.z));
    float land = 1.0 - exp(40.0 * min(direction.y, 0.0));
    radiance = vec4(mix(scattered_light(lifted, to_sun), land_light(to_sun), land), 1.0);
}
