// Reads back the surface that passes/gbuffer.frag wrote.
//
//     albedo              base colour               occlusion
//     normal              world normal
//     mask                metallic   roughness      specular       light sets
//     finish              geometric normal (two)    translucency   reflection
//     self_illumination   emission
#ifndef GBUFFER_GLSL
#define GBUFFER_GLSL

#include "../frame.glsl"
#include "../packing.glsl"
#include "../surface_type.glsl"

uniform sampler2D depth;
uniform sampler2D albedo;
uniform sampler2D normal;
uniform sampler2D mask;
uniform sampler2D finish;

// Without its emission, which only the first lighting pass needs.
Surface stored_surface(ivec2 pixel)
{
    vec2 uv = (vec2(pixel) + 0.5) / vec2(textureSize(depth, 0));
    vec3 view_position = view_position_at(uv, texelFetch(depth, pixel, 0).r);
    vec3 world_position = (frame.inverse_view * vec4(view_position, 1.0)).xyz;
    Surface surface = surface_at(world_position, unpack_normal(texelFetch(normal, pixel, 0).xyz));

    vec4 color = texelFetch(albedo, pixel, 0);
    surface.base_color = color.rgb;
    surface.occlusion = color.a;

    vec4 masks = texelFetch(mask, pixel, 0);
    surface.metallic = masks.r;
    surface.roughness = masks.g;
    surface.specular = masks.b;
    surface.light_sets = unpack_byte(masks.a);

    vec4 rest = texelFetch(finish, pixel, 0);
    surface.geometric_normal = unpack_direction(rest.rg);
    surface.translucency = rest.b;
    surface.reflection = rest.a;
    return surface;
}

#endif
