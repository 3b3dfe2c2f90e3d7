#include "compile/texture/image.h"

#include <limits.h>
#include <stb_image.h>
#include <string.h>

// Keeps a texture, and what is made on the way to it, within 32-bit sizes.
#define MAX_IMAGE_BYTES (UINT64_C(2) << 30)

typedef struct Signature {
    const char *kind;
    const char *text;
    size_t offset;
    bool (*decode)(const CirImageDecode *decode); // NULL: known, only so as to name it.
} Signature;

static const Signature signatures[] = {
    {"PNG", "\x89PNG", 0, cir_image_decode_png},
    {"JPEG", "\xff\xd8\xff", 0, cir_image_decode_jpeg},
    {"WebP", "WEBP", 8, cir_image_decode_webp},
    {"HDR", "#?", 0, cir_image_decode_hdr},
    {"DDS", "DDS ", 0, cir_image_decode_dds},
    {"VTF", "VTF", 0, cir_image_decode_vtf},
    {"GIF", "GIF8", 0, NULL},
    {"BMP", "BM", 0, NULL},
    {"KTX", "\xabKTX", 0, NULL},
    {"OpenEXR", "v/1\x01", 0, NULL},
    {"Photoshop", "8BPS", 0, NULL},
    {"TIFF", "II*", 0, NULL},
    {"AVIF", "ftypavif", 4, NULL},
};

static const Signature *identify(const CirSource *source)
{
    for (uint32_t i = 0; i < CIR_COUNT(signatures); i++) {
        const Signature *signature = &signatures[i];
        const size_t length = strlen(signature->text);
        if (source->size >= signature->offset + length &&
            memcmp(source->bytes + signature->offset, signature->text, length) == 0) {
            return signature;
        }
    }

    static const Signature tga = {.kind = "TGA", .decode = cir_image_decode_tga};
    return cir_image_may_be_tga((const uint8_t *)source->bytes, source->size) ? &tga : NULL;
}

static bool decode_any(CirArena *arena, CirSource source, bool is_for_heights, CirImage *image,
                       CirError *error)
{
    const Signature *signature = identify(&source);
    if (signature == NULL) {
        return cir_fail(
            error, CIR_ERROR_FORMAT, CIR_IN_FILE(source.path),
            "this is not a PNG, JPEG, TGA, WebP, HDR, DDS or VTF image, or its start is "
            "damaged; export it again as one of those");
    }
    if (signature->decode == NULL) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(source.path),
                        "%s images are not supported; save it as PNG, JPEG, TGA, WebP, HDR or DDS",
                        signature->kind);
    }

    return signature->decode(&(CirImageDecode){
        .arena = arena,
        .path = source.path,
        .kind = signature->kind,
        .bytes = (const uint8_t *)source.bytes,
        .size = source.size,
        .image = image,
        .error = error,
        .is_for_heights = is_for_heights,
    });
}

bool cir_image_decode(CirArena *arena, CirSource source, CirImage *image, CirError *error)
{
    return decode_any(arena, source, false, image, error);
}

bool cir_image_decode_heights(CirArena *arena, CirSource source, CirImage *image, CirError *error)
{
    return decode_any(arena, source, true, image, error);
}

bool cir_image_measure(CirHeap *heap, CirSource source, uint32_t *width, uint32_t *height)
{
    if (source.size == 0 || source.size > INT_MAX) {
        return false;
    }

    int sides[2] = {0};
    if (!stbi_info_from_memory((const stbi_uc *)source.bytes, (int)source.size, &sides[0],
                               &sides[1], &(int){0})) {
        // The kinds that it does not know are measured by decoding them.
        CirArena arena = {.heap = heap};
        CirImage image = {0};
        cir_image_decode(&arena, source, &image, &(CirError){0});
        cir_arena_free(&arena);
        sides[0] = (int)image.width;
        sides[1] = (int)image.height;
    }
    if (CIR_MIN(sides[0], sides[1]) <= 0 || CIR_MAX(sides[0], sides[1]) > CIR_TEXTURE_MAX_SIDE) {
        return false;
    }

    *width = (uint32_t)sides[0];
    *height = (uint32_t)sides[1];
    return true;
}

static uint64_t size_of_levels(const CirImage *image, uint32_t count)
{
    return cir_pixel_texture_size(image->format, image->width, image->height, image->layer_count,
                                  count);
}

uint64_t cir_image_size(const CirImage *image)
{
    return size_of_levels(image, image->mip_count);
}

uint8_t *cir_image_level(const CirImage *image, uint32_t level, uint32_t layer)
{
    const uint64_t layer_size = cir_pixel_image_size(
        image->format, cir_mip_side(image->width, level), cir_mip_side(image->height, level));
    return image->pixels + size_of_levels(image, level) + layer * layer_size;
}

bool cir_image_allocate(const CirImageDecode *decode, CirImage shape)
{
    const CirPosition file = CIR_IN_FILE(decode->path);
    if (shape.width == 0 || shape.height == 0) {
        return cir_image_fail_damaged(decode, "its width or height is 0");
    }
    if (shape.width > CIR_TEXTURE_MAX_SIDE || shape.height > CIR_TEXTURE_MAX_SIDE) {
        return cir_fail(decode->error, CIR_ERROR_LIMIT, file,
                        "the image is %ux%u, and a side may be at most %d; scale it down",
                        shape.width, shape.height, CIR_TEXTURE_MAX_SIDE);
    }
    if (shape.layer_count > CIR_TEXTURE_MAX_LAYERS) {
        return cir_fail(decode->error, CIR_ERROR_LIMIT, file,
                        "the image has %u layers, and may have at most %d; split it",
                        shape.layer_count, CIR_TEXTURE_MAX_LAYERS);
    }

    const uint32_t full_count = cir_mip_count(shape.width, shape.height);
    shape.layer_count = CIR_MAX(shape.layer_count, 1);
    shape.mip_count = CIR_MAX(shape.mip_count, 1);
    if (shape.mip_count > full_count) {
        return cir_image_fail_damaged(decode, "it has more mip levels than its size allows");
    }

    const uint64_t size = size_of_levels(&shape, full_count);
    if (size > MAX_IMAGE_BYTES) {
        return cir_fail(decode->error, CIR_ERROR_LIMIT, file,
                        "the %ux%u image needs %u MiB, and may take at most %u; scale it down",
                        shape.width, shape.height, (uint32_t)(size >> 20),
                        (uint32_t)(MAX_IMAGE_BYTES >> 20));
    }

    shape.pixels = cir_arena_push_uncleared(decode->arena, (size_t)size);
    if (shape.pixels == NULL) {
        return cir_fail_memory(decode->error);
    }

    *decode->image = shape;
    return true;
}

bool cir_image_fail_cut_off(const CirImageDecode *decode)
{
    return cir_fail(decode->error, CIR_ERROR_FORMAT, CIR_IN_FILE(decode->path),
                    "the %s image is cut off after %zu bytes; export or copy it again",
                    decode->kind, decode->size);
}

bool cir_image_fail_damaged(const CirImageDecode *decode, const char *cause)
{
    return cir_fail(decode->error, CIR_ERROR_FORMAT, CIR_IN_FILE(decode->path),
                    "the %s image is damaged (%s); export or copy it again", decode->kind, cause);
}
