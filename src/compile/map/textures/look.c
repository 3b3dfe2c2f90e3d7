#include "compile/map/textures/look.h"

#include "compile/map/textures/material.h"

// Distances are in widths of the image, and rates are for each second.
static const float ripple_size = 0.04f;
static const float frame_rate = 5;
static const float flow[2] = {-0.5f, 0};
static const float sky_drift[2] = {0.03f, 0.03f};
static const float cloud_drift[2] = {0.06f, 0.06f};

static bool emit_sky(CirMapImport *map, const char *key, const CirMapImages *images,
                     CirMapMaterial *material)
{
    CirMapLook look = {.is_sky = true};
    const CirMaterialTexture clouds =
        cir_map_look_slot(map, &look, "second_texture", images->clouds);
    const CirNamedLiteral drifts[] = {
        cir_map_parameter_numbers("scroll", sky_drift, 2),
        cir_map_parameter_numbers("second_scroll", cloud_drift, 2),
    };

    if (images->clouds != 0) {
        look.image = images->color;
        look.textures = &clouds;
        look.texture_count = 1;
        look.parameters = drifts;
        look.parameter_count = CIR_COUNT(drifts);
    }
    return cir_map_emit_material(map, key, &look, material);
}

static uint32_t list_motions(const CirMapTraits *traits, const CirMapImages *images,
                             CirNamedLiteral motions[4])
{
    uint32_t count = 0;
    if (traits->is_liquid) {
        motions[count++] = cir_map_parameter_numbers("warp", &ripple_size, 1);
    }
    if (traits->is_flowing) {
        motions[count++] = cir_map_parameter_numbers("scroll", flow, 2);
    }
    if (images->frame_count > 1) {
        const float frame_count = (float)images->frame_count;
        motions[count++] = cir_map_parameter_numbers("frames", &frame_count, 1);
        motions[count++] = cir_map_parameter_numbers("frame_rate", &frame_rate, 1);
    }
    return count;
}

bool cir_map_emit_look(CirMapImport *map, const char *key, const CirMapTextureUse *use,
                       const CirMapTraits *traits, const CirMapImages *images,
                       CirMapMaterial *material)
{
    if (traits->is_sky) {
        return emit_sky(map, key, images, material);
    }

    const float opacity = use->opacity != 0 ? use->opacity : traits->opacity;
    const bool glows_whole = traits->glow != 0 && images->color != 0;
    const float glow = glows_whole ? traits->glow : (float)(images->glow != 0);
    const CirMapAlpha solid_alpha = traits->is_cut_out ? CIR_MAP_ALPHA_MASK : CIR_MAP_ALPHA_OPAQUE;

    CirNamedLiteral motions[4];
    const CirMapLook look = {
        .image = images->color,
        .normal_image = images->normal,
        .glow_image = glows_whole ? images->color : images->glow,
        .glow = {{glow, glow, glow}},
        .tint = {{1, 1, 1, opacity}},
        .alpha = opacity < 1 ? CIR_MAP_ALPHA_BLEND : solid_alpha,
        .is_double_sided = use->is_double_sided || traits->is_liquid,
        .is_missing = images->color == 0,
        .parameters = motions,
        .parameter_count = list_motions(traits, images, motions),
    };
    return cir_map_emit_material(map, key, &look, material);
}
