// Fog that thins with height, and glows towards the sun. Its settings are in parts/post.
#ifndef FOG_GLSL
#define FOG_GLSL

#include "frame.glsl"

// Under a config that lacks these settings they are zero, and there is no fog.
uniform OptionalFog {
    vec3 fog_color;
    float fog;
    vec3 sun_direction;
    float fog_height;
    vec3 sun_color;
    float fog_falloff;
    float fog_start;
    float fog_sun_scattering;
    float fog_anisotropy;
} mist;

// The integral of a density that falls exponentially with height, along a straight line. It is
// measured from the denser end, so that nothing overflows however far apart the two are.
float fog_thickness(float near_height, float far_height, float metres)
{
    vec2 exponents = mist.fog_falloff * (mist.fog_height - vec2(near_height, far_height));
    float densest = exp(min(max(exponents.x, exponents.y), 30.0));
    float fall = max(abs(exponents.x - exponents.y), 1e-3);
    return max(mist.fog, 0.0) * metres * densest * (1.0 - exp(-fall)) / fall;
}

// Henyey and Greenstein's (1941) share of light that is turned through an angle, per steradian.
float fog_phase(float cosine)
{
    float forwards = clamp(mist.fog_anisotropy, -0.95, 0.95);
    float spread = 1.0 + forwards * (forwards - 2.0 * cosine);
    return (1.0 - forwards * forwards) * inversesqrt(spread * spread * spread) * 0.07957747;
}

// The light of the fog between the camera and a point, and in alpha how much of the point it hides.
vec4 fog_before(vec3 world_position)
{
    // An orthographic camera's rays start on its plane.
    vec3 offset = world_position - frame.camera_position;
    offset = mix(frame.eye.xyz * dot(offset, frame.eye.xyz), offset, bvec3(frame.eye.w > 0.0));
    float metres = max(length(offset), 1e-6);
    vec3 direction = offset / metres;

    float foggy_metres = max(metres - mist.fog_start, 0.0);
    float first_height = world_position.y - direction.y * foggy_metres;
    float hidden = 1.0 - exp(-fog_thickness(first_height, world_position.y, foggy_metres));

    float scattered = mist.fog_sun_scattering * fog_phase(dot(direction, mist.sun_direction));
    return vec4(mist.fog_color + mist.sun_color * scattered, 1.0) * hidden;
}

vec3 fogged(vec3 radiance, vec3 world_position)
{
    vec4 veil = fog_before(world_position);
    return radiance * (1.0 - veil.a) + veil.rgb;
}

// For light that is added to what is behind it, which has the fog's own light already.
vec3 dimmed_by_fog(vec3 radiance, vec3 world_position)
{
    return radiance * (1.0 - fog_before(world_position).a);
}

// The sky lies beyond the far plane, so that its haze does not depend on the camera's range.
const float SKY_DISTANCE = 10000.0;

#endif
