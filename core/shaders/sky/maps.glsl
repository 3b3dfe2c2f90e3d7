// Light from all around, as a layer of an array. Each is a square that folds into an octahedron.
//
// The outermost texels lie on the folds, so both sides of a fold hold the same light, and filtering
// leaves no seam. Level 0 is a mirror. Each one after it is for a rougher surface, down to the
// level of 16 texels, where GGX has widened to a cosine and so gives diffuse light too.
#ifndef SKY_MAPS_GLSL
#define SKY_MAPS_GLSL

const float ROUGHEST_MAP_SIDE = 16.0;

vec2 fold_point(vec2 point)
{
    return (1.0 - abs(point.yx)) * mix(vec2(-1.0), vec2(1.0), greaterThanEqual(point, vec2(0.0)));
}

// From -1 to 1, with the zenith in the middle.
vec2 map_point(vec3 direction)
{
    vec2 point = direction.xz / max(dot(abs(direction), vec3(1.0)), 1e-20);
    return direction.y >= 0.0 ? point : fold_point(point);
}

// The direction at a point. In w, the solid angle that a unit of the square's area has there.
vec4 map_direction(vec2 point)
{
    float height = 1.0 - abs(point.x) - abs(point.y);
    vec2 level = height >= 0.0 ? point : fold_point(point);
    vec3 on_octahedron = vec3(level.x, height, level.y);
    float nearness = inversesqrt(dot(on_octahedron, on_octahedron));
    return vec4(on_octahedron * nearness, nearness * nearness * nearness);
}

// Brings back a point that has crossed an edge of the square.
vec2 wrapped_point(vec2 point)
{
    point = abs(point.x) > 1.0 ? vec2(2.0 * sign(point.x) - point.x, -point.y) : point;
    return abs(point.y) > 1.0 ? vec2(-point.x, 2.0 * sign(point.y) - point.y) : point;
}

vec2 point_of_texel(vec2 texel, float side)
{
    return floor(texel) * (2.0 / (side - 1.0)) - 1.0;
}

float map_side(sampler2DArray maps)
{
    return float(textureSize(maps, 0).x);
}

// `level` is whole.
vec3 map_level(sampler2DArray maps, float layer, vec2 point, float level)
{
    vec2 uv = 0.5 + point * (0.5 - 0.5 * exp2(level) / map_side(maps));
    return textureLod(maps, vec3(uv, layer), level).rgb;
}

// Each level is inset by half a texel of its own, so the sampler cannot blend two.
vec3 map_between_levels(sampler2DArray maps, float layer, vec2 point, float level)
{
    float finer = floor(level);
    return mix(map_level(maps, layer, point, finer), map_level(maps, layer, point, ceil(level)),
               level - finer);
}

float roughest_level(float side)
{
    return max(round(log2(side / ROUGHEST_MAP_SIDE)), 0.0);
}

// Smooth surfaces have more of the levels, since their blur grows fastest.
float roughness_of_level(float level, float side)
{
    return 1.0 - sqrt(max(1.0 - level / roughest_level(side), 0.0));
}

vec3 map_specular(sampler2DArray maps, float layer, vec3 direction, float roughness)
{
    float level = roughest_level(map_side(maps)) * roughness * (2.0 - roughness);
    return map_between_levels(maps, layer, map_point(direction), level);
}

vec3 map_diffuse(sampler2DArray maps, float layer, vec3 normal)
{
    return map_level(maps, layer, map_point(normal), roughest_level(map_side(maps)));
}

#endif
