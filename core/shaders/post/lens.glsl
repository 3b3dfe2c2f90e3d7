// How much a thin lens blurs each distance. Radii are in texels of the half-size targets.
#ifndef POST_LENS_GLSL
#define POST_LENS_GLSL

#include "../frame.glsl"
#include "common.glsl"

uniform Lens {
    float lens_blur; // The width of a star's disc, as a share of the picture's height.
    float focus_distance;
    float depth_of_field;
} lens;

// Any wider, and the samples of a disc would show apart.
float widest_blur()
{
    return 0.01 * frame.viewport_size.y;
}

// The circle of confusion at a value of the depth target: below 0 in front of the focus.
// First-person meshes stay sharp.
float blur_radius(float depth)
{
    vec4 position = frame.inverse_projection * vec4(0.0, 0.0, depth, 1.0);
    float nearness = clamp(position.w / max(-position.z, 1e-6), 0.0, 1e6);
    float width = lens.lens_blur * max(lens.depth_of_field, 0.0) * frame.viewport_size.y;
    float radius = 0.25 * width * (1.0 - lens.focus_distance * nearness);
    return is_first_person(depth) ? 0.0 : clamp(radius, -widest_blur(), widest_blur());
}

// 0 where the full-size picture is as sharp as the lens, and 1 where the half-size one is.
float blurriness(float radius)
{
    return smoothstep(0.25, 1.0, radius);
}

#endif
