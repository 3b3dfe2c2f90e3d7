// Stores a surface for the deferred pipeline to light. deferred/gbuffer.glsl reads it back.
#version 450
#include "../ambient.glsl"
#include "../packing.glsl"
#include "../pass.glsl"

layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 normal;
layout(location = 2) out vec4 mask;
layout(location = 3) out vec4 finish;
layout(location = 4) out vec4 self_illumination;

void main()
{
    Surface surface = pass_surface();

    // An unlit surface is one that reflects nothing and gives out its colour.
    if (unlit) {
        surface.emission = surface.base_color;
        surface.base_color = vec3(0.0);
        surface.specular = 0.0;
        surface.reflection = 0.0;
    }
    if (has_baked_light) {
        fold_baked_light(surface);
    }

    albedo = vec4(surface.base_color, surface.occlusion);
    normal = vec4(pack_normal(surface.world_normal), 1.0);
    mask = vec4(surface.metallic, surface.roughness, surface.specular,
                pack_byte(surface.light_sets));
    finish = vec4(pack_direction(surface.geometric_normal), surface.translucency,
                  surface.reflection);
    self_illumination = vec4(surface.emission, 1.0);
}
