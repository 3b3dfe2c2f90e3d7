// The evening sky with its hills, for the background, the water and the haze.
#pragma once

#include "core/shaders/frame.glsl"
#include "core/shaders/sky.glsl"

const vec3 SUNSET = normalize(vec3(-0.45, 0.0, -1.0));

float random_at(vec2 cell)
{
    vec3 mixed = fract(cell.xyx * vec3(0.1531, 0.2713, 0.1907));
    mixed += dot(mixed, mixed.yzx + 27.7);
    return fract((mixed.x + mixed.y) * mixed.z);
}

vec3 air_color(vec3 direction)
{
    float height = max(direction.y, 0.0);
    float towards_sunset = max(dot(direction, SUNSET), 0.0);
    vec3 afterglow = vec3(1.0, 0.33, 0.08) * pow(towards_sunset, 5.0) * exp(-9.0 * height);
    return mix(sky_zenith, sky_horizon, exp(-5.5 * height)) + afterglow * 0.9;
}

float ridge_height(float bearing, float seed)
{
    return 0.5 + 0.28 * sin(bearing * 4.0 + seed) + 0.16 * sin(bearing * 9.0 + seed * 2.3) +
           0.06 * sin(bearing * 23.0 + seed * 5.1);
}

vec3 dusk(vec3 direction)
{
    float bearing = atan(direction.x, -direction.z);
    vec3 air = air_color(direction);

    float far_hills = smoothstep(0.002, 0.0, direction.y - 0.11 * ridge_height(bearing, 1.0));
    float near_hills = smoothstep(0.002, 0.0, direction.y - 0.055 * ridge_height(bearing, 3.2));
    vec3 color = mix(air, air * 0.4 + sky_zenith * 0.7, far_hills);
    return mix(color, air * 0.16 + sky_zenith * 0.7, near_hills);
}

vec3 add_haze(vec3 radiance, vec3 world_position)
{
    vec3 offset = world_position - frame.camera_position;
    vec3 haze = air_color(normalize(offset)) * 0.16 + sky_zenith * 0.7;
    return mix(haze, radiance, exp(-0.00035 * dot(offset, offset)));
}
