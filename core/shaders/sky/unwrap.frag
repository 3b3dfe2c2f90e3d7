// The sky as a mirror shows it. An atmosphere's sun is left out, since it is a light already.
#version 450
#include "source.glsl"
#include "step.glsl"

void main()
{
    // Four taps, each of which reads a level that is coarse enough to leave no gap between them.
    float spread = 3.0 / target_size.x;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 point = point_near((vec2(i & 1, i >> 1) - 0.5) * 0.5);
        sum += source_light(map_direction(point).xyz, spread);
    }
    radiance = vec4(sum * 0.25, 1.0);
}
