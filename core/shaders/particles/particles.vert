#version 450
// Six vertices for each entry of `particle_order`. Light and fog are worked out here and not for
// each pixel, since particles overlap many times over.
//
// src/draw/particles.h and src/render/particles/modifier.c have the layouts.

#define PARTICLE_VERTEX
#include "../ambient.glsl"
#include "../finite.glsl"
#include "../fog.glsl"
#include "../lights.glsl"
#include "varyings.glsl"

layout(constant_id = 1) const bool unlit = false; // For a pipeline that has no light.

uniform usamplerBuffer particle_order;
uniform samplerBuffer particle_texels;
uniform samplerBuffer particle_styles;

const int FORM_FACING = 0;
const int FORM_UPRIGHT = 1;
const int FORM_FLAT = 2;
const int FORM_SPARK = 3;
const int FORM_RIBBON = 4;

// Anything narrower is drawn this wide and fainter, or it would twinkle as it crossed the pixels.
const float FEWEST_PIXELS = 2.0;

struct Particle {
    vec3 position;
    float size;
    vec3 axis;
    float angle;
    vec4 color;
    float life;
    float frame_number;
    float variety;
};

Particle particle_at(int index)
{
    vec4 place = texelFetch(particle_texels, index * 4);
    vec4 turn = texelFetch(particle_texels, index * 4 + 1);
    vec4 color = texelFetch(particle_texels, index * 4 + 2);
    vec4 rest = texelFetch(particle_texels, index * 4 + 3);
    return Particle(place.xyz, place.w, turn.xyz, turn.w, color, rest.x, rest.y, rest.z);
}

vec3 unit_or(vec3 direction, vec3 fallback)
{
    float length_2 = dot(direction, direction);
    return length_2 > 1e-16 ? direction * inversesqrt(length_2) : fallback;
}

// The directions of the quad's right and top.
mat2x3 axes_of(Particle particle, int form, vec3 to_eye)
{
    vec3 screen_right = frame.inverse_view[0].xyz;
    vec3 screen_up = frame.inverse_view[1].xyz;
    if (form == FORM_FACING) {
        return mat2x3(screen_right, screen_up);
    }

    vec3 axis = unit_or(particle.axis, screen_up);
    if (form == FORM_FLAT) {
        vec3 right = unit_or(cross(axis, vec3(0.0, 0.0, 1.0)), vec3(1.0, 0.0, 0.0));
        return mat2x3(right, cross(axis, right));
    }

    vec3 right = unit_or(cross(axis, to_eye), screen_right);
    return mat2x3(right, form == FORM_UPRIGHT ? axis : cross(to_eye, right));
}

// Light wraps all the way around a cloud, since some of it passes through.
vec3 scattered(vec3 lux, vec3 to_light, vec3 normal)
{
    return lux * ((0.55 + 0.45 * dot(normal, to_light)) / PI);
}

// Its middle stands for the whole, since a corner may well be under the floor.
vec3 light_on(vec3 middle, vec3 normal, vec4 baked)
{
    Surface surface = surface_at(middle, sun_direction);
    vec3 light = mix(ambient_diffuse(middle, normal), baked.rgb, baked.a);
    light += scattered(sunlight_arriving(surface), sun_direction, normal);

    LightRange range = lights_at(middle);
    for (int i = 0; i < range.count; i++) {
        Light lamp = light_in(range, i);
        surface.geometric_normal = unit_or(lamp.position.xyz - middle * lamp.position.w, normal);

        // It has a size, so no lamp is ever nearer to all of it than about a quarter of a metre.
        vec3 to_light;
        vec3 lux = min(light_arriving(lamp, surface, to_light), lamp.color * 16.0);
        light += scattered(lux, to_light, normal);
    }
    return light;
}

vec2 corner_of_frame(float number, vec2 frames)
{
    float within = mod(number + 0.5, frames.x * frames.y);
    return floor(vec2(mod(within, frames.x), within / frames.x)) / frames;
}

void write_frames(float number, vec2 frames)
{
    float whole = floor(number);
    particle_frames = vec4(corner_of_frame(whole, frames), corner_of_frame(whole + 1.0, frames));
    particle_frame_blend = vec3(1.0 / frames, number - whole);
}

float metres_in_a_pixel(vec3 position)
{
    float clip_w = (frame.view_projection * vec4(position, 1.0)).w;
    return 2.0 * max(clip_w, 0.0) / (abs(frame.projection[1][1]) * frame.target_size.y);
}

void main()
{
    int index = int(texelFetch(particle_order, gl_VertexIndex / 6).x);
    int vertex = gl_VertexIndex % 6;
    vec2 corner = vec2(0x16 >> vertex & 1, 0x34 >> vertex & 1) * 2.0 - 1.0;

    int style = int(texelFetch(particle_texels, index * 4 + 3).w) * 4;
    vec4 kind = texelFetch(particle_styles, style);
    vec4 pivot_and_frames = texelFetch(particle_styles, style + 1);
    vec4 baked = texelFetch(particle_styles, style + 2);
    float soft = texelFetch(particle_styles, style + 3).x;
    int form = int(kind.x);

    // A ribbon's quad has its foot on one particle and its top on the next.
    bool is_ribbon = form == FORM_RIBBON;
    Particle particle = particle_at(index + int(is_ribbon && corner.y > 0.0));
    vec2 point = vec2(corner.x, is_ribbon ? 0.0 : corner.y);

    float angle = form < FORM_SPARK ? particle.angle : 0.0;
    mat2 spin = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec3 to_eye = direction_to_eye(particle.position);
    mat2x3 axes = axes_of(particle, form, to_eye) * spin;

    float size = max(particle.size, FEWEST_PIXELS * metres_in_a_pixel(particle.position));
    float share = particle.size / max(size, 1e-20);
    float alpha = clamp(particle.color.a, 0.0, 1.0) * (form < FORM_SPARK ? share * share : share);

    vec3 position = particle.position + axes * (point * 0.5 - pivot_and_frames.xy) * size;
    position -= particle.axis * float(form == FORM_SPARK && corner.y < 0.0);
    gl_Position = frame.view_projection * vec4(position, 1.0);

    vec3 color = particle.color.rgb;
    if (!unlit) {
        vec3 facing = cross(axes[0], axes[1]);
        vec3 front = facing * (dot(facing, to_eye) < 0.0 ? -1.0 : 1.0);
        vec3 normal = normalize(front + axes * point * (form == FORM_FLAT ? 0.0 : 1.0));
        color *= mix(vec3(1.0), light_on(particle.position, normal, baked), bvec3(kind.w > 0.0));
    }

    vec4 veil = fog_before(position);
    vec2 uv = is_ribbon ? vec2(particle.life, corner.x * 0.5 + 0.5) : corner * vec2(0.5, -0.5) + 0.5;
    particle_point = vec4(point, uv);
    particle_color = vec4(sane_color(color) * (1.0 - veil.a), alpha);
    particle_veil = vec4(veil.rgb * (1.0 - kind.z), -(frame.view * vec4(position, 1.0)).z);
    particle_traits = vec2(particle.life, is_ribbon ? 0.0 : particle.variety);
    particle_style = vec3(kind.yz, 1.0 / max(soft, 1e-6));
    write_frames(particle.frame_number, pivot_and_frames.zw);
}
