#include "compile/map/vbsp/images.h"

#include <string.h>

#include "base/name.h"
#include "base/path.h"
#include "compile/map/textures/material.h"
#include "compile/texture/decompress.h"
#include "compile/texture/import.h"

bool cir_vbsp_warn_of_missing(CirVbspImages *images, const char *path)
{
    CirCompileJob *job = images->map->job;
    const CirPath folded = cir_path_fold(cir_path_normalize(path).text);
    const uint64_t key = cir_name_hash(folded.text) | 1;
    if (cir_map_find(&images->warned, key) != NULL) {
        return true;
    }

    cir_warn(job->diagnostics, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(job->path),
             "cannot find the texture \"%s\" in the map or near it; unpack the game's folder "
             "\"materials\" beside the map's folder",
             folded.text);
    return cir_map_put(&images->warned, key, (CirMapValue){0}) ||
           cir_report_memory(job->diagnostics);
}

static void convert_texel(CirVbspImageUse use, uint8_t texel[4])
{
    if (use == CIR_VBSP_IMAGE_NORMAL) {
        texel[1] = 255 - texel[1]; // Source's green points down.
    } else {
        for (uint32_t i = 0; i < 3; i++) {
            texel[i] = (uint8_t)(texel[i] * texel[3] / 255);
        }
    }
    texel[3] = 255;
}

// Fills the image of `decode`.
static bool convert(const CirImageDecode *decode, const CirImage *stored, CirVbspImageUse use)
{
    const CirImage shape = {CIR_PIXEL_R8G8B8A8, .width = stored->width, .height = stored->height};
    if (!cir_image_allocate(decode, shape)) {
        return false;
    }

    for (uint32_t y = 0; y < stored->height; y++) {
        for (uint32_t x = 0; x < stored->width; x++) {
            const size_t at = ((size_t)y * stored->width + x) * 4;
            uint8_t *texel = &decode->image->pixels[at];
            if (cir_can_decompress(stored->format)) {
                cir_decompress_texel(stored->format, stored->pixels, stored->width, x, y, texel);
            } else {
                memcpy(texel, &stored->pixels[at], 4);
            }
            convert_texel(use, texel);
        }
    }
    return true;
}

static bool emit_converted(CirMapImport *map, CirArena *scratch, const char *key, CirSource file,
                           CirVbspImageUse use, CirName *texture)
{
    CirCompileJob *job = map->job;
    CirImage stored;
    CirImage image;
    CirError error;
    const CirImageDecode decode = {scratch, file.path, "VTF", .image = &image, .error = &error};
    const bool is_decoded = cir_image_decode(scratch, file, &stored, &error);
    if (is_decoded && stored.format != CIR_PIXEL_R8G8B8A8 && !cir_can_decompress(stored.format)) {
        return true;
    }
    if (!is_decoded || !convert(&decode, &stored, use)) {
        cir_warn(job->diagnostics, error.code, CIR_IN_FILE(job->path), "texture \"%s\": %s",
                 file.path, error.message);
        return true;
    }

    const CirTextureUsage usage =
        use == CIR_VBSP_IMAGE_NORMAL ? CIR_TEXTURE_USAGE_NORMAL : CIR_TEXTURE_USAGE_COLOR;
    return cir_map_emit_image(map, key, scratch, image, usage, texture);
}

static bool make_image(CirVbspImages *images, const char *path, const char *key,
                       CirVbspImageUse use, CirName *texture)
{
    CirVbspFile file;
    if (!cir_vbsp_files_read(&images->files, path, &file)) {
        return false;
    }
    if (file.source.bytes == NULL) {
        return cir_vbsp_warn_of_missing(images, path);
    }

    if (use != CIR_VBSP_IMAGE_COLOR) {
        CirArena scratch = {.heap = images->map->job->heap};
        const bool is_emitted =
            emit_converted(images->map, &scratch, key, file.source, use, texture);
        cir_arena_free(&scratch);
        return is_emitted;
    }

    if (!file.is_embedded && strpbrk(file.source.path, "?|") == NULL) {
        *texture = cir_name(file.source.path);
        return true;
    }
    return cir_map_emit_texture(images->map, key, file.source, CIR_TEXTURE_USAGE_COLOR, texture);
}

bool cir_vbsp_find_image(CirVbspImages *images, const char *name, CirVbspImageUse use,
                         CirName *texture)
{
    static const char *const use_words[] = {"color", "normal", "glow"};
    *texture = 0;
    if (name == NULL || name[0] == '\0') {
        return true;
    }

    CirPath stem = cir_path_fold(cir_path_normalize(name).text);
    if (cir_path_has_extension(stem.text, ".vtf")) {
        stem.text[strlen(stem.text) - strlen(".vtf")] = '\0';
    }

    const CirPath key = cir_path_format("%s/%s", stem.text, use_words[use]);
    const uint64_t hash = cir_name_hash(key.text) | 1;
    const CirMapValue *known = cir_map_find(&images->made, hash);
    if (known != NULL) {
        *texture = known->number;
        return true;
    }

    const CirPath path = cir_path_format("materials/%s.vtf", stem.text);
    return make_image(images, path.text, key.text, use, texture) &&
           (cir_map_put(&images->made, hash, (CirMapValue){.number = *texture}) ||
            cir_report_memory(images->map->job->diagnostics));
}
