#include "compile/shader/effect.h"

#include "base/name.h"
#include "compile/render/known_settings.h"

#define STOCK_PASSES "core/shaders/passes.shader"

static bool report_no_passes(CirCompileJob *job, const CirShaderSource *source)
{
    if (source->extend.name != 0) {
        return cir_report(job->diagnostics, CIR_ERROR_VALUE,
                          ((CirPosition){job->path, source->extend.place}),
                          "neither this shader nor \"%s\" has passes, so it would draw nothing; "
                          "add extend = \"" STOCK_PASSES "\" there",
                          cir_name_text(source->extend.name));
    }

    const bool has_surface = source->surface.file.name != 0;
    const CirPosition position = {job->path,
                                  has_surface ? source->surface.file.place : (CirPlace){1, 1}};
    return cir_report(job->diagnostics, CIR_ERROR_VALUE, position,
                      "this shader has no passes, so it would draw nothing; add extend = "
                      "\"" STOCK_PASSES "\", or \"passes\" of its own");
}

static bool brings_glsl(const CirShaderSource *source, CirName path)
{
    bool found = (source->surface.file.name != 0 && source->surface.path == path) ||
                 (source->deform.file.name != 0 && source->deform.path == path) ||
                 (source->tessellation.place.line != 0 && source->tessellation.path == path);
    for (uint32_t i = 0; i < source->passes.count; i++) {
        found |= CIR_ITEMS(source->passes)[i].path == path;
    }
    return found;
}

// Inherited GLSL may read a setting, whose place a parameter or texture of that name then takes.
static bool warn_unless_setting(CirCompileJob *job, const CirKnownSettings *known, CirWord key)
{
    for (size_t i = 0; i < known->settings.count; i++) {
        if (known->settings.items[i].key.name == key.name) {
            return false;
        }
    }

    cir_warn(job->diagnostics, CIR_ERROR_VALUE, (CirPosition){job->path, key.place},
             "nothing reads \"%s\", because this shader names no GLSL of its own; add surface = "
             "\"FILE.glsl\", or a \"deform\"",
             cir_name_text(key.name));
    return true;
}

// One warning is enough, since one key mends them all.
static void warn_of_first_unread(CirCompileJob *job, const CirShaderSource *source,
                                 const CirKnownSettings *known)
{
    for (uint32_t i = source->inherited_parameters; i < source->parameters.count; i++) {
        if (warn_unless_setting(job, known, CIR_ITEMS(source->parameters)[i].key)) {
            return;
        }
    }
    for (uint32_t i = source->inherited_textures; i < source->textures.count; i++) {
        if (warn_unless_setting(job, known, CIR_ITEMS(source->textures)[i].key)) {
            return;
        }
    }
}

bool cir_shader_check_effect(CirCompileJob *job, const CirShaderSource *source)
{
    if (source->passes.count == 0) {
        return report_no_passes(job, source);
    }

    const bool declares_more = source->parameters.count > source->inherited_parameters ||
                               source->textures.count > source->inherited_textures;
    if (!declares_more || brings_glsl(source, cir_name(job->path))) {
        return true;
    }

    CirKnownSettings known = {0};
    const bool has_room = cir_known_settings_add(job, "core/pipelines", &known) &&
                          cir_known_settings_add(job, "", &known);
    if (has_room) {
        warn_of_first_unread(job, source, &known);
    }
    cir_known_settings_free(job, &known);
    return has_room;
}
