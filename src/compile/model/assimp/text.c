#include "compile/model/assimp/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_digit(char character)
{
    return isdigit((unsigned char)character) != 0;
}

// What Notepad calls "Unicode", and what PowerShell writes.
static bool convert_utf16(CirImport *scene, CirSource *source)
{
    const uint8_t *bytes = (const uint8_t *)source->bytes;
    const size_t high = bytes[0] == 0xFF;
    utf8proc_uint8_t *text = CIR_IMPORT_NEW(scene, utf8proc_uint8_t, source->size * 2);
    if (text == NULL) {
        return false;
    }

    size_t size = 0;
    int32_t leading = 0;
    for (size_t i = 2; i + 1 < source->size; i += 2) {
        const int32_t unit = bytes[i + high] << 8 | bytes[i + 1 - high];
        if (unit >= 0xD800 && unit < 0xDC00) {
            leading = unit - 0xD800;
        } else {
            const bool is_trailing = unit >= 0xDC00 && unit < 0xE000;
            const int32_t character =
                is_trailing ? 0x10000 + (leading << 10) + unit - 0xDC00 : unit;
            size += (size_t)utf8proc_encode_char(character, text + size);
        }
    }

    *source = (CirSource){source->path, (const char *)text, size};
    return true;
}

// At anything but a whole number in a list of indices, assimp loops until memory runs out.
static bool check_collada_indices(CirImport *scene, const CirSource *source)
{
    // The comments before the meshes may hold paragraphs of HTML.
    const char *meshes = strstr(source->bytes, "<mesh");
    const char *first = meshes != NULL ? strstr(meshes, "<p>") : NULL;

    for (const char *at = first; at != NULL; at = strstr(at, "<p>")) {
        at += strlen("<p>");
        at += strspn(at, "0123456789+- \t\r\n");
        if (*at != '<' && *at != '\0') {
            return cir_report(scene->job->diagnostics, CIR_ERROR_SYNTAX,
                              cir_source_position(source, (size_t)(at - source->bytes)),
                              "a list of indices holds something that is not a whole number; "
                              "export the file again");
        }
    }
    return true;
}

// assimp fails on white space before the first number of a colour, so that goes inside the tag.
static bool close_up_collada_numbers(CirImport *scene, CirSource *source)
{
    char *text = cir_arena_copy(scene->job->arena, source->bytes, source->size);
    if (text == NULL) {
        return cir_import_fail(scene, CIR_ERROR_MEMORY, "out of memory");
    }

    for (char *end = strchr(text, '>'); end != NULL; end = strchr(end + 1, '>')) {
        const size_t gap = strspn(end + 1, " \t\r\n");
        const char next = end[gap + 1];
        const bool ends_start_tag = end > text && strchr("/-?]", end[-1]) == NULL;
        if (ends_start_tag && (is_digit(next) || next == '-' || next == '.')) {
            memmove(end, end + 1, gap);
            end += gap;
            *end = '>';
        }
    }
    source->bytes = text;
    return true;
}

// assimp would take the comma in `1,0` for a decimal point.
static bool space_out_x_commas(CirImport *scene, CirSource *source)
{
    char *text = CIR_IMPORT_NEW(scene, char, source->size * 2 + 1);
    if (text == NULL) {
        return false;
    }

    size_t size = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < source->size; i++) {
        const char character = source->bytes[i];
        text[size++] = character;
        is_quoted = character != '\n' && is_quoted != (character == '"');
        if (character == ',' && !is_quoted) {
            text[size++] = ' ';
        }
    }

    *source = (CirSource){source->path, text, size};
    return true;
}

bool cir_assimp_mend_text(CirImport *scene, CirSource *source)
{
    if (starts_with(source->bytes, "\xEF\xBB\xBF")) {
        source->bytes += 3;
        source->size -= 3;
    } else if ((starts_with(source->bytes, "\xFF\xFE") || starts_with(source->bytes, "\xFE\xFF")) &&
               !convert_utf16(scene, source)) {
        return false;
    }

    if (cir_path_has_extension(source->path, ".dae")) {
        return check_collada_indices(scene, source) && close_up_collada_numbers(scene, source);
    }

    // A .x file starts like `xof 0303txt `.
    const bool is_x_text = source->size > 12 && starts_with(source->bytes, "xof ") &&
                           starts_with(source->bytes + 8, "txt ");
    return !is_x_text || space_out_x_commas(scene, source);
}

// `at` is just after the keyword of a face, whose corners are like `1/2/3`.
static bool explain_obj_face(CirImport *scene, CirSource source, const char *at, const long *counts)
{
    static const char *const kinds[] = {"vertex", "UV", "normal"};
    size_t kind = 0;

    while (*at != '\0' && strchr("\r\n#", *at) == NULL) {
        if (!is_digit(*at) && *at != '-') {
            kind = *at++ == '/' ? CIR_MIN(kind + 1, 2) : 0;
            continue;
        }

        char *end;
        const long index = strtol(at, &end, 10);
        if (index == 0 || index > counts[kind] || index < -counts[kind]) {
            cir_diagnostics_error(scene->job->diagnostics, CIR_ERROR_FORMAT,
                                  cir_source_position(&source, (size_t)(at - source.bytes)),
                                  "there is no %s %ld: the file has %ld by this line, counted from "
                                  "1; export it again",
                                  kinds[kind], index, counts[kind]);
            return true;
        }
        at = end;
    }
    return false;
}

static bool explain_obj(CirImport *scene, CirSource source)
{
    static const char *const keywords[] = {"v", "vt", "vn"};
    long counts[CIR_COUNT(keywords)] = {0};

    for (const char *line = source.bytes; *line != '\0'; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        const size_t length = strcspn(line, " \t\r\n");
        for (uint32_t i = 0; i < CIR_COUNT(keywords); i++) {
            counts[i] += length == strlen(keywords[i]) && starts_with(line, keywords[i]);
        }
        if (length == 1 && strchr("flp", *line) != NULL &&
            explain_obj_face(scene, source, line + 1, counts)) {
            return true;
        }
    }
    return false;
}

static bool has_open_braces(const char *text)
{
    long depth = 0;
    for (; *text != '\0'; text++) {
        depth += (*text == '{') - (*text == '}');
    }
    return depth > 0;
}

bool cir_assimp_explain_failure(CirImport *scene, CirSource source)
{
    const bool is_binary = strlen(source.bytes) < source.size;
    if (is_binary) {
        return false;
    }

    CirError error;
    CirSource checked = source;
    if (!cir_source_open_text(&checked, &error) && strstr(source.bytes, "\n<<<<<<< ") != NULL) {
        cir_job_report(scene->job, &error);
        return true;
    }
    if (cir_path_has_extension(source.path, ".obj")) {
        return explain_obj(scene, source);
    }

    const bool is_cut_off =
        cir_path_has_extension(source.path, ".dae")
            ? strstr(source.bytes, "<COLLADA") != NULL && strstr(source.bytes, "</COLLADA>") == NULL
            : has_open_braces(source.bytes);
    if (is_cut_off) {
        cir_diagnostics_error(scene->job->diagnostics, CIR_ERROR_SYNTAX,
                              cir_source_position(&source, source.size - 1),
                              "the file is cut off: it ends in the middle of the model; copy or "
                              "export it again");
    }
    return is_cut_off;
}
