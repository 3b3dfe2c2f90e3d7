// Adds up light without knowing the colour of the surface that it falls on.
//
// A highlight is linear in the surface's head-on reflectance. So `specular_light` holds the one
// for a reflectance of 1, and in alpha the brightness of the one for 0; passes/relit.frag blends
// between them. Translucency is stored coarsely, so the alpha of `diffuse_light` is the brightness
// of what came from behind, for that pass to put right.
#ifndef GATHER_GLSL
#define GATHER_GLSL

#include "../brdf.glsl"
#include "../packing.glsl"

layout(location = 0) out vec4 diffuse_light;
layout(location = 1) out vec4 specular_light;

uniform sampler2D depth;
uniform sampler2D normal;
uniform sampler2D gloss;

// White, with the shape that passes/normals.frag wrote.
Surface stored_surface(ivec2 pixel)
{
    vec2 uv = (vec2(pixel) + 0.5) / vec2(textureSize(depth, 0));
    vec3 view_position = view_position_at(uv, texelFetch(depth, pixel, 0).r);
    vec3 world_position = (frame.inverse_view * vec4(view_position, 1.0)).xyz;

    vec4 facing = texelFetch(normal, pixel, 0);
    Surface surface = surface_at(world_position, unpack_normal(facing.xyz));
    surface.translucency = facing.a;

    vec4 rest = texelFetch(gloss, pixel, 0);
    surface.geometric_normal = unpack_direction(rest.rg);
    surface.roughness = rest.b;
    surface.light_sets = unpack_byte(rest.a);
    return surface;
}

void gather(Surface surface, vec3 to_light, vec3 lux)
{
    Shading shading = shading_of(surface);
    shading.reflectance = vec3(0.0);
    Lit dull = reflected(shading, to_light, lux);
    shading.reflectance = vec3(1.0);
    Lit mirror = reflected(shading, to_light, lux);

    vec3 diffuse = finite_radiance(dull.diffuse);
    bool is_behind = dot(shading.normal, to_light) < 0.0;
    diffuse_light = vec4(diffuse, is_behind ? dot(diffuse, vec3(1.0 / 3.0)) : 0.0);
    specular_light = vec4(finite_radiance(mirror.specular),
                          dot(finite_radiance(dull.specular), vec3(1.0 / 3.0)));
}

#endif
