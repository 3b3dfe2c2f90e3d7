// stb_image decodes the pixels. It takes a file that is cut off for one that ends in zeros, and
// ignores two of the header's flags, so those parts are here.
#include "compile/texture/image.h"

#include <limits.h>
#include <stb_image.h>
#include <string.h>

enum {
    HEADER_SIZE = 18,

    TYPE_PALETTE = 1,
    TYPE_COLOR = 2,
    TYPE_GREY = 3,
    TYPE_RUNS = 8,

    ALPHA_BITS = 0x0f,
    RIGHT_TO_LEFT = 0x10,

    PACKET_IS_RUN = 0x80,
    PACKET_COUNT = 0x7f,
};

typedef struct TgaHeader {
    uint32_t comment_size;
    uint32_t has_palette;
    uint32_t type;
    uint32_t palette_count;
    uint32_t palette_bits;
    uint32_t width;
    uint32_t height;
    uint32_t pixel_bits;
    uint32_t flags;
} TgaHeader;

static TgaHeader read_header(const uint8_t *bytes)
{
    return (TgaHeader){
        .comment_size = bytes[0],
        .has_palette = bytes[1],
        .type = bytes[2],
        .palette_count = cir_little_endian(bytes + 5, 2),
        .palette_bits = bytes[7],
        .width = cir_little_endian(bytes + 12, 2),
        .height = cir_little_endian(bytes + 14, 2),
        .pixel_bits = bytes[16],
        .flags = bytes[17],
    };
}

bool cir_image_may_be_tga(const uint8_t *bytes, size_t size)
{
    if (size < HEADER_SIZE) {
        return false;
    }

    const TgaHeader header = read_header(bytes);
    const uint32_t type = header.type & ~(uint32_t)TYPE_RUNS;
    const uint32_t bits = header.pixel_bits;
    return header.has_palette <= 1 && type >= TYPE_PALETTE && type <= TYPE_GREY &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

static bool is_complete(const CirImageDecode *decode, const TgaHeader *header)
{
    const uint64_t pixel_size = (header->pixel_bits + 7) / 8;
    const uint64_t pixel_count = (uint64_t)header->width * header->height;
    uint64_t offset = HEADER_SIZE + header->comment_size;
    if (header->has_palette) {
        offset += header->palette_count * ((header->palette_bits + 7) / 8);
    }
    if ((header->type & TYPE_RUNS) == 0) {
        return offset + pixel_count * pixel_size <= decode->size;
    }

    for (uint64_t done = 0; done < pixel_count;) {
        if (offset >= decode->size) {
            return false;
        }

        const uint8_t packet = decode->bytes[offset];
        const uint64_t count = (packet & PACKET_COUNT) + 1;
        offset += 1 + pixel_size * ((packet & PACKET_IS_RUN) != 0 ? 1 : count);
        done += count;
    }
    return offset <= decode->size;
}

static void copy_pixels(const CirImage *image, const uint8_t *decoded, bool is_mirrored)
{
    for (size_t y = 0; y < image->height; y++) {
        const size_t row = y * image->width;
        for (size_t x = 0; x < image->width; x++) {
            const size_t from = is_mirrored ? image->width - 1 - x : x;
            memcpy(image->pixels + (row + x) * 4, decoded + (row + from) * 4, 4);
        }
    }
}

// Some writers pad colours to 32 bits with zeros, and others store real alpha without declaring it.
static void mend_padding(const CirImage *image)
{
    const size_t size = (size_t)cir_image_size(image);
    for (size_t alpha = 3; alpha < size; alpha += 4) {
        if (image->pixels[alpha] != 0) {
            return;
        }
    }
    for (size_t alpha = 3; alpha < size; alpha += 4) {
        image->pixels[alpha] = 255;
    }
}

bool cir_image_decode_tga(const CirImageDecode *decode)
{
    const TgaHeader header = read_header(decode->bytes);
    if (!is_complete(decode, &header)) {
        return cir_image_fail_cut_off(decode);
    }
    if (header.has_palette && header.palette_count == 0) {
        return cir_image_fail_damaged(decode, "its palette is empty");
    }

    const CirImage shape = {
        .format = CIR_PIXEL_R8G8B8A8, .width = header.width, .height = header.height};
    if (!cir_image_allocate(decode, shape)) {
        return false;
    }

    int width = 0;
    int height = 0;
    const int size = (int)CIR_MIN(decode->size, INT_MAX);
    uint8_t *decoded = stbi_load_from_memory(decode->bytes, size, &width, &height, NULL, 4);
    if (decoded == NULL || width != (int)header.width || height != (int)header.height) {
        stbi_image_free(decoded);
        return cir_image_fail_damaged(decode, "its header makes no sense");
    }

    copy_pixels(decode->image, decoded, (header.flags & RIGHT_TO_LEFT) != 0);
    stbi_image_free(decoded);

    if ((header.flags & ALPHA_BITS) == 0) {
        mend_padding(decode->image);
    }
    return true;
}
