#include "asset/errands.h"

#include "asset/bundle.h"
#include "asset/progress.h"
#include "asset/tether.h"
#include "base/map.h"
#include "base/schema_pack.h"
#include "base/text.h"

// The maps outlast a compiler that crashes, whose successor goes over the same ground.
typedef struct Errand {
    CirDiagnostics *diagnostics;
    CirTether *tether;
    CirMap shown;    // For cir_error_is_new.
    CirMap compiled; // From each unit that was not cached to whether it succeeded.
    CirProgress progress;
    bool shows_progress;
} Errand;

static bool start_errand(Errand *errand, const CirAssetsDesc *desc)
{
    if (cir_project_is_bundle(desc->project)) {
        return cir_report(desc->diagnostics, CIR_ERROR_TYPE, CIR_IN_FILE(desc->project),
                          "this is a packed game, which has no sources; name its project");
    }

    CirAssetsDesc unwatched = *desc;
    unwatched.no_reload = true;

    CirError error;
    *errand = (Errand){.diagnostics = desc->diagnostics,
                       .tether = cir_tether_create(&unwatched, &error),
                       .shown = {.heap = desc->heap},
                       .compiled = {.heap = desc->heap}};
    if (errand->tether == NULL) {
        cir_diagnostics_add(desc->diagnostics, &error);
    }
    return errand->tether != NULL;
}

static void end_errand(Errand *errand)
{
    cir_tether_destroy(errand->tether);
    cir_map_free(&errand->shown);
    cir_map_free(&errand->compiled);
}

static void report(Errand *errand, const CirError *error)
{
    if (cir_error_is_new(&errand->shown, CIR_SAME_TEXT, error)) {
        cir_progress_clear(&errand->shows_progress);
        cir_diagnostics_add(errand->diagnostics, error);
    }
}

static void follow(Errand *errand, const CirMessage *message)
{
    for (uint32_t i = 0; i < message->notes.count; i++) {
        const CirError error = cir_note_to_error(&CIR_ITEMS(message->notes)[i]);
        report(errand, &error);
    }

    const CirName unit = cir_name(cir_text(&message->unit));
    if (message->kind == CIR_MESSAGE_STARTED) {
        errand->progress = (CirProgress){unit, message->done_count, message->unit_count};
        cir_progress_show(&errand->shows_progress, errand->progress);
        if (!cir_map_put(&errand->compiled, unit, (CirMapValue){0})) {
            (void)cir_report_memory(errand->diagnostics);
        }
    } else if (message->kind == CIR_MESSAGE_PROGRESS) {
        errand->progress.unit = unit;
        errand->progress.fraction = message->fraction;
        cir_progress_show(&errand->shows_progress, errand->progress);
    } else if (message->kind == CIR_MESSAGE_RESULT && cir_map_find(&errand->compiled, unit)) {
        cir_map_find(&errand->compiled, unit)->number = message->text.span.count > 0;
    }
}

// Gives the DONE message, or NULL after reporting why there is none.
static const CirMessage *run_errand(Errand *errand, const CirMessage *request)
{
    for (;;) {
        CirError error;
        const CirMessage *message = NULL;
        const CirTetherEvent event = cir_tether_receive(errand->tether, &message, &error);

        if (event == CIR_TETHER_STARTED) {
            cir_tether_send(errand->tether, request);
            continue;
        }
        if (event != CIR_TETHER_MESSAGE) {
            report(errand, &error);
            return NULL;
        }

        follow(errand, message);
        if (message->kind == CIR_MESSAGE_DONE) {
            cir_progress_clear(&errand->shows_progress);
            return message;
        }
    }
}

bool cir_errand_build(const CirAssetsDesc *desc, CirBuildCounts *counts)
{
    return cir_errand_build_shard(desc, (CirShard){0}, counts);
}

bool cir_errand_build_shard(const CirAssetsDesc *desc, CirShard shard, CirBuildCounts *counts)
{
    *counts = (CirBuildCounts){0};
    Errand errand;
    if (!start_errand(&errand, desc)) {
        return false;
    }

    const CirMessage *done =
        run_errand(&errand, &(CirMessage){.kind = CIR_MESSAGE_BUILD, .shard = shard});
    for (uint32_t i = 0; i < errand.compiled.capacity; i++) {
        const CirMapSlot *slot = &errand.compiled.slots[i];
        counts->compiled += slot->key != 0 && slot->value.number != 0;
    }
    if (done != NULL && done->done_count > counts->compiled) {
        counts->cached = done->done_count - counts->compiled;
    }

    const bool is_done = done != NULL;
    end_errand(&errand);
    return is_done;
}

bool cir_errand_inspect(const CirAssetsDesc *desc, const char *typed, CirBuffer *json)
{
    Errand errand;
    if (!start_errand(&errand, desc)) {
        return false;
    }

    CirName name;
    CirError error;
    const CirMessage *done = NULL;
    if (cir_roots_name_file(cir_tether_roots(errand.tether), typed, &name, &error)) {
        done = run_errand(&errand, &(CirMessage){.kind = CIR_MESSAGE_INSPECT,
                                                 .unit = cir_text_borrow(cir_name_text(name))});
    } else {
        report(&errand, &error);
    }

    const bool is_described = done != NULL && done->text.span.count > 0;
    if (is_described) {
        cir_buffer_write_text(json, cir_text(&done->text));
    }
    end_errand(&errand);
    return is_described && (!json->failed || cir_report_memory(desc->diagnostics));
}

const CirUses *cir_errand_survey(const CirAssetsDesc *desc, CirBuffer *storage)
{
    Errand errand;
    if (!start_errand(&errand, desc)) {
        return NULL;
    }

    const CirMessage *done = run_errand(&errand, &(CirMessage){.kind = CIR_MESSAGE_SURVEY});
    const bool is_done = done != NULL && done->block.count > 0;
    if (is_done) {
        cir_buffer_write(storage, CIR_ITEMS(done->block), done->block.count);
    }
    end_errand(&errand);
    if (!is_done || (storage->failed && !cir_report_memory(desc->diagnostics))) {
        return NULL;
    }

    CirError error;
    if (!cir_schema_verify(NULL, &cir_type_uses, storage->bytes, storage->size, &error)) {
        cir_diagnostics_add(desc->diagnostics, &error);
        return NULL;
    }
    return (const CirUses *)storage->bytes;
}
