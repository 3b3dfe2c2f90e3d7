#include "compile/texture/dds_format.h"

#include "compile/texture/image.h"

#include <math.h>
#include <string.h>

enum {
    HAS_ALPHA = 0x1,
    IS_ALPHA_ONLY = 0x2,
    HAS_CODE = 0x4,
    IS_RGB = 0x40,
    IS_LUMINANCE = 0x20000,
};

// A range of DXGI_FORMAT numbers: typeless, linear and sRGB forms have the same bits.
typedef struct DxgiRow {
    uint32_t first;
    uint32_t last;
    CirDdsFormat format;
} DxgiRow;

static const DxgiRow dxgi_rows[] = {
    {2, 2, {CIR_PIXEL_R32G32B32A32F}},
    {10, 10, {CIR_PIXEL_R16G16B16A16F}},
    {11, 11, {CIR_PIXEL_R8G8B8A8, 8, {0xffff, 0xffff0000, 0xffff00000000, 0xffff000000000000}}},
    {16, 16, {CIR_PIXEL_R32G32F}},
    {24, 24, {CIR_PIXEL_R8G8B8A8, 4, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}}},
    {26, 26, {CIR_PIXEL_R11G11B10F}},
    {27, 29, {CIR_PIXEL_R8G8B8A8}},
    {34, 34, {CIR_PIXEL_R16G16F}},
    {35, 35, {CIR_PIXEL_R8G8B8A8, 4, {0xffff, 0xffff0000}}},
    {41, 41, {CIR_PIXEL_R32F}},
    {49, 49, {CIR_PIXEL_R8G8B8A8, 2, {0xff, 0xff00}}},
    {54, 54, {CIR_PIXEL_R16F}},
    {56, 56, {CIR_PIXEL_R8G8B8A8, 2, {0xffff, 0xffff, 0xffff}}},
    {61, 61, {CIR_PIXEL_R8G8B8A8, 1, {0xff, 0xff, 0xff}}},
    {65, 65, {CIR_PIXEL_R8G8B8A8, 1, {0, 0, 0, 0xff}}},
    {70, 72, {CIR_PIXEL_BC1}},
    {73, 75, {CIR_PIXEL_BC2}},
    {76, 78, {CIR_PIXEL_BC3}},
    {79, 80, {CIR_PIXEL_BC4}},
    {81, 81, {CIR_PIXEL_BC4_SIGNED}},
    {82, 83, {CIR_PIXEL_BC5}},
    {84, 84, {CIR_PIXEL_BC5_SIGNED}},
    {85, 85, {CIR_PIXEL_R8G8B8A8, 2, {0xf800, 0x7e0, 0x1f}}},
    {86, 86, {CIR_PIXEL_R8G8B8A8, 2, {0x7c00, 0x3e0, 0x1f, 0x8000}}},
    {87, 87, {CIR_PIXEL_R8G8B8A8, 4, {0xff0000, 0xff00, 0xff, 0xff000000}}},
    {88, 88, {CIR_PIXEL_R8G8B8A8, 4, {0xff0000, 0xff00, 0xff}}},
    {90, 91, {CIR_PIXEL_R8G8B8A8, 4, {0xff0000, 0xff00, 0xff, 0xff000000}}},
    {92, 93, {CIR_PIXEL_R8G8B8A8, 4, {0xff0000, 0xff00, 0xff}}},
    {94, 95, {CIR_PIXEL_BC6H}},
    {96, 96, {CIR_PIXEL_BC6H_SIGNED}},
    {97, 99, {CIR_PIXEL_BC7}},
    {115, 115, {CIR_PIXEL_R8G8B8A8, 2, {0xf00, 0xf0, 0xf, 0xf000}}},
};

// The older header names a format by four characters, or by a D3DFORMAT number in their place.
typedef struct LegacyRow {
    uint8_t code[5];
    uint32_t dxgi_number;
} LegacyRow;

static const LegacyRow legacy_rows[] = {
    {"DXT1", 71}, {"DXT2", 74}, {"DXT3", 74}, {"DXT4", 77}, {"DXT5", 77}, {"ATI1", 80},
    {"BC4U", 80}, {"BC4S", 81}, {"ATI2", 83}, {"BC5U", 83}, {"BC5S", 84}, {{36}, 11},
    {{111}, 54},  {{112}, 34},  {{113}, 10},  {{114}, 41},  {{115}, 16},  {{116}, 2},
};

CirDdsFormat cir_dds_dxgi_format(uint32_t number)
{
    for (uint32_t i = 0; i < CIR_COUNT(dxgi_rows); i++) {
        if (number >= dxgi_rows[i].first && number <= dxgi_rows[i].last) {
            return dxgi_rows[i].format;
        }
    }
    return (CirDdsFormat){0};
}

static CirDdsFormat format_of_code(const uint8_t *code)
{
    for (uint32_t i = 0; i < CIR_COUNT(legacy_rows); i++) {
        if (memcmp(code, legacy_rows[i].code, 4) == 0) {
            return cir_dds_dxgi_format(legacy_rows[i].dxgi_number);
        }
    }
    return (CirDdsFormat){0};
}

CirDdsFormat cir_dds_legacy_format(const uint8_t *description)
{
    const uint32_t flags = cir_little_endian(description + 4, 4);
    if ((flags & HAS_CODE) != 0) {
        return format_of_code(description + 8);
    }

    const uint32_t bits = cir_little_endian(description + 12, 4);
    if ((flags & (IS_RGB | IS_LUMINANCE | IS_ALPHA_ONLY)) == 0 || bits % 8 != 0 || bits < 8 ||
        bits > 32) {
        return (CirDdsFormat){0};
    }

    CirDdsFormat format = {.format = CIR_PIXEL_R8G8B8A8, .packed_size = bits / 8};
    for (size_t channel = 0; channel < 3; channel++) {
        if ((flags & IS_RGB) != 0) {
            format.masks[channel] = cir_little_endian(description + 16 + channel * 4, 4);
        } else if ((flags & IS_LUMINANCE) != 0) {
            format.masks[channel] = cir_little_endian(description + 16, 4);
        }
    }
    if ((flags & (HAS_ALPHA | IS_ALPHA_ONLY)) != 0) {
        format.masks[3] = cir_little_endian(description + 28, 4);
    }
    return format;
}

void cir_dds_unpack(const CirDdsFormat *format, const uint8_t *packed, size_t count,
                    uint8_t *pixels)
{
    // Dividing by the whole mask scales a channel without first shifting it down.
    double scales[4];
    for (int channel = 0; channel < 4; channel++) {
        const uint64_t mask = format->masks[channel];
        scales[channel] = mask == 0 ? 0 : 255 / (double)mask;
    }

    const uint32_t low_size = CIR_MIN(format->packed_size, 4);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes = packed + i * format->packed_size;
        const uint64_t high = cir_little_endian(bytes + low_size, format->packed_size - low_size);
        const uint64_t value = high << 32 | cir_little_endian(bytes, low_size);
        for (int channel = 0; channel < 4; channel++) {
            const double part = (double)(value & format->masks[channel]);
            pixels[i * 4 + channel] = (uint8_t)lround(part * scales[channel]);
        }
        if (format->masks[3] == 0) {
            pixels[i * 4 + 3] = 255;
        }
    }
}
