// Texture coordinates from positions in the world, in metres, for meshes whose own do not suit.
#ifndef STANDARD_PROJECTION_GLSL
#define STANDARD_PROJECTION_GLSL

// The directions that are right and up in an image that is projected along an axis. From the side
// that `normal` faces, it is upright and not mirrored.
mat2x3 projection_plane(int axis, vec3 normal)
{
    float side = normal[axis] < 0.0 ? -1.0 : 1.0;
    if (axis == 1) {
        return mat2x3(1.0, 0.0, 0.0, 0.0, 0.0, -side);
    }
    return mat2x3(axis == 0 ? vec3(0.0, 0.0, -side) : vec3(side, 0.0, 0.0), vec3(0.0, 1.0, 0.0));
}

vec2 projected_uv(mat2x3 plane, vec3 world_position)
{
    return world_position * plane * vec2(1.0, -1.0);
}

// The bias settles ties, which rounding would settle anew in each pixel of a face at 45 degrees.
int facing_axis(vec3 normal)
{
    vec3 size = abs(normal) * vec3(1.0, 1.002, 1.001);
    return size.x > max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
}

// The share of each axis. They sum to 1.
vec3 triplanar_weights(vec3 normal)
{
    vec3 weights = normal * normal;
    weights *= weights;
    weights *= weights;
    return weights / (weights.x + weights.y + weights.z);
}

// `uvs` holds both sets. With w = 1 they are a point, and with w = 0 a step between two.
vec2 transformed_uv(mat2x4 transform, vec4 uvs, float w)
{
    vec3 uv = vec3(transform[0].w == 0.0 ? uvs.xy : uvs.zw, w);
    return vec2(dot(transform[0].xyz, uv), dot(transform[1].xyz, uv));
}

#endif
