#version 450

#include "particle.glsl"

layout(location = 0) out vec4 radiance;

void main()
{
    radiance = particle_radiance();
}
