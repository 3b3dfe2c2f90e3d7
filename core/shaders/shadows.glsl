// How much of a light reaches a point, from the maps that `shadow_mapping` keeps in its atlas.
// In a pass that has no input `shadow_atlas`, or a scene that has no light with shadows, everything
// is lit and none of this code is left.
//
// A map's space has x to the right, y down and z away from the light. src/render/shadows/values.c
// fills the uniforms.
#ifndef SHADOWS_GLSL
#define SHADOWS_GLSL

layout(constant_id = 48) const bool has_shadow_atlas = false;
layout(constant_id = 49) const bool scene_has_sun_shadow = false;
layout(constant_id = 50) const bool scene_has_local_shadows = false;
uniform sampler2DShadow shadow_atlas;

const int SHADOW_CASCADES = 4;
const int SHADOW_LIGHTS = 32;

uniform Shadows {
    vec4 shadow_sampling;       // xy: 1 / the atlas's size. z: taps a side. w: scales the bias.
    vec4 shadow_view_depth;     // Dotted with (position, 1), gives the depth in the view.
    vec4 shadow_pixel_size;     // Likewise, gives the metres that a pixel of the view covers.
    vec4 shadow_cascade_fades;  // The depth at which each starts to give way to the next,
    vec4 shadow_cascade_ends;   // and at which it has. 0 for those not in use.
    vec4 shadow_sun_axes[3];
    vec4 shadow_cascade_boxes[SHADOW_CASCADES]; // The centre on those axes, and 1 / half the side.
    vec4 shadow_cascade_tiles[SHADOW_CASCADES]; // The centre and half the side, in texels.

    vec4 shadow_light_positions[SHADOW_LIGHTS]; // w: the shadow's strength.
    vec4 shadow_light_rights[SHADOW_LIGHTS];    // w: the focal length, in texels.
    vec4 shadow_light_downs[SHADOW_LIGHTS];     // w: the near plane; negative for six faces.
    vec4 shadow_light_tiles[SHADOW_LIGHTS * 3]; // The centres of the faces, two in a row.
};

// Two steps of a 16-bit map.
const float SHADOW_DEPTH_STEP = 2.0 / 65535.0;

// The steepest surface whose slope the filter follows, as a tangent.
const float SHADOW_MAX_SLOPE = 6.0;

// The area under a tent from its peak out to `x`, where it ends at -1 and 1.
vec2 shadow_tent_area(vec2 x)
{
    x = clamp(x, -1.0, 1.0);
    return x - 0.5 * x * abs(x);
}

// Percentage-closer filtering under a tent, with one bilinear tap for each 2 x 2 texels (Castano,
// "Shadow Mapping Summary"). `slope` is the receiver's change of depth for each texel.
float shadow_filtered(vec2 texel, float depth, vec2 slope)
{
    // The subtraction takes off nothing: see the note on lavapipe in docs/shaders.md.
    float taps = shadow_sampling.z - float(depth > 1e38);

    // Three taps could be a little wider, but this width cancels the dither of translucent casters.
    float narrowness = taps == 3.0 ? 0.5 : 1.0 / (taps - 0.5);
    vec2 first = floor(texel + 0.5) - taps - texel;

    // A software rasteriser runs a loop once more than a test at its top allows.
    float lit = 0.0;
    float i = 0.5;
    do {
        float row = floor(i / taps);
        vec2 edge = first + 2.0 * vec2(floor(i - row * taps), row);
        vec2 middle = shadow_tent_area((edge + 1.0) * narrowness);
        vec2 end = shadow_tent_area((edge + 2.0) * narrowness);
        vec2 weight = end - shadow_tent_area(edge * narrowness);
        vec2 offset = edge + 0.5 + (end - middle) / max(weight, 1e-6);

        // Only towards the light: past a crease, the surface does not go on falling away.
        float reference = depth + min(dot(slope, edge + 1.0), 0.0) - SHADOW_DEPTH_STEP;
        vec3 tap = vec3((texel + offset) * shadow_sampling.xy, reference);
        lit += weight.x * weight.y * textureLod(shadow_atlas, tap, 0.0);
    } while (++i < taps * taps);
    return lit;
}

// How far to move a point off its surface, in texels, so that the four texels of a tap lie behind
// it. `cosine` is of the angle between the normal and the light.
float shadow_normal_offset(float cosine)
{
    return (0.35 + 0.75 * sqrt(max(1.0 - cosine * cosine, 0.0))) * shadow_sampling.w;
}

// How far to move a point towards the light, in metres. The view and a map may draw a mesh at
// different levels of detail, which lie up to a pixel apart.
float shadow_detail_bias(vec3 world_position)
{
    return abs(dot(shadow_pixel_size, vec4(world_position, 1.0))) * shadow_sampling.w;
}

// The position and the normal are on the sun's axes.
float shadow_in_cascade(int cascade, vec3 position, vec3 normal)
{
    vec4 box = shadow_cascade_boxes[cascade];
    vec3 tile = shadow_cascade_tiles[cascade].xyz;
    vec3 in_box = (position - box.xyz) * box.w + normal * (shadow_normal_offset(normal.z) / tile.z);

    vec2 slope = normal.xy / max(-normal.z, 1.0 / SHADOW_MAX_SLOPE) * (0.5 / tile.z);
    float lit = shadow_filtered(tile.xy + in_box.xy * tile.z, in_box.z * 0.5 + 0.5, slope);

    // A probe or a mirror may ask about a point that the view does not see.
    vec3 reach = abs(in_box);
    return max(reach.x, max(reach.y, reach.z)) < 1.0 - shadow_sampling.z / tile.z ? lit : 1.0;
}

// For the first directional light. 1 is lit.
float sun_shadow(vec3 world_position, vec3 geometric_normal)
{
    if (!has_shadow_atlas || !scene_has_sun_shadow) {
        return 1.0;
    }

    float depth = max(dot(shadow_view_depth, vec4(world_position, 1.0)), 0.0);
    mat3 axes = mat3(shadow_sun_axes[0].xyz, shadow_sun_axes[1].xyz, shadow_sun_axes[2].xyz);
    vec3 position = world_position * axes;
    vec3 normal = geometric_normal * axes;
    position.z -= shadow_detail_bias(world_position);

    // Each cascade's share is what it covers, less what the one before it does.
    vec4 widths = max(shadow_cascade_ends - shadow_cascade_fades, 1e-20);
    vec4 covered = clamp((shadow_cascade_ends - depth) / widths, 0.0, 1.0);
    vec4 shares = max(covered - vec4(0.0, covered.xyz), 0.0);

    if (dot(shares, vec4(1.0)) <= 0.0) {
        return 1.0;
    }

    float shadow = 0.0;
    do {
        int cascade = shares.x > 0.0 ? 0 : shares.y > 0.0 ? 1 : shares.z > 0.0 ? 2 : 3;
        vec4 chosen = vec4(equal(ivec4(cascade), ivec4(0, 1, 2, 3)));
        shadow += dot(shares, chosen) * (1.0 - shadow_in_cascade(cascade, position, normal));
        shares *= 1.0 - chosen;
    } while (dot(shares, vec4(1.0)) > 0.0);
    return 1.0 - shadow;
}

// Turns a position and a normal to the face of a cube that the position lies in, and returns which.
int shadow_turn_to_face(inout vec3 position, inout vec3 normal)
{
    vec3 reach = abs(position);
    int axis = reach.x >= max(reach.y, reach.z) ? 0 : reach.y >= reach.z ? 1 : 2;
    position = axis == 0 ? position.yzx : axis == 1 ? position.zxy : position;
    normal = axis == 0 ? normal.yzx : axis == 1 ? normal.zxy : normal;

    bool is_negative = position.z < 0.0;
    position.xz *= is_negative ? -1.0 : 1.0;
    normal.xz *= is_negative ? -1.0 : 1.0;
    return axis * 2 + int(is_negative);
}

// For a point or spot light, by the `shadow_index` that comes with it. 1 is lit.
float local_shadow(int shadow_index, vec3 world_position, vec3 geometric_normal)
{
    if (!has_shadow_atlas || !scene_has_local_shadows || shadow_index < 0) {
        return 1.0;
    }

    vec4 light = shadow_light_positions[shadow_index];
    vec4 right = shadow_light_rights[shadow_index];
    vec4 down = shadow_light_downs[shadow_index];
    mat3 axes = mat3(right.xyz, down.xyz, cross(right.xyz, down.xyz));
    vec3 position = (world_position - light.xyz) * axes;
    vec3 normal = geometric_normal * axes;
    float focal_length = right.w;
    float near = abs(down.w);

    float range = max(length(position), near);
    float facing = -dot(normal, position);
    position *= max(1.0 - shadow_detail_bias(world_position) / range, 0.5);
    position += normal * (shadow_normal_offset(facing / range) * range / focal_length);
    int face = down.w < 0.0 ? shadow_turn_to_face(position, normal) : 0;
    vec4 tiles = shadow_light_tiles[shadow_index * 3 + (face >> 1)];

    // The depth is 1 - near / z, which over a plane changes evenly from texel to texel.
    float nearness = 1.0 / max(position.z, near);
    vec2 texel = ((face & 1) == 0 ? tiles.xy : tiles.zw) + position.xy * (nearness * focal_length);
    vec2 slope = normal.xy * (near / (max(facing, range / SHADOW_MAX_SLOPE) * focal_length));
    return mix(1.0, shadow_filtered(texel, 1.0 - near * nearness, slope), light.w);
}

#endif
