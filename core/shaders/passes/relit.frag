// The light pre-pass's second pass: gives a surface's colours to the light that was gathered for
// its pixel. light_prepass/gather.glsl says what the two targets hold.
#version 450
#include "../ambient.glsl"
#include "../occlusion.glsl"
#include "../packing.glsl"
#include "../pass.glsl"

layout(location = 0) out vec4 radiance;

uniform sampler2D diffuse_light;
uniform sampler2D specular_light;

vec3 gathered_diffuse(ivec2 pixel, float translucency)
{
    vec4 diffuse = min(texelFetch(diffuse_light, pixel, 0), 60000.0);
    float from_behind = min(diffuse.a / max(dot(diffuse.rgb, vec3(1.0 / 3.0)), 1e-8), 1.0);
    float true_share = translucency / max(pack_thirds(translucency), 1e-8);
    return diffuse.rgb * mix(1.0, true_share, from_behind);
}

Lit gathered_light(ivec2 pixel, Shading shading)
{
    vec3 diffuse = gathered_diffuse(pixel, shading.translucency);
    vec4 specular = min(texelFetch(specular_light, pixel, 0), 60000.0);
    float at_edge = specular.a / max(dot(specular.rgb, vec3(1.0 / 3.0)), 1e-8);

    vec3 fresnel = mix(vec3(min(at_edge, 1.0)), vec3(1.0), shading.reflectance) * shading.specular;
    vec3 let_in = 1.0 - shading.reflectance * shading.specular;
    return Lit(diffuse * shading.diffuse_color * let_in, specular.rgb * fresnel);
}

void main()
{
    Surface surface = pass_surface();
    if (unlit) {
        radiance = vec4(surface.base_color, 1.0);
        return;
    }

    ivec2 pixel = ivec2(gl_FragCoord.xy);
    surface.occlusion *= screen_occlusion(pixel);

    Shading shading = shading_of(surface);
    Lit lit = gathered_light(pixel, shading);
    add_lit(lit, ambient_light(surface, shading));
    radiance = vec4(finite_radiance(surface.emission + lit.diffuse + lit.specular), 1.0);
}
