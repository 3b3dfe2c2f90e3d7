#version 450
// Draws a mesh as the pond reflects it. It is still lit where it really is.

#include "core/shaders/vertex.glsl"

void main()
{
    emit_vertex(position, normal);
    gl_Position = frame.view_projection * vec4(vertex_world_position * vec3(1.0, -1.0, 1.0), 1.0);
}
