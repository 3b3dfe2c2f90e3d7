#version 450
// The scene at half size, with the radius of its blur in alpha. Where four pixels lie on two
// surfaces the nearer wins, so that a sharp colour never takes the blur of what is behind it.

#include "lens.glsl"

layout(location = 0) out vec4 halved;

uniform sampler2D source;
uniform sampler2D depth;

void main()
{
    ivec2 first = ivec2(gl_FragCoord.xy / frame.target_size * vec2(textureSize(source, 0)) - 0.5);
    vec4 radii;
    for (int i = 0; i < 4; i++) {
        radii[i] = blur_radius(texel_at(depth, first + ivec2(i & 1, i >> 1)).r);
    }
    float nearest = min(min(radii.x, radii.y), min(radii.z, radii.w));

    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 light = safe_light(texel_at(source, first + ivec2(i & 1, i >> 1)).rgb);
        float is_alike = clamp(1.0 - (radii[i] - nearest), 0.0, 1.0);
        sum += vec4(light, 1.0) * max(is_alike, blurriness(nearest));
    }
    halved = vec4(sum.rgb / sum.a, nearest);
}
