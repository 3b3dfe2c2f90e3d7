// Decodes a picture of the library, and splits off the colours that glow.
#include <string.h>

#include "compile/map/textures/library.h"
#include "compile/texture/image.h"

enum {
    FIRST_FULLBRIGHT = 224,
    LAST_COLOR = 255,
};

// Filtering mixes a hole's colour into its rim, so holes take the mean of the rest.
static void fill_holes(uint8_t *colors, size_t count)
{
    uint64_t sums[3] = {0};
    uint64_t solid_count = 0;
    for (size_t i = 0; i < count; i++) {
        for (uint32_t channel = 0; colors[i * 4 + 3] != 0 && channel < 3; channel++) {
            sums[channel] += colors[i * 4 + channel];
        }
        solid_count += colors[i * 4 + 3] != 0;
    }

    for (size_t i = 0; solid_count > 0 && i < count; i++) {
        for (uint32_t channel = 0; colors[i * 4 + 3] == 0 && channel < 3; channel++) {
            colors[i * 4 + channel] = (uint8_t)(sums[channel] / solid_count);
        }
    }
}

static bool decode_indices(CirArena *arena, const CirMapPicture *picture, CirMapPixels *pixels)
{
    const CirIndexedImage *image = &picture->indexed;
    const size_t count = (size_t)image->width * image->height;
    *pixels = (CirMapPixels){image->width, image->height, cir_arena_push(arena, count * 4)};
    if (pixels->colors == NULL) {
        return false;
    }

    for (size_t i = 0; i < count; i++) {
        const size_t index = image->indices[i];
        memcpy(&pixels->colors[i * 4], &image->palette[index * 3], 3);
        pixels->colors[i * 4 + 3] = picture->is_last_color_clear && index == LAST_COLOR ? 0 : 255;
    }

    if (picture->is_last_color_clear) {
        fill_holes(pixels->colors, count);
    }
    return true;
}

static bool decode_file(CirArena *arena, const CirMapPicture *picture, CirMapPixels *pixels)
{
    CirImage image;
    CirError error = {0};
    if (picture->file_width != 0 && cir_image_decode(arena, picture->file, &image, &error) &&
        image.format == CIR_PIXEL_R8G8B8A8) {
        *pixels = (CirMapPixels){image.width, image.height, image.pixels};
    }
    return error.code != CIR_ERROR_MEMORY;
}

// An image file has lost its indices, but still has exactly the palette's colours.
static bool is_fullbright_color(const uint8_t *palette, const uint8_t *color)
{
    for (size_t index = FIRST_FULLBRIGHT; index < LAST_COLOR; index++) {
        if (memcmp(&palette[index * 3], color, 3) == 0) {
            return true;
        }
    }
    return false;
}

static bool find_glow(CirTextureLibrary *library, const CirMapPicture *picture,
                      CirMapPixels *pixels)
{
    const uint8_t *indices = picture->indexed.indices;
    const uint8_t *palette = indices == NULL ? cir_texture_library_palette(library, false) : NULL;
    const size_t count = (size_t)pixels->width * pixels->height;

    for (size_t i = 0; i < count; i++) {
        const uint8_t *color = &pixels->colors[i * 4];
        const bool glows = indices != NULL ? indices[i] >= FIRST_FULLBRIGHT
                                           : palette != NULL && is_fullbright_color(palette, color);
        if (glows && color[3] != 0) {
            if (pixels->glow == NULL) {
                pixels->glow = cir_arena_push(library->job->arena, count * 4);
            }
            if (pixels->glow == NULL) {
                return false;
            }
            memcpy(&pixels->glow[i * 4], color, 3);
        }
    }

    for (size_t i = 0; pixels->glow != NULL && i < count; i++) {
        pixels->glow[i * 4 + 3] = 255;
    }
    return true;
}

bool cir_map_picture_decode(CirTextureLibrary *library, const CirMapPicture *picture,
                            CirMapPixels *pixels)
{
    CirArena *arena = library->job->arena;
    *pixels = (CirMapPixels){0};
    bool has_memory = picture->indexed.indices != NULL ? decode_indices(arena, picture, pixels)
                                                       : decode_file(arena, picture, pixels);
    if (has_memory && pixels->colors != NULL && picture->has_fullbrights) {
        has_memory = find_glow(library, picture, pixels);
    }
    return has_memory || cir_report_memory(library->job->diagnostics);
}
