// What the two stages of a `canvas` pass share. A fragment shader of a game's own includes this and
// starts from canvas_color().
#ifndef CANVAS_GLSL
#define CANVAS_GLSL

const uint QUAD_LINE = 1u;
const uint QUAD_GLYPH = 2u;
const uint QUAD_IN_WORLD = 32u;
const uint QUAD_ON_TOP = 64u;

#ifdef CANVAS_VERTEX
#define CANVAS_VARYING out
#else
#define CANVAS_VARYING in
#endif

// Positions are in pixels of the picture, from its top left.
layout(location = 0) CANVAS_VARYING vec2 pixel;
layout(location = 1) flat CANVAS_VARYING vec4 quad_color;
layout(location = 2) flat CANVAS_VARYING vec4 quad_clip;
layout(location = 3) flat CANVAS_VARYING vec4 quad_shape; // A line's ends, or a glyph's texels.
layout(location = 4) flat CANVAS_VARYING vec2 quad_corner;
layout(location = 5) flat CANVAS_VARYING float quad_line_width;
layout(location = 6) flat CANVAS_VARYING uint quad_flags;

#ifndef CANVAS_VERTEX

uniform sampler2D canvas_glyphs;

// A line is every point within half its width of the segment, with an edge one pixel soft.
float line_coverage()
{
    vec2 along = quad_shape.zw - quad_shape.xy;
    vec2 offset = pixel - quad_shape.xy;
    float share = clamp(dot(offset, along) / max(dot(along, along), 1e-6), 0.0, 1.0);
    float away = length(offset - along * share);
    return clamp(quad_line_width / 2.0 + 0.5 - away, 0.0, min(quad_line_width, 1.0));
}

float glyph_coverage()
{
    vec2 texel = clamp(quad_shape.xy + pixel - quad_corner, quad_shape.xy, quad_shape.zw - 1.0);
    float coverage = texelFetch(canvas_glyphs, ivec2(texel), 0).r;

    // Blending in linear light makes light text look bold and dark text thin. This evens them out.
    float lightness = clamp(dot(quad_color.rgb, vec3(0.5, 0.9, 0.2)), 0.0, 1.0);
    return mix(1.0 - pow(1.0 - coverage, 1.5), pow(coverage, 1.4), lightness);
}

// Linear, and premultiplied by alpha.
vec4 canvas_color()
{
    bool is_inside =
        all(greaterThanEqual(pixel, quad_clip.xy)) && all(lessThan(pixel, quad_clip.zw));
    float alpha = is_inside ? clamp(quad_color.a, 0.0, 1.0) : 0.0;

    if ((quad_flags & QUAD_LINE) != 0u) {
        alpha *= line_coverage();
    } else if ((quad_flags & QUAD_GLYPH) != 0u) {
        alpha *= glyph_coverage();
    }
    return vec4(max(quad_color.rgb, 0.0) * alpha, alpha);
}

#endif
#endif
