#version 450
// Runs the pattern of a .procedural file, once for each texel.
#include "pattern.glsl"

#include <HOOK>

layout(location = 0) in vec2 paint_uv;
layout(location = 0) out vec4 painted_color;
layout(location = 1) out vec4 painted_data;
layout(location = 2) out vec4 painted_height;

// One NaN would spread through every mip level.
vec4 made_safe(vec4 value)
{
    return clamp(mix(value, vec4(0.0), isnan(value)), 0.0, 1.0);
}

void main()
{
    Texel texel = pattern(paint_uv);
    painted_color = made_safe(vec4(texel.color, texel.alpha));
    painted_data = made_safe(vec4(texel.occlusion, texel.roughness, texel.metallic, 1.0));
    painted_height = made_safe(vec4(texel.height));
}
