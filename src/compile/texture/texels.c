#include "compile/texture/texels.h"

#include "compile/texture/half.h"

#include <math.h>

// Added to each weight, so that where all is transparent the colours still get their plain average.
#define LEAST_WEIGHT 1e-9f

typedef int32_t Integers __attribute__((vector_size(4 * sizeof(int32_t))));

static float srgb_to_linear(float encoded)
{
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

static void fill_srgb_tables(CirTexelCodec *codec)
{
    uint32_t step = 0;
    for (uint32_t code = 0; code < 256; code++) {
        codec->srgb_to_linear[code] = srgb_to_linear((float)code / 255);

        // Each step holds the light from itself up to the next, so its middle decides.
        const float limit = srgb_to_linear(((float)code + 0.5f) / 255) * CIR_SRGB_STEPS;
        while (step <= CIR_SRGB_STEPS && (float)step + 0.5f < limit) {
            codec->linear_to_srgb[step++] = (uint8_t)code;
        }
    }
}

// Each channel is from 0 to 1, give or take the rounding of a sum.
static Integers to_bytes(CirTexel value)
{
    return __builtin_convertvector(value * 255 + 0.5f, Integers);
}

static void load_color(const CirTexelCodec *codec, const uint8_t *texels, size_t count,
                       CirTexel *values)
{
    const float *linear = codec->srgb_to_linear;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *texel = texels + i * 4;
        const float weight = (float)texel[3] * (1.0f / 255) + LEAST_WEIGHT;
        values[i] = (CirTexel){linear[texel[0]], linear[texel[1]], linear[texel[2]], 1} * weight;
    }
}

static void store_color(const CirTexelCodec *codec, const CirTexel *values, size_t count,
                        uint8_t *texels)
{
    for (size_t i = 0; i < count; i++) {
        const CirTexel value = values[i];
        const Integers steps =
            __builtin_convertvector(value * (CIR_SRGB_STEPS / value[3]), Integers);
        uint8_t *texel = texels + i * 4;
        texel[0] = codec->linear_to_srgb[steps[0]];
        texel[1] = codec->linear_to_srgb[steps[1]];
        texel[2] = codec->linear_to_srgb[steps[2]];
        texel[3] = (uint8_t)to_bytes(value)[3];
    }
}

static void load_data(const CirTexelCodec *codec, const uint8_t *texels, size_t count,
                      CirTexel *values)
{
    (void)codec;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *texel = texels + i * 4;
        const Integers bytes = {texel[0], texel[1], texel[2], texel[3]};
        values[i] = __builtin_convertvector(bytes, CirTexel) * (1.0f / 255);
    }
}

// Normals are stored as (n + 1) / 2, which an average preserves, so only the length needs mending.
static CirTexel renormalize(CirTexel encoded)
{
    const float x = encoded[0] * 2 - 1;
    const float y = encoded[1] * 2 - 1;
    const float z = encoded[2] * 2 - 1;
    const float length = sqrtf(x * x + y * y + z * z);

    // Opposite normals leave nothing but their rounding errors.
    if (!(length > 0.02f)) {
        return (CirTexel){0.5f, 0.5f, 1, encoded[3]};
    }

    const float scale = 0.5f / length;
    return (CirTexel){x * scale + 0.5f, y * scale + 0.5f, z * scale + 0.5f, encoded[3]};
}

static void store_data(const CirTexelCodec *codec, const CirTexel *values, size_t count,
                       uint8_t *texels)
{
    const bool is_normal = codec->usage == CIR_TEXTURE_USAGE_NORMAL;
    for (size_t i = 0; i < count; i++) {
        const Integers bytes = to_bytes(is_normal ? renormalize(values[i]) : values[i]);
        for (size_t channel = 0; channel < 4; channel++) {
            texels[i * 4 + channel] = (uint8_t)bytes[channel];
        }
    }
}

static void load_floats(const CirTexelCodec *codec, const uint8_t *texels, size_t count,
                        CirTexel *values)
{
    for (size_t i = 0; i < count; i++) {
        const void *texel = texels + i * codec->texel_size;
        CirTexel value = {0, 0, 0, 1};
        for (uint32_t channel = 0; channel < codec->channel_count; channel++) {
            value[channel] = codec->is_half ? cir_half_to_float(((const uint16_t *)texel)[channel])
                                            : ((const float *)texel)[channel];
        }

        if (codec->usage == CIR_TEXTURE_USAGE_COLOR) {
            const float weight = CIR_MAX(value[3], LEAST_WEIGHT);
            value = (CirTexel){value[0], value[1], value[2], 1} * weight;
        }
        values[i] = value;
    }
}

static void store_floats(const CirTexelCodec *codec, const CirTexel *values, size_t count,
                         uint8_t *texels)
{
    for (size_t i = 0; i < count; i++) {
        CirTexel value = values[i];
        if (codec->usage == CIR_TEXTURE_USAGE_COLOR) {
            value =
                (CirTexel){value[0] / value[3], value[1] / value[3], value[2] / value[3], value[3]};
        } else if (codec->usage == CIR_TEXTURE_USAGE_NORMAL && codec->channel_count == 4) {
            value = renormalize(value);
        }

        void *texel = texels + i * codec->texel_size;
        for (uint32_t channel = 0; channel < codec->channel_count; channel++) {
            if (codec->is_half) {
                ((uint16_t *)texel)[channel] = cir_half_from_float(value[channel]);
            } else {
                ((float *)texel)[channel] = value[channel];
            }
        }
    }
}

bool cir_texel_codec_init(CirTexelCodec *codec, CirPixelFormat format, CirTextureUsage usage)
{
    codec->usage = usage;
    codec->texel_size = cir_pixel_format_info(format)->block_bytes;
    codec->is_half = format == CIR_PIXEL_R16F || format == CIR_PIXEL_R16G16F ||
                     format == CIR_PIXEL_R16G16B16A16F;
    const bool is_single = format == CIR_PIXEL_R32F || format == CIR_PIXEL_R32G32F ||
                           format == CIR_PIXEL_R32G32B32A32F;

    if (codec->is_half || is_single) {
        codec->channel_count = codec->texel_size / (codec->is_half ? 2 : 4);
        codec->load = load_floats;
        codec->store = store_floats;
        return true;
    }
    if (format != CIR_PIXEL_R8G8B8A8) {
        return false;
    }

    const bool is_color = usage == CIR_TEXTURE_USAGE_COLOR;
    codec->channel_count = 4;
    codec->load = is_color ? load_color : load_data;
    codec->store = is_color ? store_color : store_data;
    fill_srgb_tables(codec);
    return true;
}
