// A Light from its three texels, as src/render/lights/texels.h lays them out.
#ifndef LIGHT_TEXELS_GLSL
#define LIGHT_TEXELS_GLSL

#include "light_type.glsl"

const int LIGHT_TEXEL_COUNT = 3;

Light light_from_texels(vec4 position, vec4 color, vec4 cone)
{
    int sets_and_shadow = int(color.w);

    Light light;
    light.position = vec4(position.xyz, float(position.w > 0.0));
    light.inverse_range_2 = position.w;
    light.color = color.rgb;
    light.cone = cone;
    light.light_sets = uint(sets_and_shadow & 255);
    light.shadow_index = (sets_and_shadow >> 8) - 1;
    return light;
}

#endif
