// Lights a Surface. It needs no varyings, so a pass over the whole screen can use it too.
#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL

#include "ambient.glsl"
#include "lights.glsl"

// All the light that a surface sends to the eye. It is finite, whatever the surface holds.
vec3 shade(Surface surface)
{
    Shading shading = shading_of(surface);
    Lit lit = ambient_light(surface, shading);
    if (has_live_light) {
        add_lit(lit, direct_light(surface, shading));
    }
    return finite_radiance(surface.emission + lit.diffuse + lit.specular);
}

#endif
