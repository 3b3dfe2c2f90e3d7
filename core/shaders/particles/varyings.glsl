// What the two stages of a `particles` pass share.
#ifndef PARTICLES_VARYINGS_GLSL
#define PARTICLES_VARYINGS_GLSL

#ifdef PARTICLE_VERTEX
#define PARTICLE_VARYING out
#else
#define PARTICLE_VARYING in
#endif

// From -1 to 1 across the sprite, with Y up; and the coordinates within a frame of its texture.
layout(location = 0) PARTICLE_VARYING vec4 particle_point;

// With light and fog. It is not premultiplied.
layout(location = 1) PARTICLE_VARYING vec4 particle_color;

// The fog's own light; and in w, the distance in front of the camera.
layout(location = 2) PARTICLE_VARYING vec4 particle_veil;

// The share of its life that has passed, and a random number from 0 to 1.
layout(location = 3) PARTICLE_VARYING vec2 particle_traits;

// Its sprite, or -1 for a texture; how additive it is; and 1 over the metres in which it fades.
layout(location = 4) flat PARTICLE_VARYING vec3 particle_style;

// The corners of two frames of the flip book; and a frame's size, and the share of the second.
layout(location = 5) flat PARTICLE_VARYING vec4 particle_frames;
layout(location = 6) flat PARTICLE_VARYING vec3 particle_frame_blend;

#endif
