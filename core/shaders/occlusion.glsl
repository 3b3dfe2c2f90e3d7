// The result of screen-space ambient occlusion, in a pass that is given it.
#ifndef OCCLUSION_GLSL
#define OCCLUSION_GLSL

layout(constant_id = 64) const bool has_ambient_occlusion = false;
uniform sampler2D ambient_occlusion;

// How much of the light from all around reaches a pixel.
float screen_occlusion(ivec2 pixel)
{
    return has_ambient_occlusion ? texelFetch(ambient_occlusion, pixel, 0).r : 1.0;
}

#endif
