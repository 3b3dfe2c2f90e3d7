const vec2 LEAF_COUNT = vec2(26.0, 13.0);

vec3 chance_of(vec2 cell)
{
    return fract(sin(dot(cell, vec2(12.9, 78.2)) + vec3(0.0, 1.7, 4.1)) * 437.58);
}

// One pointed leaf in each cell of the mesh's coordinates, turned and tilted by chance.
Surface material_surface()
{
    vec2 place = vertex_uvs.xy * LEAF_COUNT;
    vec3 chance = chance_of(floor(place));
    vec2 along = vec2(cos(chance.x * 6.28), sin(chance.x * 6.28));
    vec2 leaf = mat2(along, -along.y, along.x) * (fract(place) - 0.5);

    Surface surface = plain_surface();
    surface.alpha = 0.5 + (0.3 - 1.15 * leaf.x * leaf.x - abs(leaf.y));
    surface.base_color = mix(vec3(0.03, 0.11, 0.015), vec3(0.16, 0.28, 0.04), chance.y);
    surface.world_normal = normalize(surface.world_normal + (chance - 0.5) * 0.9);
    surface.roughness = 0.55;
    surface.translucency = 0.5;
    return surface;
}
