// The inputs of a vertex shader for meshes, which are bound by name, and the usual way to pass
// them on.
#ifndef VERTEX_GLSL
#define VERTEX_GLSL

#define VARYING out
#include "baked_light.glsl"
#include "frame.glsl"
#include "varyings.glsl"

#ifdef POSED
// A shader sees the vertex as its joints and shapes have left it, and so needs no change for them.
#include "pose.glsl"

layout(location = 0) in vec3 stored_position;
layout(location = 1) in vec3 stored_normal;
layout(location = 2) in vec4 stored_tangent;

PosedVertex stored_vertex = PosedVertex(stored_position, stored_normal, stored_tangent);
PosedVertex posed_vertex = in_pose(stored_vertex, pose_record());
vec3 position = posed_vertex.position;
vec3 normal = posed_vertex.normal;
vec4 tangent = posed_vertex.tangent;
#else
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
#endif
layout(location = 3) in vec2 uv0;
layout(location = 4) in vec2 uv1;
layout(location = 5) in vec4 color;

// These come once for each object.
layout(location = 6) in mat3x4 object_rows; // The world transform, as `vec4(point, 1) * object_rows`.
layout(location = 9) in vec4 object_tint;
layout(location = 10) in vec4 object_custom;
layout(location = 11) in uint object_light_sets;
layout(location = 12) in mat3x4 object_previous_rows; // As it was in the frame before.

layout(constant_id = 92) const bool decal = false;

// A decal is drawn this share of the way to the eye, which changes nothing but its depth.
const float DECAL_PULL = 0.002;

// Passes that share a depth target must agree on positions to the last bit.
invariant gl_Position;

// A function, so that where its call is taken out the varying goes too.
void emit_baked_light()
{
    vertex_baked_light = baked_vertex(gl_InstanceIndex, vertex_world_normal, uv1);
}

// Takes a position and a normal in the model's space, and writes every output.
void emit_vertex(vec3 model_position, vec3 model_normal)
{
    vec3 row0 = object_rows[0].xyz;
    vec3 row1 = object_rows[1].xyz;
    vec3 row2 = object_rows[2].xyz;

    // The cofactors keep a normal square to its surface under any scale, with no inverse.
    mat3 cofactors = mat3(cross(row1, row2), cross(row2, row0), cross(row0, row1));
    float handedness = dot(row0, cofactors[0]) < 0.0 ? -1.0 : 1.0;

    vertex_world_position = vec4(model_position, 1.0) * object_rows;
    vertex_world_normal = model_normal * cofactors * handedness;
    vertex_world_tangent = vec4(vec4(tangent.xyz, 0.0) * object_rows, tangent.w * handedness);
    vertex_uvs = vec4(uv0, uv1);
    vertex_color = color * object_tint;
    vertex_custom = object_custom;
    vertex_light_sets = object_light_sets;
    if (has_baked_light) {
        emit_baked_light();
    }
#ifdef MOTION
    vertex_world_motion = vec4(model_position, 1.0) * (object_rows - object_previous_rows);
#ifdef POSED
    vec3 pose_motion = position - in_pose(stored_vertex, previous_pose_record()).position;
    vertex_world_motion += vec4(pose_motion, 0.0) * object_previous_rows;
#endif
#endif

    vec3 drawn_position = vertex_world_position;
    if (decal) {
        drawn_position += (frame.eye.xyz - drawn_position * frame.eye.w) * DECAL_PULL;
    }
    gl_Position = frame.view_projection * vec4(drawn_position, 1.0);
    gl_PointSize = 1.0;
}

#endif
