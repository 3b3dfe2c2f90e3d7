#version 450
// From the scene's light to the display: exposure, grading, a tone curve and dither.

#include "../tone_map.glsl"
#include "exposure.glsl"
#include "film.glsl"
#include "grading.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 linear_color;

uniform sampler2D source;
uniform Settings {
    int tone_mapper;
    bool dither;
};

const int AGX = 1;
const int ACES = 2;

void main()
{
    vec3 light = safe_light(textureLod(source, uv, 0.0).rgb);
    light = graded_light(light * (scene_exposure() * vignetted(uv)));

    // Selections, since lavapipe mistreats a large branch on a uniform.
    vec3 shown = tone_map(light);
    shown = mix(shown, tone_map_agx(light), bvec3(tone_mapper == AGX));
    shown = mix(shown, tone_map_aces(light), bvec3(tone_mapper == ACES));
    vec3 encoded = graded_color(clamp(to_srgb(shown), 0.0, 1.0));

    // Less than half a step either way, so a colour that the display has stays that colour.
    float noise = (gradient_noise(gl_FragCoord.xy) - 0.5) * (0.96 / 255.0);
    linear_color = vec4(from_srgb(max(encoded + noise * float(dither), 0.0)), 1.0);
}
