// Inks the pixels where the depth jumps or the surface turns a corner.
#version 450
#include "../frame.glsl"
#include "../packing.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 ink;

uniform sampler2D depth;
uniform sampler2D normal;

uniform Outline {
    vec4 outline_color;
    float outline_width;  // In pixels.
    float outline_crease; // The least angle between two faces that is inked, in degrees.
};

// A jump counts if it is this many times the width of the line, measured on the surface.
const float LEAST_JUMP = 3.0;

ivec2 clamped(ivec2 pixel)
{
    return clamp(pixel, ivec2(0), textureSize(depth, 0) - 1);
}

float metres_ahead(float stored_depth)
{
    return -view_position_at(uv, min(stored_depth, 1.0)).z;
}

// Over a plane the stored depth changes evenly from pixel to pixel, whatever the projection. So the
// mean of two opposite neighbours is this pixel's own depth, unless one of them is off the plane.
// Only the nearer side of a jump is inked.
float jump_across(ivec2 pixel, ivec2 offset, float own_depth, float least_metres)
{
    if (clamped(pixel + offset) != pixel + offset || clamped(pixel - offset) != pixel - offset) {
        return 0.0;
    }

    float one = texelFetch(depth, pixel + offset, 0).r;
    float other = texelFetch(depth, pixel - offset, 0).r;
    float behind = metres_ahead(0.5 * (one + other)) - metres_ahead(own_depth);
    return smoothstep(least_metres, 2.0 * least_metres, behind);
}

float crease_towards(ivec2 pixel, vec3 own_normal)
{
    vec4 stored = texelFetch(normal, clamped(pixel), 0);
    float least = cos(radians(outline_crease));
    float cosine = dot(unpack_normal(stored.xyz), own_normal);
    return stored.a * (1.0 - smoothstep(least - 0.05, least + 0.05, cosine));
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float own_depth = texelFetch(depth, pixel, 0).r;
    vec4 stored = texelFetch(normal, pixel, 0);
    vec3 own_normal = unpack_normal(stored.xyz);

    int width = max(int(outline_width + 0.5), 1);
    vec2 line = vec2(0.0, float(width) / frame.target_size.y);
    float least_metres = LEAST_JUMP * distance(view_position_at(uv, own_depth),
                                               view_position_at(uv + line, own_depth));

    float amount = max(jump_across(pixel, ivec2(width, 0), own_depth, least_metres),
                       jump_across(pixel, ivec2(0, width), own_depth, least_metres));

    // A crease is inked on one side only, and more thinly than a silhouette.
    int thin = (width + 1) / 2;
    amount = max(amount, crease_towards(pixel + ivec2(thin, 0), own_normal));
    amount = max(amount, crease_towards(pixel + ivec2(0, thin), own_normal));
    ink = vec4(outline_color.rgb, outline_color.a * stored.a * amount);
}
