#version 450
// As much of the grade as a software renderer can afford: contrast, lift, gain and the vignette.

#include "core/shaders/tone_map.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 linear_color;

uniform sampler2D source;
uniform Grade {
    vec3 grading_lift;
    float exposure;
    vec3 grading_gain;
    float vignette;
    float grading_contrast;
};

const float GREY = 0.18;

void main()
{
    vec2 from_middle = uv - 0.5;
    float light_left = 1.0 - 2.0 * vignette * dot(from_middle, from_middle);
    vec3 light = texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb * (exposure * light_left);
    light = GREY * pow(max(light / GREY, 1e-9), vec3(grading_contrast));

    // A square root stands in for sRGB's curve, which is steeper at black, so the lift is raised.
    vec3 graded = mix(1.3 * grading_lift, grading_gain, sqrt(tone_map(light)));
    linear_color = vec4(graded * graded, 1.0);
}
