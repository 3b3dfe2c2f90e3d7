// A face with `sky = true`: the world's sky, and over it the surface, unlit, by its alpha.
#version 450
#include "../fog.glsl"
#include "../pass.glsl"
#include "../sky/background.glsl"

layout(location = 0) out vec4 radiance;

uniform OptionalSkyFog {
    float fog_sky;
};

void main()
{
    Surface surface = material_surface();
    vec3 direction = -direction_to_eye(vertex_world_position);
#ifdef BLACK_SKY
    vec3 behind = vec3(0.0);
#else
    vec3 behind = sky_background(direction);
#endif
    vec3 own = sane_color(surface.base_color + surface.emission);
    vec3 color = mix(behind, own, sane_fraction(surface.alpha));

    vec3 far_away = frame.camera_position + direction * SKY_DISTANCE;
    radiance = vec4(mix(color, fogged(color, far_away), clamp(fog_sky, 0.0, 1.0)), 1.0);
}
