// What tessellation stages share: the varyings of varyings.glsl, for each corner of a triangle.
#ifndef PATCH_GLSL
#define PATCH_GLSL

#include "frame.glsl"

layout(location = 0) in vec3 corner_world_position[];
layout(location = 1) in vec3 corner_world_normal[];
layout(location = 2) in vec4 corner_world_tangent[];
layout(location = 3) in vec4 corner_uvs[];
layout(location = 4) in vec4 corner_color[];
layout(location = 5) in vec4 corner_custom[];
layout(location = 6) in uint corner_light_sets[];
layout(location = 8) in vec4 corner_baked_light[];
#ifdef MOTION
layout(location = 7) in vec3 corner_world_motion[];
#endif

#endif
