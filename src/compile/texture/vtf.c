// Valve's textures, versions 7.0 to 7.5. Of an animation or a volume, this takes the first image.
#include "compile/texture/dds_format.h"
#include "compile/texture/image.h"

#include <string.h>

// Where the fields are, in bytes from the start of the file.
enum {
    AT_MAJOR_VERSION = 4,
    AT_MINOR_VERSION = 8,
    AT_HEADER_SIZE = 12,
    AT_WIDTH = 16,
    AT_HEIGHT = 18,
    AT_FLAGS = 20,
    AT_FRAME_COUNT = 24,
    AT_FIRST_FRAME = 26,
    AT_FORMAT = 52,
    AT_MIP_COUNT = 56,
    AT_THUMBNAIL_WIDTH = 61,
    AT_THUMBNAIL_HEIGHT = 62,
    AT_DEPTH = 63,          // Since 7.2.
    AT_RESOURCE_COUNT = 68, // Since 7.3.
    AT_RESOURCES = 80,
    SHORTEST_HEADER = 65,
};

enum {
    IS_CUBE = 0x4000,
    RESOURCE_SIZE = 8,
    RESOURCE_IMAGES = 0x30,
    CUBE_FACES = 6,
};

#define PACKED(size, ...)                                                                          \
    {                                                                                              \
        CIR_PIXEL_R8G8B8A8, size,                                                                  \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

// By the number that the header gives.
static const CirDdsFormat formats[] = {
    [0] = {CIR_PIXEL_R8G8B8A8},
    [1] = PACKED(4, 0xff000000, 0xff0000, 0xff00, 0xff),
    [2] = PACKED(3, 0xff, 0xff00, 0xff0000),
    [3] = PACKED(3, 0xff0000, 0xff00, 0xff),
    [4] = PACKED(2, 0x1f, 0x7e0, 0xf800),
    [5] = PACKED(1, 0xff, 0xff, 0xff),
    [6] = PACKED(2, 0xff, 0xff, 0xff, 0xff00),
    [8] = PACKED(1, 0, 0, 0, 0xff),
    [9] = PACKED(3, 0xff, 0xff00, 0xff0000),
    [10] = PACKED(3, 0xff0000, 0xff00, 0xff),
    [11] = PACKED(4, 0xff00, 0xff0000, 0xff000000, 0xff),
    [12] = PACKED(4, 0xff0000, 0xff00, 0xff, 0xff000000),
    [13] = {CIR_PIXEL_BC1},
    [14] = {CIR_PIXEL_BC2},
    [15] = {CIR_PIXEL_BC3},
    [16] = PACKED(4, 0xff0000, 0xff00, 0xff),
    [17] = PACKED(2, 0xf800, 0x7e0, 0x1f),
    [18] = PACKED(2, 0x7c00, 0x3e0, 0x1f),
    [19] = PACKED(2, 0xf00, 0xf0, 0xf, 0xf000),
    [20] = {CIR_PIXEL_BC1},
    [21] = PACKED(2, 0x7c00, 0x3e0, 0x1f, 0x8000),
    [22] = PACKED(2, 0xff, 0xff00),
    [23] = {CIR_PIXEL_R8G8B8A8},
    [24] = {CIR_PIXEL_R16G16B16A16F},
    [25] = PACKED(8, 0xffff, 0xffff0000, 0xffff00000000, 0xffff000000000000),
    [26] = {CIR_PIXEL_R8G8B8A8},
};

typedef struct Layout {
    CirDdsFormat format;
    CirImage shape;
    uint64_t start;
    uint64_t images_in_level; // Frames times faces.
    uint32_t depth;
} Layout;

static uint32_t field(const CirImageDecode *decode, size_t offset, uint32_t size)
{
    return cir_little_endian(decode->bytes + offset, size);
}

static bool find_images(const CirImageDecode *decode, uint64_t *start)
{
    if (field(decode, AT_MINOR_VERSION, 4) < 3) {
        const uint32_t width = field(decode, AT_THUMBNAIL_WIDTH, 1);
        const uint32_t height = field(decode, AT_THUMBNAIL_HEIGHT, 1);
        *start = field(decode, AT_HEADER_SIZE, 4);
        *start += width * height != 0 ? cir_pixel_image_size(CIR_PIXEL_BC1, width, height) : 0;
        return true;
    }
    if (decode->size < AT_RESOURCES) {
        return cir_image_fail_cut_off(decode);
    }

    for (uint32_t i = 0; i < field(decode, AT_RESOURCE_COUNT, 4); i++) {
        const size_t at = AT_RESOURCES + (size_t)i * RESOURCE_SIZE;
        if (at + RESOURCE_SIZE > decode->size) {
            return cir_image_fail_cut_off(decode);
        }
        if (field(decode, at, 3) == RESOURCE_IMAGES) {
            *start = field(decode, at + 4, 4);
            return true;
        }
    }
    return cir_image_fail_damaged(decode, "it lists no pixels");
}

static bool read_layout(const CirImageDecode *decode, Layout *layout)
{
    const uint32_t major = field(decode, AT_MAJOR_VERSION, 4);
    const uint32_t minor = field(decode, AT_MINOR_VERSION, 4);
    if (major != 7 || minor > 5) {
        return cir_fail(decode->error, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(decode->path),
                        "the VTF image is of version %u.%u; save it as one from 7.0 to 7.5", major,
                        minor);
    }

    const uint32_t number = field(decode, AT_FORMAT, 4);
    if (number >= CIR_COUNT(formats) || formats[number].format == CIR_PIXEL_NONE) {
        return cir_fail(decode->error, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(decode->path),
                        "the VTF image has format %u, which is not supported; save it as DXT1, "
                        "DXT5 or BGRA8888",
                        number);
    }

    // Older cube maps have a seventh face, with a picture of a mirrored ball.
    const bool is_cube = (field(decode, AT_FLAGS, 4) & IS_CUBE) != 0;
    const bool has_ball = minor >= 1 && minor < 5 && field(decode, AT_FIRST_FRAME, 2) != 0xffff;
    const uint64_t frame_count = CIR_MAX(field(decode, AT_FRAME_COUNT, 2), 1);
    *layout = (Layout){
        .format = formats[number],
        .shape.format = formats[number].format,
        .shape.shape = is_cube ? CIR_TEXTURE_CUBE : CIR_TEXTURE_2D,
        .shape.width = field(decode, AT_WIDTH, 2),
        .shape.height = field(decode, AT_HEIGHT, 2),
        .shape.layer_count = is_cube ? CUBE_FACES : 1,
        .shape.mip_count = CIR_MAX(field(decode, AT_MIP_COUNT, 1), 1),
        .images_in_level = frame_count * (is_cube ? CUBE_FACES + has_ball : 1),
        .depth = minor >= 2 ? CIR_MAX(field(decode, AT_DEPTH, 2), 1) : 1,
    };

    if (is_cube && layout->shape.width != layout->shape.height) {
        return cir_image_fail_damaged(decode, "the faces of its cube map are not square");
    }
    if (layout->shape.mip_count > cir_mip_count(layout->shape.width, layout->shape.height)) {
        return cir_image_fail_damaged(decode, "it has more mip levels than its size allows");
    }
    return find_images(decode, &layout->start);
}

static uint64_t stored_size(const Layout *layout, uint32_t level)
{
    const uint32_t width = cir_mip_side(layout->shape.width, level);
    const uint32_t height = cir_mip_side(layout->shape.height, level);
    return layout->format.packed_size != 0
               ? (uint64_t)width * height * layout->format.packed_size
               : cir_pixel_image_size(layout->shape.format, width, height);
}

// Checked before any memory is taken, since a small header can claim a huge image.
static bool check_size(const CirImageDecode *decode, const Layout *layout)
{
    uint64_t end = layout->start;
    for (uint32_t level = 0; level < layout->shape.mip_count; level++) {
        const uint64_t count = layout->images_in_level * cir_mip_side(layout->depth, level);
        if (end > decode->size || stored_size(layout, level) > (decode->size - end) / count) {
            return cir_image_fail_cut_off(decode);
        }
        end += stored_size(layout, level) * count;
    }
    return true;
}

// The smallest level comes first.
static void read_pixels(const CirImageDecode *decode, const Layout *layout)
{
    const CirImage *image = decode->image;
    const uint8_t *stored = decode->bytes + layout->start;
    for (uint32_t level = image->mip_count; level-- > 0;) {
        const size_t size = (size_t)stored_size(layout, level);
        const size_t face_size = size * cir_mip_side(layout->depth, level);
        for (uint32_t face = 0; face < image->layer_count; face++) {
            uint8_t *pixels = cir_image_level(image, level, face);
            const uint8_t *from = stored + face * face_size;
            if (layout->format.packed_size != 0) {
                cir_dds_unpack(&layout->format, from, size / layout->format.packed_size, pixels);
            } else {
                memcpy(pixels, from, size);
            }
        }
        stored += face_size * layout->images_in_level;
    }
}

bool cir_image_decode_vtf(const CirImageDecode *decode)
{
    if (decode->size < SHORTEST_HEADER) {
        return cir_image_fail_cut_off(decode);
    }

    Layout layout = {0};
    if (!read_layout(decode, &layout) || !check_size(decode, &layout) ||
        !cir_image_allocate(decode, layout.shape)) {
        return false;
    }

    read_pixels(decode, &layout);
    return true;
}
