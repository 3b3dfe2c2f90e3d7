// Adds one light, or the sun, to the two light targets.
#version 450
#include "../light_volume.glsl"
#include "gather.glsl"

void main()
{
    Surface surface = stored_surface(ivec2(gl_FragCoord.xy));
    vec3 to_light;
    vec3 lux = light_volume_arriving(surface, to_light);
    gather(surface, to_light, lux);
}
