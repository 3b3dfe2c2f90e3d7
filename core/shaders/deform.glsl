// Gives a vertex stage the `deform` hook of the material's shader, which moves a position and a
// normal in the model's space.
#ifndef DEFORM_GLSL
#define DEFORM_GLSL

#include "vertex.glsl"

#ifdef DEFORM
#include <DEFORM>
#else
void material_vertex(inout vec3 model_position, inout vec3 model_normal)
{
}
#endif

#endif
