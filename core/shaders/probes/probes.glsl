// The light of the reflection probes that `probe_maps` has listed for the view.
#ifndef PROBES_GLSL
#define PROBES_GLSL

#include "../sky/gradient.glsl"
#include "../sky/maps.glsl"
#include "probe_type.glsl"

layout(constant_id = 72) const bool has_probe_maps = false;
layout(constant_id = 73) const bool has_probe_list = false;
const bool HAS_PROBES = has_probe_maps && has_probe_list && scene_has_probes;
const int MAX_PROBES = 32;

uniform sampler2DArray probe_maps;
uniform samplerBuffer probe_list; // Their count, and then each, with those that win first.

vec3 light_of_probe(Probe probe, vec3 position, vec3 direction, float roughness)
{
    // A wide blur comes from no one place on the box.
    float sharpness = (1.0 - roughness * roughness) * float(probe.projects);
    vec3 looked_up = mix(direction, probe_projection(probe, position, direction), sharpness);
    return map_specular(probe_maps, probe.layer, looked_up, roughness) * probe.intensity;
}

// Lays the probes over the sky's light. A roughness of 1 gives diffuse light.
vec3 under_probes(vec3 skylight, vec3 position, vec3 direction, float roughness)
{
    int count = int(texelFetch(probe_list, 0).x);
    vec3 light = vec3(0.0);
    float left = 1.0;
    for (int i = 0; i < MAX_PROBES; i++) {
        if (i >= count || left <= 0.0) {
            break;
        }

        Probe probe = probe_at(probe_list, 1 + i * PROBE_TEXEL_COUNT);
        float share = probe_cover(probe, position, direction) * probe.strength * left;
        if (share > 0.0) {
            light += light_of_probe(probe, position, direction, roughness) * share;
            left -= share;
        }
    }
    return light + skylight * left;
}

#endif
