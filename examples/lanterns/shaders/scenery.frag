#version 450

#include "core/shaders/lighting.glsl"
#include "core/shaders/surface.glsl"
#include "dusk.glsl"

layout(location = 0) out vec4 radiance;

layout(constant_id = 0) const int style = 0;
const int PAVED = 1;
const int GLOWING = 2;

uniform Material {
    vec3 color;
    float roughness;
    float metallic;
};

// Rings of flagstones, each a little different, with dark joints between.
void pave(inout Surface surface)
{
    vec2 ground = surface.world_position.xz;
    float ring = length(ground) / 0.75;
    float stone = atan(ground.y, ground.x) / (2.0 * PI) * (floor(ring) * 5.0 + 3.0);
    vec2 cell = floor(vec2(ring, stone));

    vec2 from_edge = 0.5 - abs(fract(vec2(ring, stone)) - 0.5);
    float face = smoothstep(0.0, 0.04 + fwidth(ring), min(from_edge.x, from_edge.y * 1.2));
    surface.base_color *= mix(0.2, 0.65 + 0.6 * random_at(cell), face);
    surface.roughness = mix(1.0, roughness + 0.25 * random_at(cell + 9.0), face);

    vec2 lean = vec2(random_at(cell + 3.0), random_at(cell + 5.0)) - 0.5;
    surface.world_normal = normalize(surface.world_normal + 0.08 * vec3(lean.x, 0.0, lean.y));
}

void main()
{
    Surface surface = plain_surface();
    surface.world_normal = unit_length(vertex_world_normal);
    surface.base_color *= color;
    surface.roughness = roughness;
    surface.metallic = metallic;
    if (style == PAVED) {
        pave(surface);
    }

    vec3 light = style == GLOWING ? surface.base_color : shade(surface);
    radiance = vec4(add_haze(light, surface.world_position), 1.0);

#ifdef MIRRORED
    if (surface.world_position.y < 0.0) {
        discard;
    }
#endif
}
