#version 450
// The vertex shader of every pass that names no other.

#include "deform.glsl"

void main()
{
    vec3 model_position = position;
    vec3 model_normal = normal;
    material_vertex(model_position, model_normal);
    emit_vertex(model_position, model_normal);
}
