#include "cli/testing/pictures.h"

#include <inttypes.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "app/results.h"
#include "base/log.h"
#include "base/source.h"
#include "platform/files.h"

typedef struct Comparison {
    const CirPictureCheck *check;
    const CirPicture *actual;
    CirPath reference_path;
    CirPath actual_path;
    CirPath difference_path;
    CirBuffer file;
    CirBuffer pixels; // The reference's, and then the difference picture's.
} Comparison;

static CirPath path_of(const CirPictureCheck *check, const char *name, const char *ending)
{
    return cir_path_append(check->project,
                           cir_path_format("tests/pictures/%s%s", name, ending).text);
}

static bool fail_unreadable(const Comparison *comparison, const char *why, CirError *error)
{
    return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "cannot read \"%s\": %s",
                    comparison->reference_path.text, why);
}

static bool decode_reference(Comparison *comparison, png_image *image, CirError *error)
{
    const CirPicture *actual = comparison->actual;
    if (!png_image_begin_read_from_memory(image, comparison->file.bytes, comparison->file.size)) {
        return fail_unreadable(comparison, image->message, error);
    }
    if (image->width != actual->width || image->height != actual->height) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the picture is %" PRIu32 "x%" PRIu32 ", but \"%s\" is %" PRIu32
                        "x%" PRIu32,
                        actual->width, actual->height, comparison->reference_path.text,
                        image->width, image->height);
    }

    image->format = PNG_FORMAT_RGBA;
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    void *pixels =
        cir_buffer_extend(&comparison->pixels, (size_t)actual->width * actual->height * 4);
    if (pixels == NULL) {
        return cir_fail_memory(error);
    }
    return png_image_finish_read(image, NULL, pixels, 0, NULL) ||
           fail_unreadable(comparison, image->message, error);
}

static bool read_reference(Comparison *comparison, CirError *error)
{
    const char *path = comparison->reference_path.text;
    if (cir_file_info(path).kind == CIR_FILE_ABSENT) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE,
                        "there is no reference picture \"%s\"", path);
    }

    CirError cause;
    CirBuffer *file = &comparison->file;
    if (!cir_file_read(path, file, &cause) ||
        !cir_source_check_present(&(CirSource){path, cir_buffer_text(file), file->size}, &cause)) {
        return fail_unreadable(comparison, cause.message, error);
    }

    png_image image = {.version = PNG_IMAGE_VERSION};
    const bool decoded = decode_reference(comparison, &image, error);
    png_image_free(&image);
    return decoded;
}

static uint32_t distance_between(const uint8_t *left, const uint8_t *right)
{
    int distance = 0;
    for (int channel = 0; channel < 3; channel++) {
        distance = CIR_MAX(distance, abs(left[channel] - right[channel]));
    }
    return (uint32_t)distance;
}

// Paints over the reference: red where the two differ, and a dim grey copy of it elsewhere.
static bool compare(Comparison *comparison, CirError *error)
{
    const CirPicture *actual = comparison->actual;
    uint32_t differing_count = 0;
    uint32_t greatest = 0;

    for (size_t i = 0; i < comparison->pixels.size; i += 4) {
        uint8_t *pixel = &comparison->pixels.bytes[i];
        const uint32_t distance = distance_between(pixel, &actual->pixels[i]);
        const bool differs = distance > comparison->check->tolerance;
        differing_count += differs;
        greatest = CIR_MAX(greatest, distance);

        const uint8_t grey = differs ? 0 : (uint8_t)((pixel[0] + pixel[1] + pixel[2]) / 9);
        memcpy(pixel, (uint8_t[]){differs ? 255 : grey, grey, grey, 255}, 4);
    }
    if (differing_count <= comparison->check->pixels) {
        return true;
    }

    const CirPicture difference = {comparison->pixels.bytes, actual->width, actual->height};
    const char *path = comparison->difference_path.text;
    return cir_write_png(comparison->pixels.heap, &difference, path, error) &&
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "%" PRIu32 " pixels differ from the reference by more than %" PRIu32
                    ", the worst by %" PRIu32 "; they are red in \"%s\"",
                    differing_count, comparison->check->tolerance, greatest, path);
}

static bool settle_mismatch(const Comparison *comparison, const CirError *mismatch, CirError *error)
{
    const bool accepts = comparison->check->accepts;
    const char *path = accepts ? comparison->reference_path.text : comparison->actual_path.text;

    CirError cause;
    if (!cir_folder_make(cir_path_folder(path).text, &cause) ||
        !cir_write_png(comparison->file.heap, comparison->actual, path, &cause)) {
        return cir_fail(error, cause.code, CIR_NOWHERE, "%s; no picture in \"%s\": %s",
                        mismatch->message, path, cause.message);
    }
    if (!accepts) {
        return cir_fail(error, mismatch->code, CIR_NOWHERE,
                        "%s; if \"%s\" is right, run again with --accept", mismatch->message,
                        cir_path_file_name(path));
    }

    cir_file_remove(comparison->difference_path.text);
    cir_log(CIR_LOG_INFO, "accepted %s", path);
    return true;
}

bool cir_picture_check(CirHeap *heap, const CirPicture *picture, const CirPictureCheck *check,
                       CirError *error)
{
    CirPath name = cir_path_normalize(check->name);
    if (cir_path_has_extension(name.text, ".png")) {
        name.text[strlen(name.text) - strlen(".png")] = '\0';
    }
    if (name.text[0] == '\0' || cir_path_leaves_root(name.text)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" cannot name a picture; give a name within tests/pictures",
                        check->name);
    }

    Comparison comparison = {
        .check = check,
        .actual = picture,
        .reference_path = path_of(check, name.text, ".png"),
        .actual_path = path_of(check, name.text, ".actual.png"),
        .difference_path = path_of(check, name.text, ".difference.png"),
        .file.heap = heap,
        .pixels.heap = heap,
    };
    cir_file_remove(comparison.actual_path.text);
    cir_file_remove(comparison.difference_path.text);

    CirError mismatch;
    const bool matches = read_reference(&comparison, &mismatch) && compare(&comparison, &mismatch);
    cir_buffer_free(&comparison.file);
    cir_buffer_free(&comparison.pixels);
    return matches || settle_mismatch(&comparison, &mismatch, error);
}
