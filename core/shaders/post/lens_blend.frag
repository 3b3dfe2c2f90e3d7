#version 450
// Lays both blurred layers over the sharp scene. The colour is premultiplied.

#include "lens.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 blurred;

uniform sampler2D background;
uniform sampler2D foreground;
uniform sampler2D depth;

// Fills the gaps between the samples of a disc.
vec4 softened(sampler2D layer, float texels)
{
    vec4 offset = vec4(texels, texels, -texels, 0.0) / vec2(textureSize(layer, 0)).xyxy;
    return 0.25 * (textureLod(layer, uv + offset.xy, 0.0) + textureLod(layer, uv - offset.xy, 0.0) +
                   textureLod(layer, uv + offset.zy, 0.0) + textureLod(layer, uv - offset.zy, 0.0));
}

void main()
{
    float radius = abs(blur_radius(textureLod(depth, uv, 0.0).r));
    vec4 behind = softened(background, min(0.15 * radius, 0.75));
    vec4 before = softened(foreground, 0.5);

    // Sharp texels are empty in that layer, so dividing keeps their colour out of it.
    behind *= blurriness(radius) / max(behind.a, 1e-3);
    blurred = before + behind * (1.0 - before.a);
}
