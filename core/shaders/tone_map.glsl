// Brings any amount of light into the range of a display.
#ifndef TONE_MAP_GLSL
#define TONE_MAP_GLSL

// Colours are left exactly as they are up to the knee, so a material looks as it was painted. Above
// it the brightest channel eases towards 1, the hue holds, and very bright light turns white.
vec3 tone_map(vec3 radiance)
{
    const float KNEE = 0.7;
    const float HEADROOM = 1.0 - KNEE;
    const float WHITENING = 0.18;

    vec3 color = clamp(radiance, 0.0, 1e6);
    float brightest = max(max(color.r, color.g), max(color.b, KNEE));
    float excess = brightest - KNEE;
    float shown = KNEE + HEADROOM * excess / (HEADROOM + excess);

    float lost = (brightest - shown) * WHITENING;
    return mix(color * (shown / brightest), vec3(shown), lost * lost / (1.0 + lost * lost));
}

#endif
