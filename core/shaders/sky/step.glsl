// What the passes that make maps share.
#ifndef SKY_STEP_GLSL
#define SKY_STEP_GLSL

#include "maps.glsl"

layout(location = 0) out vec4 radiance;

uniform Target {
    vec2 target_size;
    float target_layer;
    float target_mip;
};

// The point of the square that is some texels away from this pixel's.
vec2 point_near(vec2 texels)
{
    vec2 point = point_of_texel(gl_FragCoord.xy, target_size.x);
    return wrapped_point(point + texels * (2.0 / (target_size.x - 1.0)));
}

#endif
