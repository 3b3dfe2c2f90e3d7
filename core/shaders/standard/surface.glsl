// The `surface` of standard.shader. One of your own can start from this, and change the result.

#include "../standard.glsl"

Surface material_surface()
{
    return standard_surface();
}
