// Random numbers and noise that follow the seed, and that repeat where uv does.
//
// Sizes are in metres, and are rounded to fit the image a whole number of times. Calls that differ
// in `salt` are unrelated.
#pragma once

#include "keys.glsl"

uint scramble(uint bits)
{
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

uint random_bits(vec2 cell, int salt)
{
    uint stream = scramble(procedural.seed * 0x9e3779b9u + uint(salt));
    return scramble(stream + uint(int(cell.x)) * 0x27d4eb2fu + uint(int(cell.y)) * 0x165667b1u);
}

// Four numbers from 0 to 1, for a pair of whole numbers.
vec4 random(vec2 cell, int salt)
{
    return unpackUnorm4x8(random_bits(cell, salt));
}

// From -1 to 1, and unrelated from one texel to the next.
float grain(vec2 uv, int salt)
{
    vec2 pair = random(floor(fract(uv) * procedural.size), salt).xy;
    return pair.x - pair.y;
}

vec2 repeats_of(vec2 size)
{
    return max(round(procedural.extent / max(size, 1e-6)), 1.0);
}

// mod(), but safe from the rounding that can leave it equal to `count`.
vec2 wrapped(vec2 cell, vec2 count)
{
    return cell - count * floor((cell + 0.5) / count);
}

float corner_slope(vec2 corner, vec2 offset, int salt)
{
    return dot(unpackSnorm2x16(random_bits(corner, salt)), offset);
}

// Smooth hills and hollows of about that size, mostly between -0.7 and 0.7.
float noise(vec2 uv, vec2 size, int salt)
{
    // Gradient noise is zero on its lattice, so each salt has that somewhere else.
    vec2 count = repeats_of(size);
    vec2 at = uv * count + fract(float(salt) * vec2(0.7549, 0.5698));
    vec2 low = wrapped(floor(at), count);
    vec2 high = wrapped(low + 1.0, count);
    vec2 within = fract(at);

    vec4 corners = vec4(corner_slope(low, within, salt),
                        corner_slope(vec2(high.x, low.y), within - vec2(1.0, 0.0), salt),
                        corner_slope(vec2(low.x, high.y), within - vec2(0.0, 1.0), salt),
                        corner_slope(high, within - 1.0, salt));
    vec2 blend = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    vec2 edges = mix(corners.xz, corners.yw, blend.x);
    return 1.6 * mix(edges.x, edges.y, blend.y);
}

float noise(vec2 uv, float size, int salt)
{
    return noise(uv, vec2(size), salt);
}

// Layers of noise, each under half the size of the last and with `gain` times its strength.
float fractal_noise(vec2 uv, vec2 size, int octaves, float gain, int salt)
{
    float total = 0.0;
    float power = 0.0;
    float strength = 1.0;
    for (int octave = 0; octave < octaves; octave++) {
        total += strength * noise(uv, size, salt + 101 * octave);
        power += strength * strength;
        strength *= gain;
        size *= 0.43;
    }
    return total * inversesqrt(max(power, 1.0));
}

float fractal_noise(vec2 uv, float size, int octaves, int salt)
{
    return fractal_noise(uv, vec2(size), octaves, 0.6, salt);
}
