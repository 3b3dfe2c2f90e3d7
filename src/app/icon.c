#include "app/icon.h"

#include <png.h>

#include "platform/files.h"

enum {
    LONGEST_SIDE = 1024
};

static bool decode(CirArena *arena, const CirBuffer *file, png_image *image, CirPicture *icon)
{
    if (!png_image_begin_read_from_memory(image, file->bytes, file->size) ||
        CIR_MAX(image->width, image->height) > LONGEST_SIDE) {
        return false;
    }

    image->format = PNG_FORMAT_RGBA;
    uint8_t *pixels = cir_arena_push(arena, (size_t)image->width * image->height * 4);
    *icon = (CirPicture){pixels, image->width, image->height};
    return pixels != NULL && png_image_finish_read(image, NULL, pixels, 0, NULL);
}

bool cir_icon_read(CirArena *arena, const char *path, CirPicture *icon, CirError *error)
{
    CirBuffer file = {.heap = arena->heap};
    png_image image = {.version = PNG_IMAGE_VERSION};
    const bool is_read =
        cir_file_read(path, &file, error) &&
        (decode(arena, &file, &image, icon) ||
         cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(path),
                  "an icon must be a whole PNG file, of at most %d pixels a side", LONGEST_SIDE));

    png_image_free(&image);
    cir_buffer_free(&file);
    return is_read;
}
