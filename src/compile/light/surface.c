#include "compile/light/surface.h"

// Nothing real gives back more, and a closed room that did would grow brighter with every bounce.
#define MAX_ALBEDO 0.95f

static uint32_t wrap(float coordinate, uint32_t side)
{
    const float place = (coordinate - floorf(coordinate)) * (float)side;
    return place > 0 && place < (float)side ? (uint32_t)place : 0;
}

CirTexel cir_bake_image_at(const CirBakeImage *image, CirVec2 uv)
{
    if (image->texels == NULL) {
        return (CirTexel){1, 1, 1, 1};
    }
    return image->texels[wrap(uv.y, image->height) * image->width + wrap(uv.x, image->width)];
}

CirTexel cir_bake_albedo(const CirBakeScene *scene, const CirBakeTriangle *triangle,
                         CirVec3 weights)
{
    const CirBakeMaterial *material = &scene->materials[triangle->material];
    const CirVec2 uv = cir_bake_mix2(triangle->uvs, weights);
    const CirTexel color = material->color * cir_bake_image_at(&material->color_image, uv);

    CirTexel albedo = {0};
    for (int i = 0; i < 3; i++) {
        const float share = color[i] * triangle->tint.raw[i];
        albedo[i] = share > 0 ? CIR_MIN(share, MAX_ALBEDO) : 0;
    }
    return albedo;
}

CirTexel cir_bake_emission(const CirBakeScene *scene, const CirBakeTriangle *triangle,
                           CirVec3 weights)
{
    const CirBakeMaterial *material = &scene->materials[triangle->material];
    const CirVec2 uv = cir_bake_mix2(triangle->uvs, weights);
    CirTexel emission = material->emission * cir_bake_image_at(&material->emission_image, uv);
    emission[3] = 0;
    return emission;
}

float cir_bake_opacity(const CirBakeScene *scene, const CirBakeTriangle *triangle, CirVec3 weights)
{
    const CirBakeMaterial *material = &scene->materials[triangle->material];
    if (material->cover != CIR_COVER_MASK && material->cover != CIR_COVER_BLEND) {
        return material->cover != CIR_COVER_NONE;
    }

    const CirVec2 uv = cir_bake_mix2(triangle->uvs, weights);
    const float alpha =
        material->color[3] * triangle->tint.w * cir_bake_image_at(&material->alpha_image, uv)[3];
    if (material->cover == CIR_COVER_MASK) {
        return alpha >= material->alpha_cutoff;
    }
    return alpha > 0 ? CIR_MIN(alpha, 1) : 0;
}

bool cir_bake_receives(const CirBakeScene *scene, const CirBakeTriangle *triangle)
{
    const CirBakeMaterial *material = &scene->materials[triangle->material];
    return scene->meshes[triangle->mesh].lightmap_width > 0 && !material->is_unlit &&
           material->cover != CIR_COVER_SKY;
}
