#include "compile/texture/image.h"

#include <webp/decode.h>

enum {
    RIFF_HEADER_SIZE = 8
};

bool cir_image_decode_webp(const CirImageDecode *decode)
{
    const uint64_t declared_size = cir_little_endian(decode->bytes + 4, 4);
    if (declared_size + RIFF_HEADER_SIZE > decode->size) {
        return cir_image_fail_cut_off(decode);
    }

    WebPBitstreamFeatures features;
    if (WebPGetFeatures(decode->bytes, decode->size, &features) != VP8_STATUS_OK) {
        return cir_image_fail_damaged(decode, "its header makes no sense");
    }
    if (features.has_animation) {
        return cir_fail(decode->error, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(decode->path),
                        "an animated WebP image cannot be a texture; export one frame of it");
    }

    const CirImage shape = {.format = CIR_PIXEL_R8G8B8A8,
                            .width = (uint32_t)features.width,
                            .height = (uint32_t)features.height};
    if (!cir_image_allocate(decode, shape)) {
        return false;
    }

    const CirImage *image = decode->image;
    if (WebPDecodeRGBAInto(decode->bytes, decode->size, image->pixels,
                           (size_t)cir_image_size(image), features.width * 4) == NULL) {
        return cir_image_fail_damaged(decode, "its pixels do not decode");
    }
    return true;
}
