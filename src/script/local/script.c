#include "script/local/language.h"

#include "base/error_filter.h"

static const CirLocalLanguage *const languages[] = {&cir_local_lua, &cir_local_cplus};

static const CirLocalLanguage *language_of(const char *path)
{
    for (uint32_t i = 0; i < CIR_COUNT(languages); i++) {
        if (cir_path_has_extension(path, languages[i]->extension)) {
            return languages[i];
        }
    }
    return NULL;
}

// Gives the phase to put back.
static CirPhase begin_drawing(CirContext *context)
{
    const CirPhase outer_phase = context->phase;
    context->phase = CIR_PHASE_DRAW;
    return outer_phase;
}

static void report(CirLocalScript *script, const CirError *error)
{
    if (error->code != CIR_OK) {
        cir_diagnostics_add_once(script->context->diagnostics, &script->reported, CIR_SAME_CAUSE,
                                 error);
    }
}

static void start(CirLocalScript *script)
{
    CirContext *context = script->context;
    script->resource = cir_assets_acquire(context->assets, script->language->type, script->file);
    if (!cir_assets_wait(context->assets, script->resource)) {
        return;
    }

    CirError error;
    error.code = CIR_OK;
    script->version = cir_resource_version(script->resource);
    const CirPhase outer_phase = begin_drawing(context);
    script->is_broken = !script->language->start(script, &error);
    context->phase = outer_phase;
    if (script->is_broken) {
        report(script, &error);
    }
}

CirLocalScript *cir_local_script_create(CirContext *context, CirName file, CirError *error)
{
    const CirLocalLanguage *language = language_of(cir_name_text(file));
    if (language == NULL) {
        cir_error_set(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                      "the script \"%s\" must be a .lua or a .cplus file", cir_name_text(file));
        return NULL;
    }

    CirLocalScript *script = cir_heap_allocate(context->heap, sizeof *script);
    if (script == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    *script = (CirLocalScript){context, language, file, .is_broken = true,
                               .reported = {.heap = context->heap}};
    start(script);
    return script;
}

void cir_local_script_destroy(CirLocalScript *script)
{
    if (script == NULL) {
        return;
    }

    script->language->stop(script);
    cir_assets_release(script->context->assets, script->resource);
    cir_map_free(&script->reported);
    cir_heap_free(script->context->heap, script);
}

CirName cir_local_script_file(const CirLocalScript *script)
{
    return script->file;
}

bool cir_local_script_is_broken(const CirLocalScript *script)
{
    return script->is_broken;
}

bool cir_local_script_take_change(CirLocalScript *script)
{
    const uint32_t version = script->resource == NULL ? 0 : cir_resource_version(script->resource);
    const bool is_edited = version != script->version;
    script->version = version;

    const CirLocalLanguage *language = script->language;
    return (language->take_change != NULL && language->take_change(script)) || is_edited;
}

bool cir_local_script_check_function(CirLocalScript *script, const char *name,
                                     uint32_t argument_count, CirError *error)
{
    if (script->is_broken) {
        return cir_fail(error, CIR_ERROR_SCRIPT, CIR_NOWHERE, "\"%s\" is missing or has an error",
                        cir_name_text(script->file));
    }
    return script->language->check_function(script, name, argument_count, error);
}

void cir_local_script_call(CirLocalScript *script, const char *name, const CirAny *arguments,
                           uint32_t count)
{
    if (script->is_broken || script->has_run_away) {
        return;
    }

    CirError error;
    const CirPhase outer_phase = begin_drawing(script->context);
    const bool succeeded = script->language->call(script, name, arguments, count, &error);
    script->context->phase = outer_phase;
    if (!succeeded) {
        report(script, &error);
    }
}

void cir_local_script_pass_tick(CirLocalScript *script)
{
    if (!script->is_broken && script->language->pass_tick != NULL) {
        const CirPhase outer_phase = begin_drawing(script->context);
        script->language->pass_tick(script);
        script->context->phase = outer_phase;
    }
}

bool cir_local_script_read(CirLocalScript *script, const CirValueQuery *query, CirAny *value,
                           CirError *error)
{
    *value = (CirAny){0};
    if (script->is_broken || script->has_run_away) {
        return true;
    }

    const CirPhase outer_phase = begin_drawing(script->context);
    const bool succeeded = script->language->read(script, query, value, error);
    script->context->phase = outer_phase;
    return succeeded;
}

bool cir_local_script_write(CirLocalScript *script, const CirValuePath *path, CirAny value,
                            CirError *error)
{
    if (script->is_broken) {
        return true;
    }

    const CirPhase outer_phase = begin_drawing(script->context);
    const bool succeeded = script->language->write(script, path, value, error);
    script->context->phase = outer_phase;
    return succeeded;
}

bool cir_local_read_state(CirContext *context, const CirValueQuery *query, CirAny *value,
                          CirError *error)
{
    *value = (CirAny){0};
    const CirPhase outer_phase = begin_drawing(context);
    const bool succeeded = cir_local_lua_read_state(context, query, value, error);
    context->phase = outer_phase;
    return succeeded;
}
