#include "compile/light/compiler.h"

#include "compile/light/bake.h"
#include "compile/light/naming.h"
#include "compile/light/scenery.h"
#include "compile/physics/check.h"

// A preview is too quick to count towards the progress.
static bool report_preview(void *user, float done)
{
    (void)done;
    cir_job_progress(user, "preview", 0);
    return !cir_job_is_cancelled(user);
}

static bool report_tracing(void *user, float done)
{
    cir_job_progress(user, "tracing", done);
    return !cir_job_is_cancelled(user);
}

static bool bake(CirCompileJob *job, const CirBakeDesc *desc,
                 bool (*emit)(CirCompileJob *job, const void *value))
{
    CirArena arena = {.heap = job->heap};
    CirError error = {0};
    CirBakedLight baked;
    const bool is_baked = cir_bake_light(&arena, desc, &baked, &error);
    if (!is_baked && !cir_job_is_cancelled(job)) {
        cir_diagnostics_error(job->diagnostics, error.code, CIR_IN_FILE(job->path), "%s",
                              error.message);
    }

    const bool is_emitted = is_baked && emit(job, &baked);
    cir_arena_free(&arena);
    return is_emitted;
}

static bool compile(CirCompileJob *job)
{
    const CirLevelData *level = cir_job_need(job, &cir_level_resource, cir_name(job->path));
    if (level == NULL) {
        return false;
    }

    // An edit may have taken the bake out, while a running game has yet to let go of it.
    const uint32_t owner = cir_light_find_owner(level, job->path);
    if (owner == level->entities.count) {
        return cir_job_emit(job, &(CirBakedLight){0});
    }

    CirBakeScene scene;
    if (!cir_bake_gather_scenery(job, level, owner, &scene) || cir_job_is_cancelled(job)) {
        return false;
    }

    const CirBakeSettings *settings =
        cir_level_component_value(&CIR_ITEMS(level->entities)[owner], &cir_baked_light_component);
    if (settings->quality != CIR_BAKE_PREVIEW && cir_job_wants_drafts(job)) {
        CirBakeDesc preview = {&scene, *settings, job->jobs, report_preview, job};
        preview.settings.quality = CIR_BAKE_PREVIEW;
        if (!bake(job, &preview, cir_job_emit_draft)) {
            return false;
        }
    }
    return bake(job, &(CirBakeDesc){&scene, *settings, job->jobs, report_tracing, job},
                cir_job_emit);
}

const CirCompiler cir_light_compiler = {
    .type = &cir_baked_light_resource,
    .extensions = CIR_EXTENSIONS(".level", ".map"),
    .option = CIR_LIGHT_OPTION,
    .compile = compile,
    .is_background = true,
};
