#include "map/baked_light.h"

#include "asset/block.h"
#include "base/math.h"
#include "map/light_styles.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MANTISSA_BITS = 9,
    MANTISSA_MASK = (1 << MANTISSA_BITS) - 1,
    EXPONENT_BIAS = 15,
    MAX_GRID_SIDE = 4096,
};

static float power_of_two(int exponent)
{
    const uint32_t bits = (uint32_t)(exponent + 127) << 23;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

uint32_t cir_rgb9e5_pack(CirVec3 color)
{
    float largest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        color.raw[i] = color.raw[i] > 0 ? CIR_MIN(color.raw[i], 65408.0f) : 0;
        largest = CIR_MAX(largest, color.raw[i]);
    }

    // Adding half a step first moves a value that would round up to 512 to the next exponent.
    uint32_t bits;
    memcpy(&bits, &largest, sizeof bits);
    bits += 1u << (23 - MANTISSA_BITS);
    const int exponent = CIR_MAX((int)(bits >> 23) - 127 + 1 + EXPONENT_BIAS, 0);

    const float scale = power_of_two(EXPONENT_BIAS + MANTISSA_BITS - exponent);
    uint32_t packed = (uint32_t)exponent << (3 * MANTISSA_BITS);
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t mantissa = (uint32_t)(color.raw[i] * scale + 0.5f);
        packed |= CIR_MIN(mantissa, (uint32_t)MANTISSA_MASK) << (i * MANTISSA_BITS);
    }
    return packed;
}

CirVec3 cir_rgb9e5_unpack(uint32_t packed)
{
    const int exponent = (int)(packed >> (3 * MANTISSA_BITS));
    const float step = power_of_two(exponent - EXPONENT_BIAS - MANTISSA_BITS);

    CirVec3 color;
    for (uint32_t i = 0; i < 3; i++) {
        color.raw[i] = (float)((packed >> (i * MANTISSA_BITS)) & MANTISSA_MASK) * step;
    }
    return color;
}

static const CirField mesh_fields[] = {
    {CIR_FIELD(CirBakedMesh, layout_stamp, &cir_type_hash)},
    {CIR_FIELD(CirBakedMesh, position, &cir_type_vec3)},
    {CIR_FIELD(CirBakedMesh, entity, &cir_type_uint)},
    {CIR_FIELD(CirBakedMesh, rect, &cir_type_vec4)},
};
static const CirType mesh_type = {CIR_STRUCT("baked_mesh", CirBakedMesh, mesh_fields)};

static const CirField patch_fields[] = {
    {CIR_FIELD(CirBakedPatch, x, &cir_type_uint)},
    {CIR_FIELD(CirBakedPatch, y, &cir_type_uint)},
    {CIR_FIELD(CirBakedPatch, width, &cir_type_uint)},
    {CIR_FIELD(CirBakedPatch, height, &cir_type_uint)},
    {CIR_FIELD(CirBakedPatch, first_texel, &cir_type_uint)},
};
static const CirType patch_type = {CIR_STRUCT("baked_patch", CirBakedPatch, patch_fields)};

static const CirField style_fields[] = {
    {CIR_FIELD(CirBakedStyle, name, &cir_type_name)},
    {CIR_FIELD(CirBakedStyle, patches, CIR_LIST_OF(&patch_type))},
    {CIR_FIELD(CirBakedStyle, texels, CIR_LIST_OF(&cir_type_uint))},
    {CIR_FIELD(CirBakedStyle, probes, CIR_LIST_OF(&cir_type_uint))},
    {CIR_FIELD(CirBakedStyle, probe_sides, CIR_LIST_OF(&cir_type_uint))},
};
static const CirType style_type = {CIR_STRUCT("baked_style", CirBakedStyle, style_fields)};

static const CirField grid_fields[] = {
    {CIR_FIELD(CirProbeGrid, origin, &cir_type_vec3)},
    {CIR_FIELD(CirProbeGrid, spacing, &cir_type_vec3)},
    {CIR_FIELD(CirProbeGrid, size_x, &cir_type_uint)},
    {CIR_FIELD(CirProbeGrid, size_y, &cir_type_uint)},
    {CIR_FIELD(CirProbeGrid, size_z, &cir_type_uint)},
    {CIR_FIELD(CirProbeGrid, sides, CIR_LIST_OF(&cir_type_uint))},
    {CIR_FIELD(CirProbeGrid, is_buried, &cir_type_bytes)},
};
static const CirType grid_type = {CIR_STRUCT("probe_grid", CirProbeGrid, grid_fields)};

static const CirField light_fields[] = {
    {CIR_FIELD(CirBakedLight, width, &cir_type_uint)},
    {CIR_FIELD(CirBakedLight, height, &cir_type_uint)},
    {CIR_FIELD(CirBakedLight, texels, CIR_LIST_OF(&cir_type_uint))},
    {CIR_FIELD(CirBakedLight, meshes, CIR_LIST_OF(&mesh_type))},
    {CIR_FIELD(CirBakedLight, styles, CIR_LIST_OF(&style_type))},
    {CIR_FIELD(CirBakedLight, grid, &grid_type)},
    {CIR_FIELD(CirBakedLight, anchor, &cir_type_affine)},
};
static const CirType light_type = {CIR_STRUCT("light_bake", CirBakedLight, light_fields)};

static bool are_finite(const float *numbers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i])) {
            return false;
        }
    }
    return true;
}

// Each of these says what is wrong, or gives NULL.

static const char *find_lightmap_fault(const CirBakedLight *light)
{
    if (light->width > CIR_LIGHTMAP_MAX_SIDE || light->height > CIR_LIGHTMAP_MAX_SIDE) {
        return "its lightmap is too large";
    }
    if (light->texels.count != light->width * light->height) {
        return "its texels do not fill its lightmap";
    }

    for (uint32_t i = 0; i < light->meshes.count; i++) {
        const CirBakedMesh *mesh = &CIR_ITEMS(light->meshes)[i];
        if (!are_finite(mesh->position.raw, 3) || !are_finite(mesh->rect.raw, 4)) {
            return "the place of a mesh is not finite";
        }
    }
    return NULL;
}

static const char *find_grid_fault(const CirProbeGrid *grid)
{
    if (CIR_MAX(grid->size_x, CIR_MAX(grid->size_y, grid->size_z)) > MAX_GRID_SIDE) {
        return "its grid of probes is too large";
    }

    const uint64_t count = (uint64_t)grid->size_x * grid->size_y * grid->size_z;
    if (grid->sides.count != count * CIR_PROBE_SIDES || grid->is_buried.count != count) {
        return "its probes do not fill their grid";
    }

    const CirVec3 spacing = grid->spacing;
    const bool is_placed = are_finite(grid->origin.raw, 3) && are_finite(spacing.raw, 3) &&
                           CIR_MIN(spacing.x, CIR_MIN(spacing.y, spacing.z)) >= 1e-4f;
    return count == 0 || is_placed ? NULL : "its grid of probes has no place or spacing";
}

static const char *find_style_fault(const CirBakedLight *light, const CirBakedStyle *style)
{
    for (uint32_t i = 0; i < style->patches.count; i++) {
        const CirBakedPatch *patch = &CIR_ITEMS(style->patches)[i];
        if ((uint64_t)patch->x + patch->width > light->width ||
            (uint64_t)patch->y + patch->height > light->height) {
            return "a style's patch is outside the lightmap";
        }
        if (patch->first_texel + (uint64_t)patch->width * patch->height > style->texels.count) {
            return "a style's patch lacks texels";
        }
    }

    if (style->probe_sides.count != (uint64_t)style->probes.count * CIR_PROBE_SIDES) {
        return "a style's probes lack sides";
    }
    for (uint32_t i = 0; i < style->probes.count; i++) {
        if (CIR_ITEMS(style->probes)[i] >= light->grid.is_buried.count) {
            return "a style's probe is outside the grid";
        }
    }
    return NULL;
}

static bool check_light(const void *data, CirError *error)
{
    const CirBakedLight *light = data;
    const char *fault = find_lightmap_fault(light);
    if (fault == NULL) {
        fault = find_grid_fault(&light->grid);
    }
    for (uint32_t i = 0; fault == NULL && i < light->styles.count; i++) {
        fault = find_style_fault(light, &CIR_ITEMS(light->styles)[i]);
    }
    return fault == NULL ||
           cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "the baked light is damaged: %s", fault);
}

const CirResourceType cir_baked_light_resource = {
    .name = "light_bake",
    .doc = "The lightmap and the grid of probes that are traced for a level's `baked_light`.",
    .data = &light_type,
    .is_presentation = true,
    .check = check_light,
};

static const CirType quality_type = {CIR_ENUM("bake_quality", "preview", "low", "normal", "high")};

static const CirField settings_fields[] = {
    {CIR_FIELD(CirBakeSettings, quality, &quality_type),
     .doc = "Each step traces more rays, for less noise, and takes longer."},
    {CIR_FIELD(CirBakeSettings, bounces, &cir_type_uint), .min = 0, .max = 16,
     .doc = "How many times light is passed on from one surface to another."},
    {CIR_FIELD(CirBakeSettings, texel_density, &cir_type_float), .min = 0.0625, .max = 256,
     .doc = "The lightmap's texels to the metre, on meshes other than a map's."},
    {CIR_FIELD(CirBakeSettings, probe_spacing, &cir_type_float), .min = 0.125, .max = 1000,
     .doc = "The metres between the probes that light what moves."},
    {CIR_FIELD(CirBakeSettings, occlusion, &cir_type_float), .min = 0, .max = 1,
     .doc = "How much darker corners are made."},
    {CIR_FIELD(CirBakeSettings, occlusion_distance, &cir_type_float), .min = 0, .max = 1000,
     .doc = "The metres from a corner at which that ends."},
    {CIR_FIELD(CirBakeSettings, minimum_light, &cir_type_scale), .min = 0, .max = FLT_MAX,
     .doc = "Nothing is lit less than this. One number, or linear red, green and blue."},
    {CIR_FIELD(CirBakeSettings, least_albedo, &cir_type_float), .min = 0, .max = 0.875,
     .doc =
         "Darker surfaces bounce this share of their light all the same, so shadows are filled."},
    {CIR_FIELD(CirBakeSettings, sky_above, &cir_type_scale), .min = 0, .max = FLT_MAX,
     .doc = "Even light from above the horizon, baked in place of that of the sky that is seen."},
    {CIR_FIELD(CirBakeSettings, sky_below, &cir_type_scale), .min = 0, .max = FLT_MAX,
     .doc = "The same from below. While both are 0, the sky gives its own light."},
    {CIR_FIELD(CirBakeSettings, light, CIR_RESOURCE_OF(&cir_baked_light_resource, .lazy = true)),
     .derived = true, .doc = "What the compiler has baked."},
};

static const CirType settings_type = {
    CIR_STRUCT("baked_light", CirBakeSettings, settings_fields),
    .doc = "Has the compiler bake the level's light into a lightmap and a grid of probes.",
    .defaults = &(const CirBakeSettings)CIR_BAKE_SETTINGS_DEFAULTS,
};

const CirComponentType cir_baked_light_component = {.type = &settings_type, .keeps_order = true};

const CirModule cir_baked_light_module = {
    .name = "baked_light",
    .resource_types = CIR_ALL(CirResourceType, &cir_baked_light_resource),
    .components = CIR_ALL(CirComponentType, &cir_baked_light_component),
    .systems = CIR_ALL(CirSystem, &cir_light_style_system),
    .apis = CIR_ALL(CirApi, &cir_light_api),
};
