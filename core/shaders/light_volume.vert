#version 450
// A shape of 20 triangles around all that a light reaches, one instance for each light: an
// icosahedron, a pyramid of ten sides for a spot, or the whole screen for a directional light.
// src/render/lights/volumes.c knows their sizes.

#include "frame.glsl"

uniform samplerBuffer volume_lights;

layout(location = 0) flat out vec4 volume_position;
layout(location = 1) flat out vec4 volume_color;
layout(location = 2) flat out vec4 volume_cone;

// The stencil is marked by one pipeline and wiped by another, which must cover the same pixels.
invariant gl_Position;

const int VERTEX_COUNT = 60;
const int RING_SIZE = 10;
const float ICOSAHEDRON_REACH = 1.26; // To a vertex, when the faces touch a sphere of radius 1.
const float PYRAMID_WIDENING = 1.06;  // Likewise for a ring of ten, around a circle.
const float PYRAMID_REACH = 1.8;      // From the apex of the widest, to its rim.
const float WIDEST_PYRAMID_COSINE = 0.6;

vec2 on_ring(int index)
{
    float angle = float(index % RING_SIZE) * (6.2831853 / float(RING_SIZE));
    return vec2(cos(angle), sin(angle));
}

// Its poles are on Z, and between them is a ring that zigzags up and down.
vec3 icosahedron_vertex(int side, bool is_cap, int corner)
{
    bool is_low = (side & 1) == 1;
    int turned = is_low ? 2 - corner : corner;
    if (is_cap && turned == 1) {
        return vec3(0.0, 0.0, is_low ? -1.0 : 1.0);
    }

    int index = side + (is_cap ? 2 - turned : turned);
    return vec3(on_ring(index) * 0.894427, (index & 1) == 1 ? -0.447214 : 0.447214);
}

// Its apex is at the origin, and its cap at Z = 1.
vec3 pyramid_vertex(int side, bool is_cap, int corner, float rim)
{
    if (corner == 0) {
        return vec3(0.0, 0.0, float(is_cap));
    }
    return vec3(on_ring(side + (is_cap ? corner : 3 - corner)) * rim, 1.0);
}

mat3 axes_along(vec3 direction)
{
    vec3 other = abs(direction.y) < 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 right = normalize(cross(other, direction));
    return mat3(right, cross(direction, right), direction);
}

// From the light, in multiples of its range. `reach` is the farthest that any vertex lies.
vec3 volume_vertex(int vertex, out float reach)
{
    int triangle = vertex / 3;
    int side = triangle % RING_SIZE;
    bool is_cap = triangle >= RING_SIZE;

    float cone_scale = max(length(volume_cone.xyz), 1e-6);
    float cosine = -volume_cone.w / cone_scale;
    if (cosine < WIDEST_PYRAMID_COSINE) {
        reach = ICOSAHEDRON_REACH;
        return icosahedron_vertex(side, is_cap, vertex % 3) * ICOSAHEDRON_REACH;
    }

    reach = PYRAMID_REACH;
    float rim = PYRAMID_WIDENING * sqrt(max(1.0 - cosine * cosine, 0.0)) / cosine;
    return axes_along(volume_cone.xyz / -cone_scale) * pyramid_vertex(side, is_cap, vertex % 3, rim);
}

void main()
{
    volume_position = texelFetch(volume_lights, gl_InstanceIndex * 3);
    volume_color = texelFetch(volume_lights, gl_InstanceIndex * 3 + 1);
    volume_cone = texelFetch(volume_lights, gl_InstanceIndex * 3 + 2);

    int vertex = gl_VertexIndex % VERTEX_COUNT;
    if (volume_position.w == 0.0) {
        // One triangle on the far plane, facing away. The others have no area.
        gl_Position = vec4(vertex == 2 ? 3.0 : -1.0, vertex == 1 ? 3.0 : -1.0, 1.0, 1.0);
        return;
    }

    float reach;
    float range = inversesqrt(volume_position.w);
    vec3 world_position = volume_position.xyz + volume_vertex(vertex, reach) * range;
    gl_Position = frame.view_projection * vec4(world_position, 1.0);

    // The far plane would cut a hole in the side that shades, so such a volume is laid flat on it.
    // Those that are known to end before it are drawn from a later first vertex.
    float depth = -(frame.view * vec4(volume_position.xyz, 1.0)).z;
    if (gl_VertexIndex < VERTEX_COUNT && depth + reach * range >= frame.camera_far) {
        gl_Position.z = gl_Position.w;
    }
}
