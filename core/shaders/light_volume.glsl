// For the fragment shader of a `deferred_shading` modifier, which runs once for each light:
//
//     Surface surface = ... from the targets, at light_volume_uv() ...;
//     Lit lit = light_volume_lit(surface, shading_of(surface));
//     added = vec4(finite_radiance(lit.diffuse + lit.specular), 0.0);
//
// The shader is compiled a second time for the sun, with LIGHT_VOLUME_SUN defined.
#ifndef LIGHT_VOLUME_GLSL
#define LIGHT_VOLUME_GLSL

#include "brdf.glsl"
#include "light_texels.glsl"

#ifdef LIGHT_VOLUME_SUN

Light light_volume_light()
{
    return Light(vec4(sun_direction, 0.0), sun_color, 0.0, vec4(0.0, 0.0, 0.0, 1.0), sun_light_sets,
                 -1);
}

vec3 light_volume_arriving(Surface surface, out vec3 to_light)
{
    to_light = sun_direction;
    return sunlight_arriving(surface);
}

#else

layout(location = 0) flat in vec4 volume_position;
layout(location = 1) flat in vec4 volume_color;
layout(location = 2) flat in vec4 volume_cone;

// The light that is being drawn.
Light light_volume_light()
{
    return light_from_texels(volume_position, volume_color, volume_cone);
}

// The lux that arrive from it, after shadows and light sets, and where they come from.
vec3 light_volume_arriving(Surface surface, out vec3 to_light)
{
    return light_arriving(light_volume_light(), surface, to_light);
}

#endif

// (0, 0) is the top left.
vec2 light_volume_uv()
{
    return gl_FragCoord.xy / frame.target_size;
}

// What the surface sends to the eye of this light.
Lit light_volume_lit(Surface surface, Shading shading)
{
    vec3 to_light;
    vec3 lux = light_volume_arriving(surface, to_light);
    return reflected(shading, to_light, lux);
}

#endif
