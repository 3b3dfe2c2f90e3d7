#include "compile/texture/image.h"

#include <string.h>
#include <turbojpeg.h>

enum {
    MARKER = 0xff,
    START_OF_SCAN = 0xda,
    END_OF_IMAGE = 0xd9,
};

// Looks from the end, since a thumbnail near the start has an end marker of its own.
static bool last_scan_is_closed(const CirImageDecode *decode)
{
    for (size_t i = decode->size - 1; i > 0; i--) {
        const uint8_t code = decode->bytes[i];
        if (decode->bytes[i - 1] == MARKER && (code == END_OF_IMAGE || code == START_OF_SCAN)) {
            return code == END_OF_IMAGE;
        }
    }
    return false;
}

// Cameras and old exporters write files that draw these warnings, and that decode in full.
static bool is_harmless(const char *warning)
{
    static const char *const harmless[] = {"extraneous bytes", "Invalid SOS parameters",
                                           "unknown JFIF revision", "Unknown Adobe color"};
    for (uint32_t i = 0; i < CIR_COUNT(harmless); i++) {
        if (strstr(warning, harmless[i]) != NULL) {
            return true;
        }
    }
    return false;
}

// Decides whether a complaint from the library matters, and gives true if it does not.
static bool judge_complaint(const CirImageDecode *decode, tjhandle decoder)
{
    // Only the first warning is kept, so a harmless one may hide that the file ends early.
    if (!last_scan_is_closed(decode)) {
        return cir_image_fail_cut_off(decode);
    }

    const char *message = tjGetErrorStr2(decoder);
    return is_harmless(message) || cir_image_fail_damaged(decode, message);
}

// Writers follow Photoshop in storing the absence of ink, so 255 is white paper.
static void convert_inks(const CirImage *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint8_t *pixel = image->pixels + i * 4;
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        }
        pixel[3] = 255;
    }
}

static bool decompress(const CirImageDecode *decode, tjhandle decoder)
{
    // This also fails on unusual subsampling, which decodes well, so what it found is the test.
    int width = 0;
    int height = 0;
    int subsampling = 0;
    int color_space = 0;
    tjDecompressHeader3(decoder, decode->bytes, decode->size, &width, &height, &subsampling,
                        &color_space);
    if (width <= 0 || height <= 0) {
        return judge_complaint(decode, decoder) && cir_image_fail_damaged(decode, "it is empty");
    }

    const CirImage shape = {
        .format = CIR_PIXEL_R8G8B8A8, .width = (uint32_t)width, .height = (uint32_t)height};
    if (!cir_image_allocate(decode, shape)) {
        return false;
    }

    const bool has_inks = color_space == TJCS_CMYK || color_space == TJCS_YCCK;
    const int status =
        tjDecompress2(decoder, decode->bytes, decode->size, decode->image->pixels, width, 0, height,
                      has_inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS);
    if (status != 0 && !judge_complaint(decode, decoder)) {
        return false;
    }

    if (has_inks) {
        convert_inks(decode->image);
    }
    return true;
}

bool cir_image_decode_jpeg(const CirImageDecode *decode)
{
    tjhandle decoder = tjInitDecompress();
    if (decoder == NULL) {
        return cir_fail_memory(decode->error);
    }

    const bool decoded = decompress(decode, decoder);
    tjDestroy(decoder);
    return decoded;
}
