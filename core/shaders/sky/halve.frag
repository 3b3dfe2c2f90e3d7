// Halves a map with a soft filter. Each tap counts by its solid angle, so a small sun keeps its
// energy wherever it lies.
#version 450
#include "step.glsl"

uniform sampler2DArray source;

void main()
{
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 16; i++) {
        vec2 offset = (vec2(i & 3, i >> 2) - 1.5) * 0.5;
        vec2 point = point_near(offset);
        float weight = (1.0 - abs(offset.x)) * (1.0 - abs(offset.y)) * map_direction(point).w;
        sum += vec4(map_level(source, target_layer, point, 0.0), 1.0) * weight;
    }
    radiance = sum / sum.w;
}
