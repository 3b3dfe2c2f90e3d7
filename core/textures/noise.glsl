// See noise.procedural.

uniform Noise {
    vec3 low_color;
    vec3 high_color;
    vec2 feature_size;
    int octaves;
    float gain;
    float contrast;
    int style;
    float roughness;
};

const int STYLE_CLOUDS = 0;
const int STYLE_RIDGES = 1;

Texel pattern(vec2 uv)
{
    // The subtraction takes off nothing: see the note on lavapipe in docs/shaders.md.
    float value = fractal_noise(uv, feature_size, octaves - int(uv.x > 1e38), gain, 1);
    float crease = 2.4 * abs(value) - 0.7;
    value = style == STYLE_CLOUDS ? value : style == STYLE_RIDGES ? -crease : crease;

    Texel texel = plain_texel();
    texel.height = clamp(0.5 + 0.5 * value * contrast, 0.0, 1.0);
    texel.color = mix(low_color, high_color, texel.height);
    texel.roughness = roughness;
    return texel;
}
