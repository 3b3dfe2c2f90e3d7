// What the two stages of a `canvas` pass share. A fragment shader of a game's own includes this and
// starts from canvas_color().
#ifndef CANVAS_GLSL
#define CANVAS_GLSL

const uint QUAD_LINE = 1u << 0;
const uint QUAD_GLYPH = 1u << 1;
const uint QUAD_DISTANCE_FIELD = 1u << 2;
const uint QUAD_IMAGE = 1u << 3;
const uint QUAD_BOX = 1u << 4;
const uint QUAD_IN_WORLD = 1u << 5;
const uint QUAD_ON_TOP = 1u << 6;
const uint QUAD_TRANSFORMED = 1u << 7;
const uint QUAD_FACES_EYE = 1u << 8;
const uint QUAD_PIXELATED = 1u << 9;
const uint QUAD_GRADIENT = 1u << 10;
const uint QUAD_ADDITIVE = 1u << 11;
const uint QUAD_FIRST_SQUARE_CORNER = 1u << 12;

const uint IMAGE_LEVEL_COUNT = 0xffu;
const uint IMAGE_ON_PAGE = 1u << 8;
const uint IMAGE_PREMULTIPLIED = 1u << 9;

const float DISTANCE_FIELD_SPREAD = 8.0;
const float FILTER_STEPS = 256.0; // Between two texels, as a GPU's own filter has.

#ifdef CANVAS_VERTEX
#define CANVAS_VARYING out
#else
#define CANVAS_VARYING in
#endif

// From the top left of the picture. It is zero on a plane in the world.
layout(location = 0) CANVAS_VARYING vec2 pixel;
layout(location = 1) CANVAS_VARYING vec2 local; // In the units of `quad_extent`.
layout(location = 2) flat CANVAS_VARYING vec4 quad_color;
layout(location = 3) flat CANVAS_VARYING vec4 quad_second_color;
layout(location = 4) flat CANVAS_VARYING vec4 quad_clip;
layout(location = 5) flat CANVAS_VARYING vec4 quad_extent; // Or a line's ends, in pixels.
layout(location = 6) flat CANVAS_VARYING vec4 quad_texels; // A corner and a size.
layout(location = 7) flat CANVAS_VARYING vec3 quad_edge;   // Line width, radius and softness.
layout(location = 8) flat CANVAS_VARYING uint quad_flags;
layout(location = 9) flat CANVAS_VARYING uint quad_image;

#ifndef CANVAS_VERTEX

// The kinds of quad that this pipeline can draw, besides lines and rectangles.
layout(constant_id = 120) const uint canvas_kinds = 0xffffffffu;

uniform sampler2D canvas_glyphs;
uniform sampler2D canvas_page;
uniform sampler2D canvas_image;

bool quad_is(uint flags)
{
    return (quad_flags & flags) != 0u;
}

vec4 premultiply(vec4 color)
{
    float alpha = clamp(color.a, 0.0, 1.0);
    return vec4(max(color.rgb, 0.0) * alpha, alpha);
}

// The share of a pixel that is within an edge `outside` of it, where `width` is the edge's own.
float edge_coverage(float outside, float width)
{
    float share = clamp(0.5 - outside / (width + 2.0 * quad_edge.z), 0.0, 1.0);
    return quad_edge.z > 0.0 ? smoothstep(0.0, 1.0, share) : share;
}

// A line is every point within half its width of the segment, with an edge one pixel soft.
float line_coverage()
{
    vec2 along = quad_extent.zw - quad_extent.xy;
    vec2 offset = pixel - quad_extent.xy;
    float share = clamp(dot(offset, along) / max(dot(along, along), 1e-6), 0.0, 1.0);
    float away = length(offset - along * share);
    return clamp(quad_edge.x / 2.0 + 0.5 - away, 0.0, min(quad_edge.x, 1.0));
}

// Blending in linear light makes light text look bold and dark text thin. This evens them out.
float even_weight(float coverage)
{
    float lightness = clamp(dot(quad_color.rgb, vec3(0.5, 0.9, 0.2)), 0.0, 1.0);
    float rest = 1.0 - coverage;
    return mix(1.0 - rest * sqrt(rest), pow(coverage, 1.4), lightness);
}

// `share` runs from 0 to 1 across the quad, and `pixel_size` is in the units of its extent.
vec4 glyph_color(vec2 share, vec2 pixel_size)
{
    vec2 texel = clamp(share * quad_texels.zw, vec2(0.5), quad_texels.zw - 0.5) + quad_texels.xy;
    texel = quad_is(QUAD_GLYPH) ? floor(texel) + 0.5 : texel;
    float value = textureLod(canvas_glyphs, texel / vec2(textureSize(canvas_glyphs, 0)), 0.0).r;

    float texel_size = abs(quad_extent.z - quad_extent.x) / quad_texels.z;
    float outside = (128.0 - value * 255.0) * (DISTANCE_FIELD_SPREAD / 128.0) * texel_size;

    // An edge any wider would reach past the field, and show the whole quad of far-off text.
    float width = min(length(pixel_size) * sqrt(0.5), 2.0 * DISTANCE_FIELD_SPREAD * texel_size);
    float fill = even_weight(quad_is(QUAD_GLYPH) ? value : edge_coverage(outside, width));
    float outline = quad_edge.x > 0.0 ? edge_coverage(outside - quad_edge.x, width) : 0.0;
    return mix(premultiply(quad_second_color) * outline, premultiply(quad_color), fill);
}

vec4 box_color(vec2 share, vec2 pixel_size)
{
    vec2 half_size = (quad_extent.zw - quad_extent.xy) / 2.0;
    vec2 offset = local - quad_extent.xy - half_size;
    uint corner = offset.y < 0.0 ? (offset.x < 0.0 ? 0u : 1u) : (offset.x < 0.0 ? 3u : 2u);
    float radius = quad_is(QUAD_FIRST_SQUARE_CORNER << corner) ? 0.0 : quad_edge.y;
    radius = clamp(radius, 0.0, min(half_size.x, half_size.y));

    // The signed distance to a rounded box, and the size of a pixel across its nearest edge.
    vec2 beyond = abs(offset) - half_size + radius;
    vec2 past_corner = max(beyond, 0.0);
    float from_corner = length(past_corner);
    float outside = from_corner + min(max(beyond.x, beyond.y), 0.0) - radius;
    vec2 normal = from_corner > 0.0 ? past_corner / from_corner : step(beyond.yx, beyond);
    float width = length(normal * pixel_size);

    vec4 first = premultiply(quad_color);
    vec4 second = premultiply(quad_second_color);
    float border = quad_edge.x > 0.0 ? 1.0 - edge_coverage(outside + quad_edge.x, width) : 0.0;
    float whole = edge_coverage(outside, width);

    // A border lies over the fill, and takes its part of what the box covers of the pixel.
    vec4 bordered = second + first * (1.0 - second.a);
    vec4 fill = quad_is(QUAD_GRADIENT) ? mix(first, second, clamp(share.y, 0.0, 1.0)) : first;
    return fill * whole + (bordered - fill) * max(border + whole - 1.0, 0.0);
}

vec4 fetch_texel(ivec2 texel, int level)
{
    vec4 color;
    if ((quad_image & IMAGE_ON_PAGE) != 0u) {
        color = texelFetch(canvas_page, texel, level);
    } else {
        color = texelFetch(canvas_image, texel, level);
    }
    bool is_weighed = (quad_image & IMAGE_PREMULTIPLIED) != 0u;
    return vec4(color.rgb * (is_weighed ? 1.0 : color.a), color.a);
}

// Filtering by hand weighs colours by their alpha, so a sprite has no fringe, and stops at the
// sprite's own edge, so that its neighbours never bleed in.
//
// lavapipe runs both sides of every branch, for every kind of quad, but it does leave a loop. So
// this is one, which ends early for what is no image, and for pixels that lie on one texel. Its
// test must come first: after a do-while, lavapipe has added again for the pixels that left early.
vec4 blend_texels(ivec4 corners, vec2 weights, int level)
{
    vec4 sum = vec4(0);
    int count = weights == vec2(0) ? 1 : 4;
    for (int corner = 0; corner < count; corner++) {
        bvec2 is_far = bvec2(corner & 1, corner & 2);
        vec2 weight = mix(1.0 - weights, weights, is_far);
        sum += fetch_texel(mix(corners.xy, corners.zw, is_far), level) * weight.x * weight.y;
    }
    return sum;
}

vec4 image_color(vec2 share, vec2 pixel_size)
{
    vec2 texels_in_pixel = pixel_size * quad_texels.zw / abs(quad_extent.zw - quad_extent.xy);
    float last_level = float(quad_image & IMAGE_LEVEL_COUNT) - 1.0;
    float wanted_level = floor(log2(max(texels_in_pixel.x, texels_in_pixel.y)) + 0.3);
    int level = int(clamp(wanted_level, 0.0, last_level));

    ivec2 first = ivec2(quad_texels.xy) >> level;
    ivec2 size = max(ivec2(quad_texels.zw) >> level, 1);
    vec2 point = share * vec2(size) - 0.5;

    // Pixel art blends only over the one pixel that a texel's edge crosses, so it does not shimmer.
    vec2 sharp = clamp((fract(point) - 0.5) / min(texels_in_pixel, 1.0) + 0.5, 0.0, 1.0);
    point = quad_is(QUAD_PIXELATED) ? floor(point) + sharp : point;
    point = round(point * FILTER_STEPS) / FILTER_STEPS;

    ivec4 corners = ivec2(floor(point)).xyxy + ivec4(0, 0, 1, 1);
    corners = first.xyxy + clamp(corners, ivec4(0), size.xyxy - 1);
    if ((quad_image & IMAGE_ON_PAGE) == 0u) {
        // A stand-in may be smaller than the image that it stands for.
        level = min(level, textureQueryLevels(canvas_image) - 1);
        corners = min(corners, max(textureSize(canvas_image, 0) >> level, 1).xyxy - 1);
    }
    return blend_texels(corners, fract(point), level) * premultiply(quad_color);
}

// Linear, and premultiplied by alpha.
vec4 canvas_color()
{
    vec2 across = dFdx(local);
    vec2 down = dFdy(local);
    vec2 pixel_size = max(sqrt(across * across + down * down), 1e-6);
    vec2 share = (local - quad_extent.xy) / (quad_extent.zw - quad_extent.xy);

    vec4 color = premultiply(quad_color);
    if (quad_is(QUAD_LINE)) {
        color *= line_coverage();
    } else if (quad_is(canvas_kinds & (QUAD_GLYPH | QUAD_DISTANCE_FIELD))) {
        color = glyph_color(share, pixel_size);
    } else if (quad_is(canvas_kinds & QUAD_BOX)) {
        color = box_color(share, pixel_size);
    } else if (quad_is(canvas_kinds & QUAD_IMAGE)) {
        color = image_color(share, pixel_size);
    }

    bool is_inside =
        all(greaterThanEqual(pixel, quad_clip.xy)) && all(lessThan(pixel, quad_clip.zw));
    color.a *= quad_is(QUAD_ADDITIVE) ? 0.0 : 1.0;
    return is_inside ? color : vec4(0);
}

#endif
#endif
