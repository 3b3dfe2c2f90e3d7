// See grass.procedural.

uniform Grass {
    vec3 grass_color;
    vec3 dry_color;
    vec3 earth_color;
    float cover;
    float dryness;
    float blade_length;
};

const int LAYERS = 36;

Texel earth(vec2 uv)
{
    float clods = fractal_noise(uv, vec2(0.2), 5, 0.75, 1);
    float grit = grain(uv, 2);
    vec2 rough_uv = uv + 0.008 * vec2(noise(uv, 0.025, 3), clods) / procedural.extent;
    float stone = max(shoulder(spots(rough_uv, 0.07, 0.35, 4), 0.7),
                      0.5 * shoulder(spots(rough_uv, 0.022, 0.5, 5), 0.7));

    Texel texel = plain_texel();
    texel.color = earth_color * (1.0 + 0.45 * clods + 0.3 * grit);
    vec3 stone_color = mix(earth_color, vec3(0.26, 0.23, 0.18), 0.6);
    stone_color *= 1.0 + 0.8 * clods + 0.2 * grit;
    texel.color = mix(texel.color, stone_color, min(2.0 * stone, 1.0));
    texel.height = 0.25 + 0.2 * clods + 0.02 * grit + 0.35 * stone;
    texel.roughness = 0.95 - 0.2 * stone;
    return texel;
}

// A layer has one blade in each cell. Its rows are moved at random, or the grid would show.
void add_blades(inout Texel texel, vec2 uv, int layer, float density, float parch)
{
    vec2 count = repeats_of(vec2(blade_length * (0.6 + 0.7 * fract(0.618 * float(layer)))));
    uv += float(layer) * vec2(0.7549, 0.5698);
    uv.x += random(wrapped(vec2(0.0, floor(uv.y * count.y)), count), 100 + layer).x;
    Piece cell = grid_piece(uv, count);
    vec4 luck = random(cell.id, 10 + layer);
    float half_length = 0.47 * procedural.extent / count.x;

    vec2 heading = normalize(luck.xy - 0.5);
    float along = dot(cell.offset, heading) / half_length;
    float aside = dot(cell.offset, vec2(-heading.y, heading.x));
    aside += 0.6 * half_length * (luck.z - 0.5) * (along * along - 0.5);

    float to_tip = 0.5 + 0.5 * along;
    float half_width = 0.04 * blade_length * (1.0 - to_tip * to_tip);
    float share = coverage(min(half_width - abs(aside), (1.0 - abs(along)) * half_length));
    share *= smoothstep(0.0, 0.1, density - luck.w);

    // Less light gets to the lower layers, and to the foot of a blade.
    float level = float(layer + 1) / float(LAYERS);
    vec3 color = mix(grass_color, dry_color, clamp(parch + 0.9 * luck.z * luck.z - 0.35, 0.0, 1.0));
    color *= (0.45 + 0.75 * level) * (0.65 + 0.6 * to_tip);
    float height = 0.4 + 0.3 * level + 0.3 * to_tip;
    texel = mix_texels(texel, Texel(color, 1.0, height, 0.9, 0.0, 0.6 + 0.4 * level), share);
}

Texel pattern(vec2 uv)
{
    float patches = fractal_noise(uv, 0.45, 3, 6);
    float density = 1.5 * cover - 0.25 + 0.7 * patches * min(10.0 * cover, 1.0);
    float parch = dryness + 0.3 * fractal_noise(uv, 0.3, 3, 7) - 0.15 * patches;

    Texel texel = earth(uv);
    texel.color = mix(texel.color, 0.4 * grass_color, 0.7 * smoothstep(0.3, 1.2, density));

    // Each layer's rows wander in a way of their own, and every second one runs down the image.
    vec2 wander = vec2(noise(uv, 4.0 * blade_length, 8), noise(uv, 4.0 * blade_length, 9));
    wander *= blade_length / procedural.extent;
    for (int layer = 0; layer < LAYERS; layer++) {
        wander = mat2(0.6, 0.8, -0.8, 0.6) * wander;
        add_blades(texel, ((layer & 1) == 0 ? uv : uv.yx) + wander, layer, density, parch);
    }
    return texel;
}
