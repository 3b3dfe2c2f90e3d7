#version 450
// Smooths the stairs of an edge by finding the ends of each step, as Lottes (2009) describes.

#include "common.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 linear_color;

uniform sampler2D source; // Tone mapped.

const float LEAST_CONTRAST = 0.04;
const float RELATIVE_CONTRAST = 0.125;
const float SUBPIXEL_BLEND = 0.6;
const float STRIDES[] = float[](1.0, 1.0, 1.5, 2.0, 2.0, 4.0, 8.0);

float luma_at(vec2 place)
{
    return sqrt(luminance_of(textureLod(source, place, 0.0).rgb));
}

// Walks along the border between two rows of pixels until its brightness changes. Gives the pixels
// walked, and that change.
vec2 find_end(vec2 start, vec2 stride, float border_luma, float tolerance)
{
    vec2 end = vec2(0.0);
    for (int i = 0; i < STRIDES.length() && abs(end.y) < tolerance; i++) {
        end.x += STRIDES[i];
        end.y = luma_at(start + stride * end.x) - border_luma;
    }
    return end;
}

// How far to move towards the other side of the edge, in pixels: half at a step's end, and none at
// its middle.
float edge_blend(vec2 along, vec2 across, float middle, float other)
{
    // The sampler mixes light, not luma.
    float border_luma = sqrt(0.5 * (middle * middle + other * other));
    float tolerance = 0.2 * abs(other - middle);
    vec2 back = find_end(uv + 0.5 * across, -along, border_luma, tolerance);
    vec2 ahead = find_end(uv + 0.5 * across, along, border_luma, tolerance);

    vec2 nearer = back.x < ahead.x ? back : ahead;
    bool closes_here = (nearer.y < 0.0) != (middle < border_luma);
    return closes_here ? 0.5 - nearer.x / (back.x + ahead.x) : 0.0;
}

void main()
{
    vec2 pixel = 1.0 / vec2(textureSize(source, 0));
    linear_color = textureLod(source, uv, 0.0);

    float middle = sqrt(luminance_of(linear_color.rgb));
    float up = luma_at(uv - vec2(0.0, pixel.y));
    float down = luma_at(uv + vec2(0.0, pixel.y));
    float left = luma_at(uv - vec2(pixel.x, 0.0));
    float right = luma_at(uv + vec2(pixel.x, 0.0));
    float brightest = max(middle, max(max(up, down), max(left, right)));
    float contrast = brightest - min(middle, min(min(up, down), min(left, right)));
    if (contrast < max(LEAST_CONTRAST, brightest * RELATIVE_CONTRAST)) {
        return;
    }

    vec3 above = vec3(luma_at(uv - pixel), up, luma_at(uv + vec2(pixel.x, -pixel.y)));
    vec3 level = vec3(left, middle, right);
    vec3 below = vec3(luma_at(uv + vec2(-pixel.x, pixel.y)), down, luma_at(uv + pixel));

    const vec3 TENT = vec3(1.0, 2.0, 1.0);
    vec3 row_bends = vec3(1.0, -2.0, 1.0) * mat3(above, level, below);
    bool is_level = dot(abs(above + below - 2.0 * level), TENT) >= dot(abs(row_bends), TENT);

    vec2 sides = is_level ? vec2(up, down) : vec2(left, right);
    bool is_first = abs(sides.x - middle) >= abs(sides.y - middle);
    vec2 along = is_level ? vec2(pixel.x, 0.0) : vec2(0.0, pixel.y);
    vec2 across = (pixel - along) * (is_first ? -1.0 : 1.0);

    // A detail of one pixel has no edge to walk along, and is blended by how much it stands out.
    float around = (dot(above + below, TENT) + 2.0 * (left + right)) / 12.0;
    float lone = smoothstep(0.0, 1.0, abs(around - middle) / contrast);
    float blend = max(edge_blend(along, across, middle, is_first ? sides.x : sides.y),
                      lone * lone * SUBPIXEL_BLEND);
    linear_color = textureLod(source, uv + across * blend, 0.0);
}
