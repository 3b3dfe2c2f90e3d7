// One reflection probe, from its texels as src/render/surroundings/probes.h lays them out.
#ifndef PROBE_TYPE_GLSL
#define PROBE_TYPE_GLSL

const int PROBE_TEXEL_COUNT = 6;

struct Probe {
    mat3x4 to_box; // Multiplies a row vector.
    vec3 half_size;
    float blend_distance;
    vec3 eye;
    float layer;
    float strength;
    float intensity;
    bool projects;
    bool is_interior;
};

Probe probe_at(samplerBuffer texels, int first)
{
    mat3x4 to_box = mat3x4(texelFetch(texels, first), texelFetch(texels, first + 1),
                           texelFetch(texels, first + 2));
    vec4 box = texelFetch(texels, first + 3);
    vec4 eye = texelFetch(texels, first + 4);
    vec4 options = texelFetch(texels, first + 5);
    return Probe(to_box, box.xyz, box.w, eye.xyz, eye.w, options.x, options.y, options.z > 0.0,
                 options.w > 0.0);
}

// How far a point that looks along a direction belongs to the probe: 1 in its box, and 0 past its
// blend. The outside of an interior's walls looks away from it, and so keeps the sky.
float probe_cover(Probe probe, vec3 position, vec3 direction)
{
    vec3 place = vec4(position, 1.0) * probe.to_box;
    vec3 beyond = place - clamp(place, -probe.half_size, probe.half_size);
    float gap = length(beyond);
    float near = smoothstep(0.0, 1.0, 1.0 - gap / probe.blend_distance);

    // A wall that is flush with the box counts as outside it, if it looks outwards.
    vec3 outwards = (vec4(direction, 0.0) * probe.to_box) * sign(place);
    vec3 is_past = smoothstep(-0.04, -0.01, abs(place) - probe.half_size);
    float shut_out = clamp(dot(outwards, is_past) * 4.0, 0.0, 1.0);
    return near * (1.0 - shut_out * float(probe.is_interior));
}

// The direction from the probe's eye to where a ray leaves its box.
vec3 probe_projection(Probe probe, vec3 position, vec3 direction)
{
    vec3 place = vec4(position, 1.0) * probe.to_box;
    vec3 heading = vec4(direction, 0.0) * probe.to_box;
    vec3 ahead = mix(-place, place, greaterThanEqual(heading, vec3(0.0)));
    vec3 exits = max(probe.half_size - ahead, 0.0) / max(abs(heading), 1e-9);
    float reach = min(min(exits.x, exits.y), exits.z);
    return normalize(position + direction * (reach + 1e-3) - probe.eye);
}

#endif
