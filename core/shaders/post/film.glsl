// Two film-like tone curves. Each takes and gives linear light with sRGB's primaries.
#ifndef POST_FILM_GLSL
#define POST_FILM_GLSL

// Sobotka's AgX. Colours are first pulled towards grey, so that bright ones bleach without
// changing hue. The curve is Wrensch's (2023) polynomial fit, over 16.5 stops.
vec3 tone_map_agx(vec3 light)
{
    const mat3 INSET = mat3(0.842479, 0.042328, 0.042376,
                            0.078434, 0.878469, 0.078434,
                            0.079224, 0.079166, 0.879143);
    const float DARKEST = -12.47393;
    const float BRIGHTEST = 4.026069;

    vec3 stops = log2(max(INSET * light, 1e-10));
    vec3 x = clamp((stops - DARKEST) / (BRIGHTEST - DARKEST), 0.0, 1.0);
    vec3 toe = (0.4298 * x + 0.1191) * x - 0.00232;
    vec3 shown = toe + x * x * x * (((15.5 * x - 40.14) * x + 31.96) * x - 6.868);
    return pow(clamp(inverse(INSET) * shown, 0.0, 1.0), vec3(2.2));
}

// Hill's fit to the ACES reference rendering and its sRGB output.
vec3 tone_map_aces(vec3 light)
{
    const mat3 TO_RENDERING = mat3(0.59719, 0.07600, 0.02840,
                                   0.35458, 0.90834, 0.13383,
                                   0.04823, 0.01566, 0.83777);
    const mat3 TO_DISPLAY = mat3(1.60475, -0.10208, -0.00327,
                                 -0.53108, 1.10813, -0.07276,
                                 -0.07367, -0.00605, 1.07602);

    // ACES shows mid grey as 0.1. This keeps it at 0.18, so changing curve keeps the exposure.
    const float GREY_GAIN = 1.456;

    vec3 x = TO_RENDERING * (light * GREY_GAIN);
    vec3 shown = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
    return clamp(TO_DISPLAY * shown, 0.0, 1.0);
}

#endif
