// The light that reaches every stored surface: its own, the sun's, and that from all around.
#version 450
#include "../ambient.glsl"
#include "../light_type.glsl"
#include "../occlusion.glsl"
#include "gbuffer.glsl"

layout(location = 0) out vec4 radiance;

uniform sampler2D self_illumination;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Surface surface = stored_surface(pixel);
    surface.occlusion *= screen_occlusion(pixel);

    Shading shading = shading_of(surface);
    Lit lit = reflected(shading, sun_direction, sunlight_arriving(surface));
    add_lit(lit, ambient_light(surface, shading));

    vec3 emission = texelFetch(self_illumination, pixel, 0).rgb;
    radiance = vec4(finite_radiance(emission + lit.diffuse + lit.specular), 1.0);
}
