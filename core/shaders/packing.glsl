// Fits what a surface holds into the channels of a target.
#ifndef PACKING_GLSL
#define PACKING_GLSL

vec2 signs_of(vec2 numbers)
{
    return vec2(greaterThanEqual(numbers, vec2(0.0))) * 2.0 - 1.0;
}

// A direction as a point on an unfolded octahedron, from 0 to 1. In eight bits a channel, the six
// axes come back exactly, so level floors and upright walls do not lean.
vec2 pack_direction(vec3 direction)
{
    vec3 point = direction / dot(abs(direction), vec3(1.0));
    vec2 unfolded = point.y >= 0.0 ? point.xz : (1.0 - abs(point.zx)) * signs_of(point.xz);
    return (unfolded + 1.0) * (127.0 / 255.0);
}

vec3 unpack_direction(vec2 stored)
{
    vec2 unfolded = stored * (255.0 / 127.0) - 1.0;
    float height = 1.0 - abs(unfolded.x) - abs(unfolded.y);
    vec2 level = height >= 0.0 ? unfolded : (1.0 - abs(unfolded.yx)) * signs_of(unfolded);
    return normalize(vec3(level.x, height, level.y));
}

// For the `normal` target, which has ten bits a channel. Zero comes back exactly here too.
vec3 pack_normal(vec3 direction)
{
    return (direction + 1.0) * (511.0 / 1023.0);
}

vec3 unpack_normal(vec3 stored)
{
    return normalize(stored * (1023.0 / 511.0) - 1.0);
}

// For the two bits of `normal` that are left. It rounds up, so that a little does not become none.
float pack_thirds(float fraction)
{
    return ceil(fraction * 3.0) / 3.0;
}

float pack_byte(uint bits)
{
    return float(bits & 255u) / 255.0;
}

uint unpack_byte(float stored)
{
    return uint(stored * 255.0 + 0.5);
}

#endif
