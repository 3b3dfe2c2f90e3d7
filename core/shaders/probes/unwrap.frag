// Folds a probe's six faces into a map, with the sky behind them.
#version 450
#include "../brdf.glsl"
#include "../sky.glsl"
#include "../sky/step.glsl"

uniform sampler2DArray faces; // +X, +Y and +Z, over their opposites. Premultiplied.

vec4 seen_along(vec3 direction)
{
    vec3 extent = abs(direction);
    int axis = extent.x >= max(extent.y, extent.z) ? 0 : extent.y >= extent.z ? 1 : 2;

    // Ahead, up, and the third axis, which is to the right of a face that looks the positive way.
    vec3 turned = axis == 0 ? direction : axis == 1 ? direction.yzx : direction.zxy;
    vec2 place = vec2(turned.z / turned.x, -turned.y / abs(turned.x)) * 0.5 + 0.5;

    vec2 size = vec2(textureSize(faces, 0).xy);
    float side = floor(min(size.x / 3.0, size.y / 2.0));
    vec2 corner = vec2(axis, turned.x < 0.0) * side;
    vec2 texel = corner + clamp(place * side, 0.5, side - 0.5);
    return textureLod(faces, vec3(texel / size, target_layer), 0.0);
}

void main()
{
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        sum += seen_along(map_direction(point_near((vec2(i & 1, i >> 1) - 0.5) * 0.5)).xyz) * 0.25;
    }

    vec3 behind = sky_radiance(map_direction(point_near(vec2(0.0))).xyz);
    radiance = vec4(finite_radiance(sum.rgb + behind * max(1.0 - sum.a, 0.0)), 1.0);
}
