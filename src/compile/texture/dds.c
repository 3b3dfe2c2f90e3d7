#include "compile/texture/dds_format.h"
#include "compile/texture/image.h"

#include <ctype.h>
#include <string.h>

// Where the fields are, in bytes from the start of the file.
enum {
    AT_HEIGHT = 12,
    AT_WIDTH = 16,
    AT_MIP_COUNT = 28,
    AT_PIXEL_FORMAT = 76,
    AT_CODE = 84,
    AT_CAPABILITIES = 112,
    LEGACY_HEADER_SIZE = 128,

    AT_DXGI_FORMAT = 128,
    AT_DIMENSION = 132,
    AT_DX10_FLAGS = 136,
    AT_ARRAY_SIZE = 140,
    DX10_HEADER_SIZE = 148,
};

enum {
    IS_CUBE = 0x200,
    ALL_FACES = 0xfc00,
    IS_VOLUME = 0x200000,
    DX10_IS_CUBE = 0x4,
    DX10_DIMENSION_3D = 4,
};

typedef struct DdsHeader {
    size_t size;
    CirDdsFormat format;
    uint32_t array_size;
    bool is_cube;
    bool is_volume;
} DdsHeader;

static uint32_t field(const CirImageDecode *decode, size_t offset)
{
    return cir_little_endian(decode->bytes + offset, 4);
}

static bool fail_unsupported(const CirImageDecode *decode, const char *what, const char *advice)
{
    return cir_fail(decode->error, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(decode->path),
                    "the DDS image %s, which is not supported; %s", what, advice);
}

static bool fail_format(const CirImageDecode *decode, const char *what)
{
    if (what == NULL) {
        return cir_fail_memory(decode->error);
    }
    return fail_unsupported(decode, what, "export it as BC1 to BC7, RGBA or floats");
}

static bool read_dx10_header(const CirImageDecode *decode, DdsHeader *header)
{
    if (decode->size < DX10_HEADER_SIZE) {
        return cir_image_fail_cut_off(decode);
    }

    const uint32_t number = field(decode, AT_DXGI_FORMAT);
    *header = (DdsHeader){
        .size = DX10_HEADER_SIZE,
        .format = cir_dds_dxgi_format(number),
        .array_size = field(decode, AT_ARRAY_SIZE),
        .is_cube = (field(decode, AT_DX10_FLAGS) & DX10_IS_CUBE) != 0,
        .is_volume = field(decode, AT_DIMENSION) == DX10_DIMENSION_3D,
    };
    return header->format.format != CIR_PIXEL_NONE ||
           fail_format(decode, cir_arena_format(decode->arena, "has DXGI format %u", number));
}

static bool read_legacy_header(const CirImageDecode *decode, DdsHeader *header)
{
    const uint32_t capabilities = field(decode, AT_CAPABILITIES);
    *header = (DdsHeader){
        .size = LEGACY_HEADER_SIZE,
        .format = cir_dds_legacy_format(decode->bytes + AT_PIXEL_FORMAT),
        .is_cube = (capabilities & IS_CUBE) != 0,
        .is_volume = (capabilities & IS_VOLUME) != 0,
    };
    if (header->is_cube && (capabilities & ALL_FACES) != ALL_FACES) {
        return fail_unsupported(decode, "is part of a cube map", "export all six faces");
    }
    if (header->format.format != CIR_PIXEL_NONE) {
        return true;
    }

    const uint8_t *code = decode->bytes + AT_CODE;
    if (isalnum(code[0]) && isprint(code[1]) && isprint(code[2]) && isprint(code[3])) {
        return fail_format(
            decode, cir_arena_format(decode->arena, "has the format \"%.4s\"", (const char *)code));
    }
    return fail_format(decode, "has a signed, palette or video format");
}

static bool read_shape(const CirImageDecode *decode, const DdsHeader *header, CirImage *shape)
{
    *shape = (CirImage){
        .format = header->format.format,
        .shape = header->array_size > 1 ? CIR_TEXTURE_ARRAY : CIR_TEXTURE_2D,
        .width = field(decode, AT_WIDTH),
        .height = field(decode, AT_HEIGHT),
        .layer_count = header->array_size,
        .mip_count = field(decode, AT_MIP_COUNT),
    };
    if (header->is_volume) {
        return fail_unsupported(decode, "is a volume", "export its slices as an array");
    }
    if (!header->is_cube) {
        return true;
    }

    if (header->array_size > 1) {
        return fail_unsupported(decode, "is an array of cube maps", "export each on its own");
    }
    if (shape->width != shape->height) {
        return cir_image_fail_damaged(decode, "the faces of its cube map are not square");
    }
    shape->shape = CIR_TEXTURE_CUBE;
    shape->layer_count = 6;
    return true;
}

// The file holds each layer with all of its levels, and we hold each level with all of its layers.
static bool read_pixels(const CirImageDecode *decode, const DdsHeader *header)
{
    const CirImage *image = decode->image;
    const CirDdsFormat *format = &header->format;
    size_t offset = header->size;

    for (uint32_t layer = 0; layer < image->layer_count; layer++) {
        for (uint32_t level = 0; level < image->mip_count; level++) {
            const uint32_t width = cir_mip_side(image->width, level);
            const uint32_t height = cir_mip_side(image->height, level);
            const size_t count = (size_t)width * height;
            const size_t size = format->packed_size != 0
                                    ? count * format->packed_size
                                    : (size_t)cir_pixel_image_size(image->format, width, height);
            if (size > decode->size - offset) {
                return cir_image_fail_cut_off(decode);
            }

            uint8_t *pixels = cir_image_level(image, level, layer);
            if (format->packed_size != 0) {
                cir_dds_unpack(format, decode->bytes + offset, count, pixels);
            } else {
                memcpy(pixels, decode->bytes + offset, size);
            }
            offset += size;
        }
    }
    return true;
}

bool cir_image_decode_dds(const CirImageDecode *decode)
{
    if (decode->size < LEGACY_HEADER_SIZE) {
        return cir_image_fail_cut_off(decode);
    }

    DdsHeader header = {0};
    CirImage shape = {0};
    const bool is_dx10 = memcmp(decode->bytes + AT_CODE, "DX10", 4) == 0;
    return (is_dx10 ? read_dx10_header(decode, &header) : read_legacy_header(decode, &header)) &&
           read_shape(decode, &header, &shape) && cir_image_allocate(decode, shape) &&
           read_pixels(decode, &header);
}
