// The surface of distance_field.shader.

uniform sampler2D field;

uniform DistanceField {
    mat2x4 field_uv;
    vec4 fill_color;
    vec4 outline_color;
    vec4 glow_color;
    float weight;
    float softness;
    float outline_width;
    float glow_width;
};

vec4 covering(vec4 color, float coverage)
{
    return vec4(color.rgb, 1.0) * color.a * coverage;
}

vec4 laid_over(vec4 upper, vec4 lower)
{
    return upper + lower * (1.0 - upper.a);
}

Surface material_surface()
{
    float outside = 1.0 - 2.0 * texture(field, mapped_uv(field_uv)).a;
    float pixel = length(vec2(dFdx(outside), dFdy(outside)));
    float edge_width = max(pixel + softness, 1e-4);

    float beyond_fill = outside - weight;
    float beyond_outline = beyond_fill - outline_width;
    float fill = clamp(0.5 - beyond_fill / edge_width, 0.0, 1.0);
    float outlined = clamp(0.5 - beyond_outline / edge_width, 0.0, 1.0);

    // The field says nothing past its spread, so a glow must have faded by there.
    float glow_reach = min(glow_width, 1.0 - weight - outline_width);
    float glow = glow_reach > 0.0 ? 1.0 - clamp(beyond_outline / glow_reach, 0.0, 1.0) : 0.0;

    vec4 color = covering(fill_color, fill) + covering(outline_color, outlined - fill);
    color = laid_over(color, covering(glow_color, glow * glow * (1.0 - outlined)));

    Surface surface = plain_surface();
    surface.base_color = color.rgb / max(color.a, 1e-5);
    surface.alpha = color.a;
    return surface;
}
