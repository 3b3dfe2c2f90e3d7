#version 450
// Time running backwards: the colour drains to cyan, and ripples close in on a watch's dial.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 radiance;

uniform sampler2D picture;
uniform Rewind {
    float rewind;
    float rewind_phase;
};

const vec3 CYAN = vec3(0.25, 0.95, 1.25);
const float TURN = 6.2831853;

float brightness_at(vec2 at)
{
    return dot(textureLod(picture, at, 0.0).rgb, vec3(0.3, 0.55, 0.15));
}

// Sixty marks round the picture, which a hand lights as it sweeps anticlockwise.
float dial(vec2 offset)
{
    float turns = atan(offset.x, -offset.y) / TURN;
    float is_hour = step(abs(fract(turns * 12.0 + 0.5) - 0.5), 0.1);
    float along = smoothstep(0.003, 0.0, abs(length(offset) - 0.44) - 0.006 - 0.014 * is_hour);
    float across = smoothstep(0.09, 0.03, abs(fract(turns * 60.0 + 0.5) - 0.5));
    float behind_hand = fract(turns + 0.8 * rewind_phase);
    return along * across * (0.06 + exp(-5.0 * behind_hand));
}

void main()
{
    vec2 size = vec2(textureSize(picture, 0));
    vec2 from_middle = uv - 0.5;
    vec2 offset = from_middle * size / min(size.x, size.y);
    float radius = length(offset);

    // The middle stays still, so that the player can see where to let go.
    float ripple = sin(38.0 * radius + 14.0 * rewind_phase) * smoothstep(0.1, 0.7, radius);
    vec2 bent = uv + from_middle * (0.018 * ripple - 0.03 * radius) * rewind;
    vec2 smear = from_middle * 0.035 * radius * rewind;
    float brightness = 0.6 * brightness_at(bent) + 0.4 * brightness_at(bent - smear);

    // The power lifts the shadows, where most of this game is played.
    vec3 drained = CYAN * (0.6 * pow(brightness, 0.75) * (1.0 + 0.2 * ripple) + dial(offset));
    radiance = vec4(mix(textureLod(picture, bent, 0.0).rgb, drained, rewind), 1.0);
}
