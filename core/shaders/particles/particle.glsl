// For the fragment stage of a `particles` pass. A game's own includes this, and starts from
// particle_radiance().
#ifndef PARTICLES_PARTICLE_GLSL
#define PARTICLES_PARTICLE_GLSL

#include "../frame.glsl"
#include "sprites.glsl"
#include "varyings.glsl"

layout(constant_id = 2) const bool has_depth = false;

uniform sampler2D depth;
uniform sampler2D particle_texture;

// Premultiplied, so that the colour of a clear frame does not bleed into the next.
vec4 texel_of_frame(vec2 corner)
{
    vec2 size = particle_frame_blend.xy;
    vec2 inset = 0.5 / vec2(textureSize(particle_texture, 0));
    vec2 within = clamp(particle_point.zw * size, inset, max(size - inset, inset));
    vec4 texel = texture(particle_texture, corner + within);
    return vec4(texel.rgb, 1.0) * texel.a;
}

// Its texture or its sprite, premultiplied.
vec4 particle_picture()
{
    vec4 texel = mix(texel_of_frame(particle_frames.xy), texel_of_frame(particle_frames.zw),
                     particle_frame_blend.z);
    vec2 sprite =
        sprite_at(particle_style.x, particle_point.xy, particle_traits.x, particle_traits.y);
    return particle_style.x < 0.0 ? texel : vec4(sprite.xxx, 1.0) * sprite.y;
}

// From 0 where it meets the scene or the camera, to 1.
float particle_clearance()
{
    float metres = particle_veil.w - frame.camera_near;
    if (has_depth) {
        float stored = texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r;
        float behind = -view_position_at(vec2(0.5), stored).z - particle_veil.w;
        metres = stored < 1.0 ? min(metres, behind) : metres;
    }

    // With no softness, the depth test alone decides.
    return particle_style.z > 1e5 ? 1.0 : smoothstep(0.0, 1.0, metres * particle_style.z);
}

// Linear and premultiplied. What is additive has no alpha, so it hides nothing.
vec4 particle_radiance()
{
    vec4 picture = particle_picture() * (particle_color.a * particle_clearance());
    return vec4(picture.rgb * particle_color.rgb + picture.a * particle_veil.rgb,
                picture.a * (1.0 - particle_style.y));
}

#endif
