// Screen-space reflections: follows each pixel's mirror ray across the depth target. Where it meets
// something, this adds the difference between that and the sky or probe that lighting put there.
#version 450
#include "../ambient.glsl"
#include "../occlusion.glsl"
#include "gbuffer.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 change;

uniform sampler2D lit_scene; // With mips, for rough surfaces.

uniform Reflections {
    float ssr;           // From 0 to 1.
    float ssr_distance;  // How far a ray goes, in metres.
    float ssr_thickness; // How deep a surface is taken to be, in metres.
    float ssr_roughness; // The roughest surface that reflects the screen.
    float jitter_phase;
};

const float STEP_PIXELS = 3.0;
const int MOST_STEPS = 128;
const int REFINEMENTS = 6;
const int CROSSINGS = 4;

// A ray's image on the screen, and how far along it the search has come.
struct Ray {
    vec3 start;
    vec3 span;
    int step_count;
    int steps_taken;
};

// (uv, depth) of a point in view space. All three change evenly along a ray's image on the screen.
vec3 screen_point(vec3 view_position)
{
    vec4 clip = frame.projection * vec4(view_position, 1.0);
    return vec3(clip.xy * vec2(0.5, -0.5), clip.z) / clip.w + vec3(0.5, 0.5, 0.0);
}

float metres_ahead(float stored_depth)
{
    return -view_position_at(vec2(0.5), stored_depth).z;
}

float depth_at(vec2 where)
{
    ivec2 size = textureSize(depth, 0);
    return texelFetch(depth, clamp(ivec2(where * vec2(size)), ivec2(0), size - 1), 0).r;
}

// Ends the ray's image at the near plane and at the edges of the screen.
vec3 screen_span(vec3 origin, vec3 direction, vec3 start)
{
    float to_near = (-frame.camera_near * 1.01 - origin.z) / max(direction.z, 1e-6);
    vec3 span = screen_point(origin + direction * min(ssr_distance, to_near)) - start;
    vec2 to_edge = (step(0.0, span.xy) - start.xy) * signs_of(span.xy) / max(abs(span.xy), 1e-6);
    return span * min(min(to_edge.x, to_edge.y), 1.0);
}

// Narrows down where the ray goes behind the depth target, between a point before and one after.
vec3 crossing(vec3 before, vec3 after)
{
    for (int i = 0; i < REFINEMENTS; i++) {
        vec3 middle = (before + after) * 0.5;
        bool is_behind = middle.z > depth_at(middle.xy);
        before = is_behind ? before : middle;
        after = is_behind ? middle : after;
    }
    return after;
}

// The metres that a surface recedes by in one pixel. The lesser side leaves out an outline.
float slope_along(vec2 where, vec2 pixel_step, float metres)
{
    return min(abs(metres_ahead(depth_at(where + pixel_step)) - metres),
               abs(metres_ahead(depth_at(where - pixel_step)) - metres));
}

// Whether a point that is behind the depth target lies within the surface there. One that is seen
// nearly edge on is stored as a stair, so it counts as thicker by a step of that.
bool is_within_surface(vec3 point)
{
    float metres = metres_ahead(depth_at(point.xy));
    vec2 pixel = 1.0 / frame.target_size;
    float stair = slope_along(point.xy, vec2(pixel.x, 0.0), metres) +
                  slope_along(point.xy, vec2(0.0, pixel.y), metres);
    return metres_ahead(point.z) - metres < ssr_thickness + 1.5 * stair;
}

// The point of the ray after a number of steps. They are short at first, so that a reflection meets
// the foot of what it reflects.
vec3 point_after(Ray ray, int steps)
{
    // Under temporal anti-aliasing the steps fall elsewhere in each frame, so their stairs blend.
    float share = max(float(steps) - fract(jitter_phase * 0.375), 0.0) / float(ray.step_count);
    return ray.start + ray.span * (share * (0.6 + 0.4 * share));
}

// Goes on until a step may have met a surface, and gives the point where. Its depth is 1 if the ray
// ends first.
vec3 next_crossing(inout Ray ray)
{
    vec3 before = point_after(ray, ray.steps_taken);
    bool was_in_front = before.z <= depth_at(before.xy);
    vec3 after = vec3(0.0, 0.0, 1.0);
    while (ray.steps_taken < ray.step_count) {
        vec3 point = point_after(ray, ++ray.steps_taken);
        float surface = depth_at(point.xy);
        bool is_near = metres_ahead(min(before.z, point.z)) < metres_ahead(surface) + ssr_thickness;
        if (point.z > surface && (was_in_front || is_near)) {
            after = point;
            break;
        }
        before = point;
        was_in_front = point.z <= surface;
    }
    return after.z < 1.0 ? crossing(before, after) : after;
}

// The first point of the ray that lies on a surface. A crossing may be only the outline of
// something that the ray passes behind, which shows once it has been narrowed down. Its depth is 1
// if there is none.
vec3 march(vec3 start, vec3 span)
{
    float pixels = length(span.xy * frame.target_size);
    Ray ray = Ray(start, span, clamp(int(pixels / STEP_PIXELS), 16, MOST_STEPS), 0);
    vec3 hit = vec3(0.0, 0.0, 1.0);
    bool is_found = false;
    for (int i = 0; i < CROSSINGS; i++) {
        hit = next_crossing(ray);
        is_found = is_within_surface(hit);
        if (hit.z >= 1.0 || is_found) {
            break;
        }
    }
    return is_found ? hit : vec3(0.0, 0.0, 1.0);
}

// Fades a hit that is near the screen's edge, at the ray's end, or on the back of something.
float trust_in(vec3 hit, vec3 world_direction, float travelled)
{
    vec2 from_edge = smoothstep(0.0, 0.08, min(hit.xy, 1.0 - hit.xy));
    ivec2 pixel = ivec2(hit.xy * vec2(textureSize(normal, 0) - 1) + 0.5);
    float facing = -dot(unpack_normal(texelFetch(normal, pixel, 0).xyz), world_direction);

    return from_edge.x * from_edge.y * smoothstep(-0.3, 0.0, facing) *
           (1.0 - smoothstep(0.7, 1.0, travelled / ssr_distance));
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Surface surface = stored_surface(pixel);
    float strength = ssr * (1.0 - smoothstep(0.6, 1.0, surface.roughness / ssr_roughness));
    if (strength * surface.reflection <= 0.0) {
        discard;
    }

    surface.occlusion *= screen_occlusion(pixel);
    Shading shading = shading_of(surface);
    vec3 world_direction = reflect(-shading.to_eye, shading.normal);

    // Off the surface by about two pixels, so that the ray does not meet its own start.
    vec3 view_position = (frame.view * vec4(surface.world_position, 1.0)).xyz;
    float stored_depth = texelFetch(depth, pixel, 0).r;
    vec3 beside = view_position_at(uv + vec2(0.0, 2.0 / frame.target_size.y), stored_depth);
    vec3 origin = view_position + mat3(frame.view) * surface.geometric_normal *
                                      distance(beside, view_position);

    vec3 start = screen_point(origin);
    vec3 hit = march(start, screen_span(origin, mat3(frame.view) * world_direction, start));
    if (hit.z >= 1.0 || depth_at(hit.xy) >= 1.0) {
        discard;
    }

    // A rough reflection spreads in a cone, so it blurs with the length of the ray's image.
    float blur = 2.0 * shading.width * length((hit.xy - uv) * vec2(textureSize(lit_scene, 0)));
    vec3 seen = textureLod(lit_scene, hit.xy, log2(max(blur, 1.0))).rgb;
    vec3 mirrored = seen * ambient_specular_weight(surface, shading);

    float travelled = distance(view_position_at(hit.xy, hit.z), view_position);
    strength *= trust_in(hit, world_direction, travelled);
    change = vec4((mirrored - ambient_light(surface, shading).specular) * strength, 0.0);
}
