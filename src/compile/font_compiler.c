#include "compile/font_compiler.h"

#include "ui/text/font.h"
#include "ui/text/freetype.h"

static bool check_font(CirCompileJob *job, const CirSource *source)
{
    CirError error;
    CirFreeType freetype;
    const bool opens =
        cir_freetype_open(&freetype, job->heap, &error) &&
        cir_freetype_open_face(&freetype, source->bytes, source->size, &error) != NULL;
    cir_freetype_close(&freetype);

    return opens ||
           cir_report(job->diagnostics, error.code, CIR_IN_FILE(job->path), "%s", error.message);
}

static bool compile_file(CirCompileJob *job)
{
    CirSource source;
    if (!cir_job_read_bytes(job, job->path, CIR_NOWHERE, &source) || !check_font(job, &source)) {
        return false;
    }

    CirFont font = {0};
    CIR_SET_ITEMS(font.bytes, (const uint8_t *)source.bytes, (uint32_t)source.size);
    return cir_job_emit(job, &font);
}

static bool compile_chain(CirCompileJob *job)
{
    CirFont font = {0};
    if (!cir_job_read_value(job, cir_font_resource.data, &font)) {
        return false;
    }
    if (font.fonts.count == 0 || font.fonts.count > CIR_FONT_LONGEST_CHAIN) {
        return cir_report(job->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(job->path),
                          "\"fonts\" must list from 1 to %d files, not %u", CIR_FONT_LONGEST_CHAIN,
                          font.fonts.count);
    }

    for (uint32_t i = 0; i < font.fonts.count; i++) {
        const char *path = cir_name_text(CIR_ITEMS(font.fonts)[i]);
        if (cir_path_has_extension(path, ".font")) {
            return cir_report(job->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(job->path),
                              "\"%s\" is a chain itself; list its .ttf and .otf files here", path);
        }
    }
    return cir_job_emit(job, &font);
}

static bool compile_font(CirCompileJob *job)
{
    return cir_path_has_extension(job->path, ".font") ? compile_chain(job) : compile_file(job);
}

static void inspect_font(const void *data, CirBuffer *json)
{
    const CirFont *font = data;
    cir_buffer_format(json, "\"bytes\": %u, \"fonts\": %u", font->bytes.count, font->fonts.count);
}

const CirCompiler cir_font_compiler = {
    .type = &cir_font_resource,
    .compile = compile_font,
    .inspect = inspect_font,
};
