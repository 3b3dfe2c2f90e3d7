// libpng's simplified interface would spare us its longjmp, but it always applies gAMA, and glTF
// says that a PNG's colours are sRGB whatever its chunks claim.
#include "compile/texture/image.h"

#include <png.h>
#include <string.h>

typedef struct PngRead {
    const CirImageDecode *decode;
    size_t offset;
} PngRead;

static void read_bytes(png_structp png, png_bytep bytes, size_t size)
{
    PngRead *read = png_get_io_ptr(png);
    if (size > read->decode->size - read->offset) {
        cir_image_fail_cut_off(read->decode);
        png_longjmp(png, 1);
    }

    memcpy(bytes, read->decode->bytes + read->offset, size);
    read->offset += size;
}

static void on_error(png_structp png, png_const_charp message)
{
    const PngRead *read = png_get_error_ptr(png);
    cir_image_fail_damaged(read->decode, message);
    png_longjmp(png, 1);
}

// libpng warns only of faults that leave the pixels whole.
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

// Takes pixels of four 16-bit channels, most significant byte first.
static void keep_red(CirImage *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint8_t *pixel = image->pixels + i * 8;
        const float red = (float)(pixel[0] << 8 | pixel[1]) / UINT16_MAX;
        memcpy(image->pixels + i * sizeof red, &red, sizeof red);
    }
    image->format = CIR_PIXEL_R32F;
}

static bool read_pixels(png_structp png, png_infop info, const CirImageDecode *decode)
{
    // Skips every chunk that is not needed for the pixels, and leaves the size to our own check.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);

    const size_t pixel_size = decode->is_for_heights ? 8 : 4;
    const CirImage shape = {
        .format = decode->is_for_heights ? CIR_PIXEL_R32G32F : CIR_PIXEL_R8G8B8A8,
        .width = png_get_image_width(png, info),
        .height = png_get_image_height(png, info),
    };
    if (!cir_image_allocate(decode, shape)) {
        return false;
    }

    png_set_expand(png);
    if (decode->is_for_heights) {
        png_set_expand_16(png);
    } else {
        png_set_scale_16(png);
    }
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const int pass_count = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    for (int pass = 0; pass < pass_count; pass++) {
        for (uint32_t y = 0; y < shape.height; y++) {
            png_read_row(png, decode->image->pixels + pixel_size * y * shape.width, NULL);
        }
    }
    if (decode->is_for_heights) {
        keep_red(decode->image);
    }
    return true;
}

// An error jumps back to here. Nothing in between owns memory, so nothing leaks.
static bool read_catching_errors(png_structp png, png_infop info, const CirImageDecode *decode)
{
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    return read_pixels(png, info, decode);
}

bool cir_image_decode_png(const CirImageDecode *decode)
{
    PngRead read = {.decode = decode};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &read, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &read, read_bytes);

    const bool decoded =
        info == NULL ? cir_fail_memory(decode->error) : read_catching_errors(png, info, decode);
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}
