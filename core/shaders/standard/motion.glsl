// Textures that scroll, ripple or flip through frames.
#ifndef STANDARD_MOTION_GLSL
#define STANDARD_MOTION_GLSL

#include "../frame.glsl"
#include "chart.glsl"

// Moves the first set of coordinates.
vec2 moved_uv(vec2 uv)
{
    if (warp > 0.0) {
        uv += warp * sin(uv.yx * 3.14159265 + frame.time * material.warp_speed);
    }
    return uv + material.scroll * frame.time;
}

vec4 flip_book_texel(sampler2D image, mat2x4 transform, Chart chart)
{
    float count = float(frames);
    float shown = mod(floor(frame.time * material.frame_rate + 1e-3), count);

    // The margin keeps the next frame from bleeding in at the top and bottom.
    vec2 uv = transformed_uv(transform, chart.uvs, 1.0);
    float margin = 0.5 * count / float(textureSize(image, 0).y);
    uv.y = shown + clamp(fract(uv.y), margin, 1.0 - margin);

    vec2 squash = vec2(1.0, 1.0 / count);
    return textureGrad(image, uv * squash, transformed_uv(transform, chart.uvs_across, 0.0) * squash,
                       transformed_uv(transform, chart.uvs_down, 0.0) * squash);
}

// As texel_at, for an image that may have frames.
vec4 frame_texel_at(sampler2D image, mat2x4 transform, Chart chart)
{
    if (frames != 1) {
        return flip_book_texel(image, transform, chart);
    }
    return texel_at(image, transform, chart);
}

#endif
