// Leaves the holes in a shadow map that a surface has. A translucent one covers as many texels as
// its alpha says, which the filter turns into a lighter shadow. Opaque ones need no fragment stage.
#version 450
#include "../pass.glsl"

// A 4 x 4 Bayer matrix. Its finest detail is a chequer, which the narrowest filter evens out.
float ordered_threshold(uvec2 texel)
{
    uvec2 bits = uvec2(texel.x ^ texel.y, texel.y);
    uvec2 levels = (bits & 1u) << 2 | (bits & 2u) >> 1;
    return (float(levels.x * 2u + levels.y) + 0.5) / 16.0;
}

void main()
{
    float threshold =
        alpha == ALPHA_MASK ? coverage.alpha_cutoff : ordered_threshold(uvec2(gl_FragCoord.xy));
    if (sane_fraction(material_surface().alpha) < threshold) {
        discard;
    }
}
