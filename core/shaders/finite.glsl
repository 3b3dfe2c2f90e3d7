// Keeps NaN and infinity out of what is stored.
#ifndef FINITE_GLSL
#define FINITE_GLSL

// Gives 0 in place of NaN or infinity. It tests bits, since a driver may assume that floats are
// finite.
vec4 finite_or_zero(vec4 value)
{
    uvec4 exponent = floatBitsToUint(value) & 0x7f800000u;
    return mix(value, vec4(0.0), equal(exponent, uvec4(0x7f800000u)));
}

// Any more would be infinite in a half-float target.
vec3 sane_color(vec3 color)
{
    return clamp(finite_or_zero(vec4(color, 0.0)).rgb, 0.0, 60000.0);
}

#endif
