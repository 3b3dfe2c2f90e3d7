#include "compile/map/textures/images.h"

#include <ctype.h>
#include <string.h>

#include "base/name.h"
#include "base/path.h"
#include "compile/map/textures/material.h"
#include "compile/map/words.h"

enum {
    MOST_FRAMES = 10,

    // Each save of the map makes its parts again, so a larger file is only ever named.
    MOST_DECODED_TEXELS = 512 * 512,
};

static bool can_be_decoded(const CirMapPicture *picture)
{
    const uint64_t texels = (uint64_t)picture->file_width * picture->file_height;
    return picture->indexed.indices != NULL || (texels > 0 && texels <= MOST_DECODED_TEXELS);
}

static bool emit_layer(CirMapImport *map, const char *name, const char *layer,
                       const uint8_t *colors, const CirMapPixels *size, CirName *texture)
{
    const CirPath key = cir_path_format("%s/%s", name, layer);
    return colors == NULL ||
           cir_map_emit_pixels(map, key.text, colors, size->width, size->height, texture);
}

// `+0name` to `+9name` are one animation, and `+aname` to `+jname` another.
static bool decode_frames(CirTextureLibrary *library, const char *name, CirMapPixels *frames,
                          uint32_t *count)
{
    CirPath frame_name = cir_path_format("%s", name);
    char *base = frame_name.text + (cir_path_file_name(name) - name);
    char *mark = base + (cir_words_start_with(base, "plus_") ? strlen("plus_") : base[0] == '+');
    if (mark == base || !isalnum((unsigned char)*mark) || tolower((unsigned char)*mark) > 'j') {
        return true;
    }

    const char first = isdigit((unsigned char)*mark) ? '0' : 'a';
    for (; *count < MOST_FRAMES; ++*count) {
        *mark = (char)(first + (int)*count);
        CirMapPicture picture;
        CirMapPixels *frame = &frames[*count];
        if (!cir_texture_library_find(library, frame_name.text, &picture) ||
            (can_be_decoded(&picture) && !cir_map_picture_decode(library, &picture, frame))) {
            return false;
        }

        const bool fits = frame->width == frames->width && frame->height == frames->height &&
                          frame->height * (*count + 1) <= CIR_TEXTURE_MAX_SIDE;
        if (frame->colors == NULL || !fits) {
            break;
        }
    }
    return true;
}

static bool stack_frames(CirCompileJob *job, const CirMapPixels *frames, uint32_t count,
                         CirMapPixels *stack)
{
    const size_t size = (size_t)frames->width * frames->height * 4;
    uint8_t *glow = cir_arena_push(job->arena, size * count);
    *stack = (CirMapPixels){frames->width, frames->height * count,
                            cir_arena_push(job->arena, size * count)};
    if (stack->colors == NULL || glow == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    for (uint32_t i = 0; i < count; i++) {
        memcpy(stack->colors + size * i, frames[i].colors, size);
        if (frames[i].glow != NULL) {
            memcpy(glow + size * i, frames[i].glow, size);
            stack->glow = glow;
        }
    }
    return true;
}

// The name of an image such as `NAME_glow.png`, or 0.
static CirName find_companion(const CirTextureLibrary *library, const char *name,
                              const char *const endings[2], CirTextureUsage usage)
{
    for (uint32_t i = 0; i < 2; i++) {
        const CirPath wanted = cir_path_format("%s%s", name, endings[i]);
        const char *path =
            cir_texture_search_find(&library->search, CIR_TEXTURE_FILE_IMAGE, wanted.text);
        if (path != NULL && strpbrk(path, "?|") == NULL) {
            return cir_name(cir_path_format("%s%s", path, cir_texture_usage_suffix(usage)).text);
        }
    }
    return 0;
}

static bool make_still_images(CirMapImport *map, CirTextureLibrary *library, const char *name,
                              const CirMapPicture *picture, CirMapImages *images)
{
    static const char *const glow_endings[] = {"_glow", "_luma"};
    static const char *const normal_endings[] = {"_norm", "_normal"};
    images->glow = find_companion(library, name, glow_endings, CIR_TEXTURE_USAGE_COLOR);
    images->normal = find_companion(library, name, normal_endings, CIR_TEXTURE_USAGE_NORMAL);

    const bool has_file = picture->file.path != NULL;
    const bool wants_glow = picture->has_fullbrights && images->glow == 0;
    CirMapPixels pixels = {0};
    if ((!has_file || wants_glow) && can_be_decoded(picture) &&
        !cir_map_picture_decode(library, picture, &pixels)) {
        return false;
    }

    images->color = has_file ? cir_name(picture->file.path) : 0;
    return (has_file || emit_layer(map, name, "color", pixels.colors, &pixels, &images->color)) &&
           (!wants_glow || emit_layer(map, name, "glow", pixels.glow, &pixels, &images->glow));
}

bool cir_map_make_images(CirMapImport *map, CirTextureLibrary *library, const char *name,
                         const CirMapPicture *picture, CirMapImages *images)
{
    CirMapPixels frames[MOST_FRAMES] = {0};
    uint32_t frame_count = 0;
    if (!decode_frames(library, name, frames, &frame_count)) {
        return false;
    }
    if (frame_count < 2) {
        return make_still_images(map, library, name, picture, images);
    }

    CirMapPixels stack;
    images->frame_count = frame_count;
    return stack_frames(map->job, frames, frame_count, &stack) &&
           emit_layer(map, name, "color", stack.colors, &stack, &images->color) &&
           emit_layer(map, name, "glow", stack.glow, &stack, &images->glow);
}

// The left square is the clouds in front, where black is clear.
static void split_sky(const CirMapPixels *whole, uint8_t *clouds, uint8_t *back)
{
    const size_t side = whole->height;
    for (size_t i = 0; i < side * side; i++) {
        const uint8_t *left = &whole->colors[(i / side * whole->width + i % side) * 4];
        const uint8_t *right = left + side * 4;
        const bool is_clear = left[3] == 0 || (left[0] == 0 && left[1] == 0 && left[2] == 0);
        memcpy(&clouds[i * 4], is_clear ? right : left, 3);
        memcpy(&back[i * 4], right, 3);
        clouds[i * 4 + 3] = is_clear ? 0 : 255;
        back[i * 4 + 3] = 255;
    }
}

bool cir_map_make_sky_images(CirMapImport *map, CirTextureLibrary *library, const char *name,
                             const CirMapPicture *picture, CirMapImages *images)
{
    CirMapPixels whole = {0};
    if (can_be_decoded(picture) && !cir_map_picture_decode(library, picture, &whole)) {
        return false;
    }
    if (whole.colors == NULL || whole.width != whole.height * 2) {
        return true;
    }

    const CirMapPixels square = {whole.height, whole.height};
    const size_t size = (size_t)square.width * square.height * 4;
    uint8_t *clouds = cir_arena_push(map->job->arena, size);
    uint8_t *back = cir_arena_push(map->job->arena, size);
    if (clouds == NULL || back == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    split_sky(&whole, clouds, back);
    return emit_layer(map, name, "sky", back, &square, &images->color) &&
           emit_layer(map, name, "clouds", clouds, &square, &images->clouds);
}
