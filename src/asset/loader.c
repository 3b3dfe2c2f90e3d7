// The thread that listens to the compiler, and loads what it has made.
#include "asset/stock.h"

#include <stdio.h>

#include "asset/inquiry.h"
#include "asset/resource_name.h"
#include "base/error_filter.h"
#include "base/log.h"
#include "base/name.h"

static void resend_requests(CirAssets *assets)
{
    // A new compiler counts edits from the start.
    cir_map_clear(&assets->shown);
    assets->shown_serial = 0;
    for (uint32_t i = 0; i < assets->edit_notes.count; i++) {
        assets->edit_notes.items[i].serial = 0;
    }
    assets->has_started = true;
    if (assets->languages != 0) {
        cir_stock_send_languages(assets);
    }
    cir_inquiry_resend_overrides(assets);

    for (uint32_t i = 0; i < assets->units.capacity; i++) {
        if (assets->units.slots[i].key != 0) {
            cir_stock_request(assets, assets->units.slots[i].value.pointer, false);
        }
    }
    if (assets->refresh_done != assets->refresh_asked) {
        cir_inquiry_resend_question(assets);
    }
}

// NULL for an empty slot.
static CirStockUnit *unit_at(const CirAssets *assets, uint32_t slot)
{
    return assets->units.slots[slot].key == 0 ? NULL : assets->units.slots[slot].value.pointer;
}

void cir_loader_give_up(CirAssets *assets)
{
    assets->has_no_compiler = true;
    assets->refresh_done = assets->refresh_asked;

    // These have no file, so answering them adds no unit to the map that is being walked.
    for (uint32_t i = 0; i < assets->units.capacity; i++) {
        CirStockUnit *unit = unit_at(assets, i);
        if (unit != NULL) {
            unit->is_expected = false;
        }
        if (unit != NULL && !unit->is_answered) {
            cir_stock_answer(assets, unit);
        }
    }
}

// Says whether there were any.
static bool forget_faults(CirAssets *assets, const CirStockUnit *unit)
{
    const uint32_t count = assets->faults.count;

    // Removing an entry may move another into its slot.
    for (uint32_t i = 0; i < assets->faults.capacity; i++) {
        const CirMapSlot *slot = &assets->faults.slots[i];
        while (slot->key != 0 && slot->value.number == unit->name) {
            cir_map_remove(&assets->faults, slot->key);
        }
    }
    return assets->faults.count < count;
}

static void report_notes(CirAssets *assets, const CirStockUnit *unit, const CirMessage *result)
{
    // Content that names such a file has warned of it already, at the line that names it.
    const bool is_excused = result->is_missing && unit->type != NULL && unit->type->has_placeholder;
    if (is_excused && !unit->is_acquired) {
        return;
    }
    if (result->is_missing && unit->blame.is_optional) {
        return;
    }

    for (uint32_t i = 0; i < result->notes.count; i++) {
        CirUnitNote note = {unit->name, result->serial,
                            cir_note_to_error(&CIR_ITEMS(result->notes)[i])};
        if (!unit->is_answered && !note.error.is_warning) {
            cir_stock_blame(assets, unit->blame, &note.error);
        }

        note.error.is_warning |= is_excused;
        if (!note.error.is_warning && !cir_map_put(&assets->faults, cir_error_hash(&note.error),
                                                   (CirMapValue){.number = unit->name})) {
            assets->ran_out_of_memory = true;
        }

        CirUnitNote *held =
            unit->is_answered ? CIR_ARRAY_PUSH(assets->heap, assets->edit_notes) : NULL;
        if (held != NULL) {
            *held = note;
        } else {
            cir_stock_report_note(assets, &note);
        }
    }
}

// Takes a RESULT that has output, or a DRAFT.
static CirSharedFile *load_file(CirAssets *assets, const CirMessage *message, CirError *error)
{
    CirSharedFile *file = cir_heap_allocate(assets->heap, sizeof *file);
    if (file == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    file->user_count = 1;
    const bool is_loaded =
        message->block.count > 0
            ? cir_block_file_copy(&file->file, assets->heap, assets->registry,
                                  CIR_ITEMS(message->block), message->block.count, error)
            : cir_block_file_load(&file->file, assets->heap, assets->registry,
                                  cir_text(&message->text), error);
    if (!is_loaded) {
        cir_stock_release_file(assets, file);
        return NULL;
    }
    return file;
}

static void report_unloadable(CirAssets *assets, const CirStockUnit *unit, const CirError *cause)
{
    const CirPath location = cir_assets_locate(assets, cir_name_text(unit->name));

    CirError error;
    cir_error_set(&error, cause->code, CIR_IN_FILE(location.text),
                  "what this compiled to does not load: %s", cause->message);
    cir_stock_report(assets, &error);
}

// A file that is put back as it was reloads nothing, and its error would seem to stand.
static void log_mend(const CirStockUnit *unit)
{
    cir_log(CIR_LOG_INFO, "%s is mended", cir_resource_name_path(cir_name_text(unit->name)).text);
}

static void follow_result(CirStockUnit *unit, const CirMessage *result, bool has_output)
{
    const bool is_draft = result->kind == CIR_MESSAGE_DRAFT;
    unit->is_expected = is_draft || result->is_provisional;
    unit->work.has_draft = is_draft;
    unit->work.has_failed = !has_output;
}

// Takes a RESULT or a DRAFT. Gives up the lock while it reads, so the unit may be gone by the end.
static void receive_result(CirAssets *assets, const CirMessage *result)
{
    const CirName name = cir_name_hash(cir_text(&result->unit));
    CirStockUnit *unit = cir_map_pointer(&assets->units, name);
    if (unit == NULL) {
        return;
    }

    const bool has_output = result->text.span.count > 0 || result->block.count > 0;
    if (unit->is_answered && unit->key == result->key) {
        follow_result(unit, result, has_output);
        return;
    }

    CirError error = {0};
    cir_mutex_unlock(&assets->mutex);
    CirSharedFile *file = has_output ? load_file(assets, result, &error) : NULL;
    cir_mutex_lock(&assets->mutex);

    unit = cir_map_pointer(&assets->units, name);
    if (unit == NULL) {
        cir_stock_release_file(assets, file);
        return;
    }

    const bool is_damaged = has_output && file == NULL;
    if (is_damaged && result->kind == CIR_MESSAGE_DRAFT) {
        return;
    }
    if (is_damaged && !result->is_forced) {
        cir_stock_request(assets, unit, true);
        return;
    }

    follow_result(unit, result, file != NULL);
    assets->is_edited |= unit->is_answered && !cir_stock_is_background(unit);
    if (forget_faults(assets, unit) && file != NULL) {
        log_mend(unit);
    }
    report_notes(assets, unit, result);
    if (is_damaged) {
        report_unloadable(assets, unit, &error);
    }

    unit->key = result->key;
    if (file != NULL) {
        cir_stock_release_file(assets, unit->file);
        unit->file = file;
        unit->edited = cir_name(cir_text(&result->edited));
        unit->edit_serial = result->serial;
    }
    if (file != NULL || !unit->is_answered) {
        cir_stock_answer(assets, unit);
    }
}

static bool add_follower(CirAssets *assets, CirStockUnit *leader, CirName follower)
{
    for (uint32_t i = 0; i < leader->followers.count; i++) {
        if (leader->followers.items[i] == follower) {
            return true;
        }
    }

    CirName *added = CIR_ARRAY_PUSH(assets->heap, leader->followers);
    if (added != NULL) {
        *added = follower;
    }
    return added != NULL;
}

// NULL if the text names none that is in use.
static CirStockUnit *find_unit(const CirAssets *assets, const CirText *text)
{
    const CirName name = cir_name_hash(cir_text(text));
    return name == 0 ? NULL : cir_map_pointer(&assets->units, name);
}

static void receive_expected(CirAssets *assets, const CirMessage *message)
{
    CirStockUnit *unit = find_unit(assets, &message->unit);
    CirStockUnit *leader = find_unit(assets, &message->text);
    if (unit == NULL) {
        return;
    }

    unit->is_expected = true;
    unit->work = (CirBackgroundWork){.has_draft = unit->work.has_draft};
    if (leader != NULL && !add_follower(assets, leader, unit->name)) {
        assets->ran_out_of_memory = true;
    }
}

static void receive_started(CirAssets *assets, const CirMessage *message)
{
    const CirName name = cir_name(cir_text(&message->unit));
    assets->progress = (CirProgress){name, message->done_count, message->unit_count};

    CirStockUnit *unit = find_unit(assets, &message->unit);
    if (unit != NULL) {
        unit->work.has_begun = true;
    }
}

static void receive_progress(CirAssets *assets, const CirMessage *message)
{
    CirStockUnit *unit = find_unit(assets, &message->unit);
    if (unit != NULL) {
        unit->is_expected = true;
        unit->work.fraction = message->fraction;
        snprintf(unit->work.step, sizeof unit->work.step, "%s", cir_text(&message->text));
        assets->progress.unit = unit->name;
        assets->progress.fraction = message->fraction;
    }
}

static void receive(CirAssets *assets, const CirMessage *message)
{
    cir_inquiry_listen(assets, message);
    if (message->kind == CIR_MESSAGE_STARTED) {
        receive_started(assets, message);
    } else if (message->kind == CIR_MESSAGE_RESULT || message->kind == CIR_MESSAGE_DRAFT) {
        receive_result(assets, message);
    } else if (message->kind == CIR_MESSAGE_WARNING && message->notes.count > 0) {
        const CirError warning = cir_note_to_error(CIR_ITEMS(message->notes));
        cir_stock_report(assets, &warning);
    } else if (message->kind == CIR_MESSAGE_EXPECTED) {
        receive_expected(assets, message);
    } else if (message->kind == CIR_MESSAGE_PROGRESS) {
        receive_progress(assets, message);
    } else if (message->kind == CIR_MESSAGE_DONE) {
        assets->refresh_done = message->serial;
    }
}

static void run(void *context)
{
    CirAssets *assets = context;

    for (CirTetherEvent event = CIR_TETHER_STARTED; event != CIR_TETHER_FAILED;) {
        CirError error;
        const CirMessage *message = NULL;
        event = cir_tether_receive(assets->tether, &message, &error);
        if (event == CIR_TETHER_STOPPED) {
            return;
        }

        cir_mutex_lock(&assets->mutex);
        if (event == CIR_TETHER_STARTED) {
            resend_requests(assets);
        } else if (event == CIR_TETHER_MESSAGE) {
            receive(assets, message);
        } else {
            cir_stock_report(assets, &error);
            cir_loader_give_up(assets);
        }

        if (assets->first_arrival != NULL || assets->is_edited || assets->errors.count > 0 ||
            assets->edit_notes.count > 0 || assets->ran_out_of_memory) {
            atomic_store(&assets->has_news, true);
        }
        cir_condition_wake_all(&assets->changed);
        cir_mutex_unlock(&assets->mutex);
    }
}

bool cir_loader_start(CirAssets *assets, CirError *error)
{
    assets->has_loader = cir_thread_start(&assets->loader, run, assets, error);
    return assets->has_loader;
}

void cir_loader_stop(CirAssets *assets)
{
    if (assets->has_loader) {
        cir_tether_stop(assets->tether);
        cir_thread_join(&assets->loader);
        assets->has_loader = false;
    }
}
