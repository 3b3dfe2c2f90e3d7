// The built-in pictures of particles. Each differs from one particle to the next, and changes as
// that ages. They give brightness and alpha at a point from -1 to 1, with Y up.
#ifndef PARTICLES_SPRITES_GLSL
#define PARTICLES_SPRITES_GLSL

const float SPRITE_GLOW = 0.0;
const float SPRITE_PUFF = 1.0;
const float SPRITE_FLAME = 2.0;
const float SPRITE_RING = 3.0;

// Smooth hills and hollows from 0 to 1, one unit apart.
float sprite_noise(vec2 point)
{
    vec2 cell = floor(point);
    vec2 within = point - cell;
    vec2 blend = within * within * (3.0 - 2.0 * within);

    uvec2 whole = uvec2(ivec2(cell));
    uvec4 bits = (whole.x + uvec4(0, 1, 0, 1)) * 0x27d4eb2fu;
    bits ^= (whole.y + uvec4(0, 0, 1, 1)) * 0x165667b1u;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    vec4 heights = vec4(ivec4(bits >> 8)) / 16777216.0;

    vec2 edges = mix(heights.xz, heights.yw, blend.x);
    return mix(edges.x, edges.y, blend.y);
}

// Three sizes of noise, which slide over each other as `time` passes.
float sprite_billows(vec2 point, float time)
{
    return 0.55 * sprite_noise(point * 1.7 - vec2(0.0, time)) +
           0.30 * sprite_noise(point * 3.7 + vec2(0.6, -1.7) * time) +
           0.15 * sprite_noise(point * 8.1 - vec2(1.1, 2.3) * time);
}

vec2 sprite_at(float sprite, vec2 point, float life, float variety)
{
    float radius_2 = dot(point, point);
    float dome = max(1.0 - radius_2, 0.0);
    float billows = sprite_billows(point + variety * vec2(61.0, 97.0),
                                   life * (sprite == SPRITE_FLAME ? 2.5 : 0.8));

    if (sprite == SPRITE_GLOW) {
        return vec2(1.0, dome * dome * (0.4 + 0.6 * dome * dome));
    }

    // Both of these are eaten away with age, from their thin parts inwards.
    if (sprite == SPRITE_PUFF) {
        float body = dome * (0.25 + 1.3 * billows) - 0.12 - 0.2 * life;
        return vec2(0.72 + 0.45 * billows, smoothstep(0.0, 0.85, body));
    }
    if (sprite == SPRITE_FLAME) {
        float narrowed = point.x * (1.25 + 0.5 * point.y);
        float drop = max(1.0 - narrowed * narrowed - point.y * point.y, 0.0);
        float heat = drop * (0.1 + 1.6 * billows) - 0.22 - 0.45 * life;
        return vec2(0.45 + max(heat, 0.0), smoothstep(0.0, 0.6, heat));
    }

    if (sprite == SPRITE_RING) {
        float radius = sqrt(radius_2);
        return vec2(1.0, smoothstep(0.6, 0.88, radius) * (1.0 - smoothstep(0.88, 1.0, radius)));
    }
    return vec2(1.0);
}

#endif
