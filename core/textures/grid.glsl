// See grid.procedural.

uniform Grid {
    int squares;
    int divisions;
    vec3 color;
    vec3 second_color;
    vec3 line_color;
    float line_width;
    float roughness;
};

Texel pattern(vec2 uv)
{
    Piece square = grid_piece(uv, vec2(squares));
    Piece division = grid_piece(uv, vec2(squares * divisions));
    float line = max(coverage(0.5 * line_width - square.inside),
                     0.25 * coverage(0.25 * line_width - division.inside));

    Texel texel = plain_texel();
    texel.color = mod(square.id.x + square.id.y, 2.0) < 1.0 ? color : second_color;
    texel.color = mix(texel.color, line_color, line);
    texel.roughness = roughness;
    return texel;
}
