// Colour grading: some of it on the scene's light, and the rest on the colours that are shown.
#ifndef POST_GRADING_GLSL
#define POST_GRADING_GLSL

#include "common.glsl"

uniform Grading {
    vec3 grading_lift;
    float grading;
    vec3 grading_gamma;
    float grading_temperature;
    vec3 grading_gain;
    float grading_tint;
    float grading_contrast;
    float grading_saturation;
    float vignette;
    float vignette_start;
    float lut;
};

uniform sampler2D lut_image;

// The chromaticity of a black body, by the cubic fits of Kang and others (2002).
vec2 black_body(float kelvin)
{
    float t = 1000.0 / clamp(kelvin, 2222.0, 25000.0);
    vec4 x_terms = kelvin < 4000.0 ? vec4(-0.2661239, -0.2343589, 0.8776956, 0.179910)
                                   : vec4(-3.0258469, 2.1070379, 0.2226347, 0.240390);
    vec4 y_terms = kelvin < 4000.0 ? vec4(-0.9549476, -1.3741859, 2.0913702, -0.1674887)
                                   : vec4(3.0817580, -5.8733867, 3.7511300, -0.3700148);
    float x = dot(x_terms, vec4(t * t * t, t * t, t, 1.0));
    return vec2(x, dot(y_terms, vec4(x * x * x, x * x, x, 1.0)));
}

// Turns light of the given temperature white, by scaling Bradford's cone responses.
vec3 white_balanced(vec3 light)
{
    const mat3 XYZ_TO_CONES = mat3(0.8951, -0.7502, 0.0389,
                                   0.2664, 1.7135, -0.0685,
                                   -0.1614, 0.0367, 1.0296);
    const mat3 RGB_TO_XYZ = mat3(0.4124, 0.2126, 0.0193,
                                 0.3576, 0.7152, 0.1192,
                                 0.1805, 0.0722, 0.9505);
    const mat3 TO_CONES = XYZ_TO_CONES * RGB_TO_XYZ;

    vec2 white = black_body(6500.0);
    vec2 lamp = black_body(grading_temperature) + vec2(0.0, 0.05 * clamp(grading_tint, -1.0, 1.0));
    vec3 white_cones = XYZ_TO_CONES * vec3(white, 1.0 - white.x - white.y) / white.y;
    vec3 lamp_cones = XYZ_TO_CONES * vec3(lamp, max(1.0 - lamp.x - lamp.y, 0.05)) / lamp.y;
    return max(inverse(TO_CONES) * (TO_CONES * light * white_cones / lamp_cones), 0.0);
}

// Contrast is a slope in stops about mid grey, so it clips neither end.
vec3 graded_light(vec3 light)
{
    const float GREY = 0.18;

    vec3 graded = white_balanced(light) / GREY;
    graded = GREY * pow(max(graded, 1e-9), vec3(clamp(grading_contrast, 0.01, 4.0)));
    graded = max(mix(vec3(luminance_of(graded)), graded, grading_saturation), 0.0);
    return clamp(mix(light, graded, clamp(grading, 0.0, 1.0)), 0.0, 1e6);
}

// The light that is left at a place in the picture.
float vignetted(vec2 uv)
{
    float to_corner = length(uv - 0.5) * sqrt(2.0);
    return 1.0 - clamp(vignette, 0.0, 1.0) * smoothstep(min(vignette_start, 0.99), 1.0, to_corner);
}

// The image is a row of N squares of N x N. Red grows rightwards in each, green downwards, and blue
// from one to the next.
vec3 table_entry(vec3 cell, float side)
{
    return texel_at(lut_image, ivec2(cell.r + cell.b * side, cell.g)).rgb;
}

// Interpolates within a tetrahedron that lies along the grey axis, so greys depend on greys alone.
vec3 looked_up(vec3 encoded)
{
    vec2 size = vec2(textureSize(lut_image, 0));
    vec3 first = min(floor(encoded * (size.y - 1.0)), size.y - 2.0);
    vec3 along = encoded * (size.y - 1.0) - first;

    // From the darkest corner to the brightest, by the axis that it is farthest along first.
    float most = brightest_of(along);
    float least = -brightest_of(-along);
    float between = along.r + along.g + along.b - most - least;
    vec3 found = table_entry(first, size.y) * (1.0 - most) +
                 table_entry(first + step(most, along), size.y) * (most - between) +
                 table_entry(first + 1.0 - step(along, vec3(least)), size.y) * (between - least) +
                 table_entry(first + 1.0, size.y) * least;

    // With no image, or one of another shape, nothing changes.
    bool is_table = size.y >= 2.0 && size.x == size.y * size.y;
    return is_table ? mix(encoded, found, clamp(lut, 0.0, 1.0)) : encoded;
}

// Takes and gives sRGB values from 0 to 1.
vec3 graded_color(vec3 encoded)
{
    vec3 graded = max(mix(grading_lift, grading_gain, encoded), 1e-9);
    graded = min(pow(graded, 1.0 / max(grading_gamma, 0.01)), 1.0);
    return looked_up(mix(encoded, graded, clamp(grading, 0.0, 1.0)));
}

#endif
