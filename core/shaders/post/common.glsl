// What several post effects need.
#ifndef POST_COMMON_GLSL
#define POST_COMMON_GLSL

// Each effect that mixes pixels reads light through this, so one bad pixel stays one pixel. It
// tests bits, since a driver may assume that floats are finite.
vec3 safe_light(vec3 light)
{
    uvec3 exponents = floatBitsToUint(light) & 0x7f800000u;
    bool is_bad = any(equal(exponents, uvec3(0x7f800000u)));
    return is_bad ? vec3(0.0) : clamp(light, 0.0, 60000.0);
}

float luminance_of(vec3 light)
{
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

float brightest_of(vec3 light)
{
    return max(light.r, max(light.g, light.b));
}

vec3 to_srgb(vec3 linear_color)
{
    vec3 curved = 1.055 * pow(max(linear_color, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, linear_color * 12.92, lessThan(linear_color, vec3(0.0031308)));
}

vec3 from_srgb(vec3 encoded)
{
    vec3 curved = pow((max(encoded, 0.04045) + 0.055) / 1.055, vec3(2.4));
    return mix(curved, encoded / 12.92, lessThan(encoded, vec3(0.04045)));
}

// Evenly spread from 0 to 1 over any few pixels (Jimenez 2014).
float gradient_noise(vec2 pixel)
{
    return fract(52.9829189 * fract(dot(floor(pixel), vec2(0.06711056, 0.00583715))));
}

// The texel that is nearest to `pixel`, which may lie outside the image.
vec4 texel_at(sampler2D image, ivec2 pixel)
{
    return texelFetch(image, clamp(pixel, ivec2(0), textureSize(image, 0) - 1), 0);
}

#endif
