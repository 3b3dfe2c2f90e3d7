#version 450
// The vertex shader of every pass that names no other.

#include "vertex.glsl"

void main()
{
    emit_vertex(position, normal);
}
