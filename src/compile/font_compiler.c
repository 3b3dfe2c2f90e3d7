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

static bool compile_font(CirCompileJob *job)
{
    CirSource source;
    if (!cir_job_read_bytes(job, job->path, CIR_NOWHERE, &source) || !check_font(job, &source)) {
        return false;
    }

    CirFont font = {0};
    CIR_SET_ITEMS(font.bytes, (const uint8_t *)source.bytes, (uint32_t)source.size);
    return cir_job_emit(job, &font);
}

static void inspect_font(const void *data, CirBuffer *json)
{
    const CirFont *font = data;
    cir_buffer_format(json, "\"bytes\": %u", font->bytes.count);
}

const CirCompiler cir_font_compiler = {
    .type = &cir_font_resource,
    .compile = compile_font,
    .inspect = inspect_font,
};
