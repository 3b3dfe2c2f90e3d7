#version 450
// Makes two triangles of each of the canvas's quads. Lines and labels keep their size in pixels at
// any distance, so they are projected here and handed on with w = 1.

#define CANVAS_VERTEX
#include "canvas.glsl"

struct Quad {
    vec3 anchor;
    float line_width;
    vec4 extent; // A line's other end; or left, top, right and bottom in pixels from the anchor.
    vec4 color;
    uint flags;
    uint texel;
    uvec2 clip;
    vec4 second_color;
    vec3 right;
    float radius;
    vec3 down;
    float softness;
    uint texel_size;
    uint image;
    vec2 eye_offset;
};

layout(std430) readonly buffer CanvasQuads {
    Quad quads[];
} canvas_quads;

uniform View {
    mat4 view_projection;
    mat4 inverse_view;
    vec4 eye;
    vec2 viewport_size;
    vec2 jitter;
};

const vec2 CORNERS[6] =
    vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));

vec2 unpack_pair(uint pair)
{
    return vec2(pair & 0xffffu, pair >> 16);
}

vec2 pixel_of(vec4 clip_position)
{
    return (clip_position.xy / clip_position.w * vec2(0.5, -0.5) + 0.5) * viewport_size;
}

vec4 clip_position_at(vec2 point, float depth)
{
    return vec4((point / viewport_size - 0.5) * vec2(2.0, -2.0), depth, 1.0);
}

vec4 project(Quad quad, vec3 point)
{
    if ((quad.flags & QUAD_IN_WORLD) == 0u) {
        return clip_position_at(point.xy, 0.0);
    }

    // A step towards the eye lets a line that lies on a surface win the depth test. It is no
    // branch on `eye.w`, since lavapipe compiles a shader that branches on a uniform in every draw.
    vec3 to_eye = mix(eye.xyz * 2.0, eye.xyz - point, eye.w);
    vec4 clip_position = view_projection * vec4(point + to_eye * 0.01, 1.0);

    // The canvas is drawn after the frames are blended, so jitter would only shake it.
    return clip_position - vec4(jitter * clip_position.w, 0.0, 0.0);
}

float depth_of(Quad quad, vec4 clip_position)
{
    return (quad.flags & QUAD_ON_TOP) != 0u ? 0.0 : clamp(clip_position.z / clip_position.w, 0, 1);
}

// Cuts a line to the near plane and to a little beyond the picture. False if nothing is left.
bool cut_line(inout vec4 from, inout vec4 to, float line_width)
{
    vec2 reach = 1.0 + (line_width + 2.0) / viewport_size;
    vec4 planes[5] = vec4[](vec4(0, 0, 1, 0), vec4(1, 0, 0, reach.x), vec4(-1, 0, 0, reach.x),
                            vec4(0, 1, 0, reach.y), vec4(0, -1, 0, reach.y));

    for (int i = 0; i < planes.length(); i++) {
        float from_side = dot(planes[i], from);
        float to_side = dot(planes[i], to);
        if (!(from_side >= 0.0 || to_side >= 0.0)) {
            return false;
        }

        // Measured from the end that stays, which keeps its precision if the other is far away.
        if (from_side < 0.0) {
            from = to + (from - to) * (to_side / (to_side - from_side));
        } else if (to_side < 0.0) {
            to = from + (to - from) * (from_side / (from_side - to_side));
        }
    }
    return true;
}

bool place_line(Quad quad, vec2 corner, out float depth)
{
    vec4 from = project(quad, quad.anchor);
    vec4 to = project(quad, quad.extent.xyz);
    if (!cut_line(from, to, quad.line_width)) {
        return false;
    }

    vec2 start = pixel_of(from);
    vec2 end = pixel_of(to);
    vec2 along = distance(start, end) > 1e-4 ? normalize(end - start) : vec2(1, 0);
    vec2 outwards = (corner * 2.0 - 1.0) * (quad.line_width / 2.0 + 0.5);

    pixel = mix(start, end, corner.x) + along * outwards.x + vec2(-along.y, along.x) * outwards.y;
    quad_extent = vec4(start, end);
    depth = depth_of(quad, corner.x == 0.0 ? from : to);
    return true;
}

// A box reaches past its extent by its blur, and by a pixel for its smooth edge.
vec2 local_corner(Quad quad, vec2 corner, vec2 pixel_size)
{
    vec2 margin = (quad.flags & QUAD_BOX) != 0u ? quad.softness + pixel_size : vec2(0);
    return mix(quad.extent.xy - margin, quad.extent.zw + margin, bvec2(corner));
}

bool place_rectangle(Quad quad, vec2 corner, out float depth)
{
    vec4 anchor = project(quad, quad.anchor);
    if (!(anchor.z >= 0.0 && anchor.w > 0.0)) {
        return false;
    }

    // On whole pixels, each texel of a glyph is one pixel of the picture.
    local = local_corner(quad, corner, vec2(1));
    pixel = floor(pixel_of(anchor) + 0.5) + local;
    depth = depth_of(quad, anchor);
    return true;
}

vec4 place_on_screen(Quad quad, vec2 corner)
{
    local = local_corner(quad, corner, 1.0 / vec2(length(quad.right), length(quad.down)));
    pixel = quad.anchor.xy + local.x * quad.right.xy + local.y * quad.down.xy;
    return clip_position_at(pixel, 0.0);
}

vec4 place_in_world(Quad quad, vec2 corner)
{
    mat3 to_world = (quad.flags & QUAD_FACES_EYE) != 0u ? mat3(inverse_view) : mat3(1.0);
    vec3 origin = quad.anchor + to_world * vec3(quad.eye_offset, 0.0);
    mat2x3 axes = mat2x3(to_world * quad.right, to_world * quad.down);

    // Edge on, a pixel spans any length, so the margin is held to the quad's own size.
    vec3 point = origin + axes * mix(quad.extent.xy, quad.extent.zw, corner);
    vec2 here = pixel_of(project(quad, point));
    vec2 reach = vec2(distance(here, pixel_of(project(quad, point + axes[0]))),
                      distance(here, pixel_of(project(quad, point + axes[1]))));
    vec2 size = abs(quad.extent.zw - quad.extent.xy);
    local = local_corner(quad, corner, mix(size, 1.0 / reach, greaterThan(reach * size, vec2(1))));

    vec4 clip_position = project(quad, origin + axes * local);
    clip_position.z *= (quad.flags & QUAD_ON_TOP) != 0u ? 0.0 : 1.0;
    return clip_position;
}

void main()
{
    Quad quad = canvas_quads.quads[gl_VertexIndex / 6];
    vec2 corner = CORNERS[gl_VertexIndex % 6];

    bool is_glyph = (quad.flags & QUAD_GLYPH) != 0u;
    vec2 texel_size = is_glyph ? quad.extent.zw - quad.extent.xy : unpack_pair(quad.texel_size);

    pixel = vec2(0);
    local = vec2(0);
    quad_color = quad.color;
    quad_second_color = quad.second_color;
    quad_clip = vec4(unpack_pair(quad.clip.x), unpack_pair(quad.clip.y));
    quad_extent = quad.extent;
    quad_texels = vec4(unpack_pair(quad.texel), texel_size);
    quad_edge = vec3(quad.line_width, quad.radius, quad.softness);
    quad_flags = quad.flags;
    quad_image = quad.image;

    if ((quad.flags & QUAD_TRANSFORMED) != 0u) {
        bool is_in_world = (quad.flags & QUAD_IN_WORLD) != 0u;
        gl_Position = is_in_world ? place_in_world(quad, corner) : place_on_screen(quad, corner);
        return;
    }

    float depth = 0.0;
    bool is_seen = (quad.flags & QUAD_LINE) != 0u ? place_line(quad, corner, depth)
                                                  : place_rectangle(quad, corner, depth);
    gl_Position = is_seen ? clip_position_at(pixel, depth) : vec4(2, 2, 2, 1);
}
