// Framed panels that step down to a face: wainscots, coffers, drawers and deposit boxes.
#include "inlay.glsl"

uniform Panels {
    vec2 count;
    vec3 frame_color;
    vec3 face_color;
    float frame_width;
    int steps;
    float wood_grain;
    float metallic;
    float roughness;
    bool has_rosette;
    bool has_handle;
};

float rosette(vec2 offset)
{
    float diamond = abs(offset.x) + abs(offset.y);
    float points = 0.16 + 0.07 * cos(8.0 * atan(offset.y, offset.x));
    return max(coverage(points - length(offset)), line(diamond - 0.42, 0.025));
}

// A pull under a holder for a card.
Texel with_handle(Texel face, vec2 offset, vec2 size, vec2 uv)
{
    float holder = inside_box(offset + vec2(0.0, 0.13 * size.y), size * vec2(0.3, 0.17), 0.003);
    float pull = inside_box(offset - vec2(0.0, 0.15 * size.y), size * vec2(0.36, 0.07), 0.01);
    face = mix_texels(face, brass(uv), coverage(max(holder, pull)));
    return mix_texels(face, paint(vec3(0.7, 0.64, 0.5), 0.8, 0.9), coverage(holder - 0.007));
}

Texel pattern(vec2 uv)
{
    Piece panel = grid_piece(uv, count);
    float level = min(floor(panel.inside / frame_width), float(steps));
    float sunk = level / float(steps);
    float under_step = level > 0.0 ? panel.inside - level * frame_width : 1.0;

    vec3 color = mix(frame_color, face_color, sunk);
    color *= 1.0 + 0.3 * sunk * (random(panel.id, 1).x - 0.5);
    color *= 1.0 + wood_grain * fractal_noise(uv, vec2(0.03, 0.7), 3, 0.6, 2);
    color *= 0.45 + 0.55 * shoulder(under_step, 0.6 * frame_width);
    Texel texel = Texel(color, 1.0, 1.0 - 0.8 * sunk, roughness, metallic, 1.0);

    float bead = line(panel.inside - frame_width * float(steps), 0.2 * frame_width);
    texel = mix_texels(texel, brass(uv), max(bead, has_rosette ? rosette(panel.offset) : 0.0));
    return has_handle ? with_handle(texel, panel.offset, procedural.extent / count, uv) : texel;
}
