#version 450

#include "core/shaders/varyings.glsl"
#include "dusk.glsl"

layout(location = 0) out vec4 radiance;

uniform Material {
    vec3 deep_color;
    float ripple;
};

uniform sampler2D mirror; // Its alpha is 0 where only the sky is reflected.

vec2 slope_at(vec2 ground)
{
    vec2 slope = vec2(0.0);
    vec2 wave = vec2(0.5, 1.6);
    for (int i = 0; i < 4; i++) {
        slope += normalize(wave) * sin(dot(ground, wave) + frame.time * (1.0 + 0.3 * i) + slope.x);
        wave = mat2(0.7, 1.3, -1.3, 0.7) * wave;
    }
    return slope;
}

void main()
{
    // Ripples fade with distance, before they grow smaller than a pixel.
    float away = distance(vertex_world_position, frame.camera_position);
    vec2 slope = slope_at(vertex_world_position.xz) * ripple / (1.0 + 0.008 * away * away);
    vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));
    vec3 to_eye = direction_to_eye(vertex_world_position);

    vec4 scenery = texture(mirror, gl_FragCoord.xy / frame.target_size + slope * vec2(0.15, 0.4));
    vec3 reflection = scenery.rgb + dusk(reflect(-to_eye, normal)) * (1.0 - scenery.a);
    float fresnel = 0.3 + 0.6 * pow(1.0 - max(dot(normal, to_eye), 0.0), 4.0);
    radiance = vec4(mix(deep_color, reflection, fresnel), 1.0);
}
