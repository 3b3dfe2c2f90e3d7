#version 450
// Divides each triangle until its pieces are a few pixels long.

#include "../patch.glsl"
#include "parameters.glsl"

layout(vertices = 3) out;

layout(location = 0) out vec3 kept_world_position[];
layout(location = 1) out vec3 kept_world_normal[];
layout(location = 2) out vec4 kept_world_tangent[];
layout(location = 3) out vec4 kept_uvs[];
layout(location = 4) out vec4 kept_color[];
layout(location = 5) out vec4 kept_custom[];
layout(location = 6) out uint kept_light_sets[];
layout(location = 8) out vec4 kept_baked_light[];
#ifdef MOTION
layout(location = 7) out vec3 kept_world_motion[];
#endif

const float PIXELS_PER_PIECE = 5.0;
const float MOST_PIECES = 64.0; // What every device that tessellates allows.

// It depends on the two ends alone, in either order, so neighbours agree and leave no crack. It goes
// by distance and not by depth, so that turning the camera changes nothing.
float pieces_of_edge(vec3 start, vec3 end)
{
    precise vec3 middle = (start + end) * 0.5;
    bool has_perspective = frame.projection[3][3] == 0.0;
    float shrinking = has_perspective ? max(distance(middle, frame.camera_position), 1e-3) : 1.0;
    float pixels_per_metre = abs(frame.projection[1][1]) * 0.5 * frame.viewport_size.y / shrinking;
    return clamp(distance(start, end) * pixels_per_metre / PIXELS_PER_PIECE, 1.0, MOST_PIECES);
}

// Whether, however it is displaced, the triangle is beyond one side of the view.
bool is_out_of_sight()
{
    mat4 rows = transpose(frame.view_projection);
    mat4 sides = mat4(rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]);
    vec4 lengths = vec4(length(sides[0].xyz), length(sides[1].xyz), length(sides[2].xyz),
                        length(sides[3].xyz));

    vec4 inside = vec4(corner_world_position[0], 1.0) * sides;
    inside = max(inside, vec4(corner_world_position[1], 1.0) * sides);
    inside = max(inside, vec4(corner_world_position[2], 1.0) * sides);
    return any(lessThan(inside, -material.height_scale * lengths));
}

void main()
{
    kept_world_position[gl_InvocationID] = corner_world_position[gl_InvocationID];
    kept_world_normal[gl_InvocationID] = corner_world_normal[gl_InvocationID];
    kept_world_tangent[gl_InvocationID] = corner_world_tangent[gl_InvocationID];
    kept_uvs[gl_InvocationID] = corner_uvs[gl_InvocationID];
    kept_color[gl_InvocationID] = corner_color[gl_InvocationID];
    kept_custom[gl_InvocationID] = corner_custom[gl_InvocationID];
    kept_light_sets[gl_InvocationID] = corner_light_sets[gl_InvocationID];
    kept_baked_light[gl_InvocationID] = corner_baked_light[gl_InvocationID];
#ifdef MOTION
    kept_world_motion[gl_InvocationID] = corner_world_motion[gl_InvocationID];
#endif

    // Each edge has the number of the corner that it faces. A level of 0 drops the triangle.
    vec3 pieces = vec3(pieces_of_edge(corner_world_position[1], corner_world_position[2]),
                       pieces_of_edge(corner_world_position[2], corner_world_position[0]),
                       pieces_of_edge(corner_world_position[0], corner_world_position[1]));
    pieces *= is_out_of_sight() ? 0.0 : 1.0;

    gl_TessLevelOuter[0] = pieces[0];
    gl_TessLevelOuter[1] = pieces[1];
    gl_TessLevelOuter[2] = pieces[2];
    gl_TessLevelInner[0] = max(pieces[0], max(pieces[1], pieces[2]));
}
