// Moves a vertex by its mesh's blend shapes and then by its joints. It is compiled only for meshes
// that have an animator. src/render/poses/ writes what this reads, and describes the layout.
#ifndef POSE_GLSL
#define POSE_GLSL

// The engine gives both to any pass that draws such a mesh.
uniform samplerBuffer pose_texels; // Of this frame, for all meshes.
uniform samplerBuffer rig_texels;  // Of the model: the joints, weights and shapes of each vertex.

layout(location = 15) in uvec4 object_pose;

layout(constant_id = 100) const bool is_skinned = false;
layout(constant_id = 101) const bool is_shaped = false;

struct PosedVertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
};

// A shape that leaves something alone points at the first texel, which is zero.
vec3 shape_offset(float first_texel)
{
    return texelFetch(rig_texels, first_texel == 0.0 ? 0 : int(first_texel) + gl_VertexIndex).xyz;
}

void add_shapes(inout PosedVertex vertex, int first_texel, int count)
{
    for (int i = 0; i < count; i++) {
        vec4 shape = texelFetch(pose_texels, first_texel + i);
        vertex.position += shape.w * shape_offset(shape.x);
        vertex.normal += shape.w * shape_offset(shape.y);
        vertex.tangent.xyz += shape.w * shape_offset(shape.z);
    }
}

mat3x4 joint_rows(int texel)
{
    return mat3x4(texelFetch(pose_texels, texel), texelFetch(pose_texels, texel + 1),
                  texelFetch(pose_texels, texel + 2));
}

void add_skin(inout PosedVertex vertex, int first_joint, int first_influence)
{
    int influence = first_influence + 2 * gl_VertexIndex;
    ivec4 texels = first_joint + 3 * ivec4(texelFetch(rig_texels, influence));
    vec4 shares = texelFetch(rig_texels, influence + 1);
    mat3x4 rows = joint_rows(texels.x) * shares.x + joint_rows(texels.y) * shares.y +
                  joint_rows(texels.z) * shares.z + joint_rows(texels.w) * shares.w;

    // The cofactors keep a normal square to its surface under any scale, with no inverse.
    mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz),
                          cross(rows[0].xyz, rows[1].xyz));
    float handedness = dot(rows[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0;

    vertex.position = vec4(vertex.position, 1.0) * rows;
    vertex.normal = vertex.normal * cofactors * handedness;
    vertex.tangent = vec4(vec4(vertex.tangent.xyz, 0.0) * rows, vertex.tangent.w * handedness);
}

// Zero stays zero, which is how a mesh says that it has no tangents.
vec3 posed_direction(vec3 direction)
{
    return direction * inversesqrt(max(dot(direction, direction), 1e-36));
}

PosedVertex in_pose(PosedVertex vertex, int record)
{
    ivec4 header = ivec4(texelFetch(pose_texels, record));
    if (is_shaped) {
        add_shapes(vertex, record + 1, header.z);
    }
    if (is_skinned) {
        add_skin(vertex, record - header.x, header.y);
    }

    vertex.normal = posed_direction(vertex.normal);
    vertex.tangent.xyz = posed_direction(vertex.tangent.xyz);
    return vertex;
}

int pose_record()
{
    return int(object_pose.z | object_pose.w << 16);
}

// Only a pass that reads `object_previous_rows` is given the frame before's texels.
int previous_pose_record()
{
    return int(texelFetch(pose_texels, pose_record()).w);
}

#endif
