// compile/light/surface.h: the points of a scene's triangles, and what they look like.
#pragma once

#include "compile/light/scene.h"

#include <cglm/struct.h>

// A point of a triangle is given by `weights`: how much of each corner it has.
static inline CirVec3 cir_bake_mix3(const CirVec3 values[3], CirVec3 weights)
{
    CirVec3 sum = glms_vec3_scale(values[0], weights.x);
    sum = glms_vec3_muladds(values[1], weights.y, sum);
    return glms_vec3_muladds(values[2], weights.z, sum);
}

static inline CirVec2 cir_bake_mix2(const CirVec2 values[3], CirVec3 weights)
{
    return (CirVec2){{values[0].x * weights.x + values[1].x * weights.y + values[2].x * weights.z,
                      values[0].y * weights.x + values[1].y * weights.y + values[2].y * weights.z}};
}

// Out of its front, and as long as its area.
static inline CirVec3 cir_bake_area_vector(const CirBakeTriangle *triangle)
{
    const CirVec3 first = glms_vec3_sub(triangle->corners[1], triangle->corners[0]);
    const CirVec3 second = glms_vec3_sub(triangle->corners[2], triangle->corners[0]);
    return glms_vec3_scale(glms_vec3_cross(first, second), 0.5f);
}

// Of unit length, however short the vector is. Zero stays zero.
static inline CirVec3 cir_bake_unit(CirVec3 vector)
{
    const float length = glms_vec3_norm(vector);
    return length > 0 ? glms_vec3_scale(vector, 1 / length) : vector;
}

// Two unit vectors at right angles to a third and to each other (Duff and others, 2017).
static inline void cir_bake_basis(CirVec3 axis, CirVec3 *across, CirVec3 *along)
{
    const float sign = axis.z >= 0 ? 1 : -1;
    const float scale = -1 / (sign + axis.z);
    const float shear = axis.x * axis.y * scale;
    *across = (CirVec3){{1 + sign * axis.x * axis.x * scale, sign * shear, -sign * axis.x}};
    *along = (CirVec3){{shear, sign + axis.y * axis.y * scale, -axis.y}};
}

// The largest of red, green and blue.
static inline float cir_bake_brightness(CirTexel light)
{
    return CIR_MAX(light[0], CIR_MAX(light[1], light[2]));
}

static inline CirVec3 cir_bake_rgb(CirTexel light)
{
    return (CirVec3){{light[0], light[1], light[2]}};
}

static inline CirTexel cir_bake_texel(CirVec3 color)
{
    return (CirTexel){color.x, color.y, color.z, 0};
}

// The nearest texel of an image that repeats.
CirTexel cir_bake_image_at(const CirBakeImage *image, CirVec2 uv);

// The share of light that a point scatters. The fourth number is 0.
CirTexel cir_bake_albedo(const CirBakeScene *scene, const CirBakeTriangle *triangle,
                         CirVec3 weights);

// The radiance that it gives of itself. The fourth number is 0.
CirTexel cir_bake_emission(const CirBakeScene *scene, const CirBakeTriangle *triangle,
                           CirVec3 weights);

// The share of light that its material stops.
float cir_bake_opacity(const CirBakeScene *scene, const CirBakeTriangle *triangle, CirVec3 weights);

// Whether the triangle has a place in the lightmap.
bool cir_bake_receives(const CirBakeScene *scene, const CirBakeTriangle *triangle);
