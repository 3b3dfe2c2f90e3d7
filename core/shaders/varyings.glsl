// What mesh.vert passes to the fragment stage. A vertex shader of your own defines VARYING as `out`
// before it includes this.
#ifndef VARYINGS_GLSL
#define VARYINGS_GLSL

#ifndef VARYING
#define VARYING in
#endif

layout(location = 0) VARYING vec3 vertex_world_position;
layout(location = 1) VARYING vec3 vertex_world_normal;  // Not of unit length.
layout(location = 2) VARYING vec4 vertex_world_tangent; // All zero if the mesh has no tangents.
layout(location = 3) VARYING vec4 vertex_uvs;           // The first set in xy, the second in zw.
layout(location = 4) VARYING vec4 vertex_color;         // The mesh's colours times its `tint`.
layout(location = 5) flat VARYING vec4 vertex_custom;   // The mesh component's `custom`.
layout(location = 6) flat VARYING uint vertex_light_sets; // A bit for each of its `light_sets`.
layout(location = 8) VARYING vec4 vertex_baked_light;     // See baked_light.glsl.

#ifdef MOTION
layout(location = 7) VARYING vec3 vertex_world_motion; // Since the frame before.
#endif

#endif
