#version 450
// Cuts a surface's holes into its depth. An opaque one needs no fragment stage.

#include "../pass.glsl"

void main()
{
    pass_surface();
}
