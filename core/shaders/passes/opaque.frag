#version 450
// A surface, lit as it is drawn.

#include "../lighting.glsl"
#include "../pass.glsl"

layout(location = 0) out vec4 radiance;

// The engine makes it true where the targets have several samples.
layout(constant_id = 66) const bool alpha_to_coverage = false;

void main()
{
    Surface surface = whole_surface();
    float covered = 1.0;
    if (!alpha_to_coverage) {
        cut_out(surface.alpha);
    } else if (alpha != ALPHA_OPAQUE) {
        covered = covered_share(surface.alpha);
    }
    radiance = vec4(unlit ? surface.base_color : shade(surface), covered);
}
