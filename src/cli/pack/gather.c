// Asks the compiler for each item as a running game would, and follows what the answers name.
#include "cli/pack/packing.h"

#include <string.h>

#include "asset/progress.h"
#include "asset/resource_name.h"
#include "asset/shader.h"
#include "asset/tether.h"
#include "asset/variants.h"
#include "base/name.h"
#include "base/text.h"

// The compiler is in one language at a time, so the items of each are asked for in a round.
typedef struct Gathering {
    CirPacking *packing;
    CirTether *tether;
    CirName language;
    uint32_t next; // The first item that this round has not looked at.
    uint32_t awaited_count;
    bool has_compiler;
    bool shows_progress;
} Gathering;

CirPackItem *cir_packing_find(const CirPacking *packing, CirName unit, CirName language)
{
    return cir_map_pointer(&packing->by_key, cir_pack_key(unit, language));
}

// NULL when memory runs out.
static CirPackItem *find_or_add(CirPacking *packing, CirPackItem wanted)
{
    CirPackItem *item = cir_packing_find(packing, wanted.unit, wanted.language);
    if (item != NULL) {
        item->is_guess &= wanted.is_guess;
        return item;
    }

    item = cir_arena_copy(&packing->arena, &wanted, sizeof wanted);
    CirPackItem **listed = item == NULL ? NULL : CIR_ARRAY_PUSH(packing->heap, packing->items);
    if (listed != NULL) {
        *listed = item;
    }
    const uint64_t key = cir_pack_key(wanted.unit, wanted.language);
    if (listed == NULL || !cir_map_put(&packing->by_key, key, (CirMapValue){.pointer = item})) {
        packing->ran_out_of_memory = true;
        return NULL;
    }
    return item;
}

void cir_packing_want(CirPacking *packing, CirPackItem *user, CirName resource,
                      const CirResourceType *type, bool is_guess)
{
    const CirName unit = cir_name(cir_resource_name_unit(cir_name_text(resource)).text);
    if (resource == 0 || unit == 0) {
        return;
    }
    find_or_add(packing, (CirPackItem){unit, 0, unit == resource ? type : NULL, is_guess});

    CirName *lead = user == NULL ? NULL : CIR_ARRAY_PUSH(packing->heap, user->leads);
    if (lead != NULL) {
        *lead = unit;
    }
    packing->ran_out_of_memory |= user != NULL && lead == NULL;
}

static void follow_references(CirPacking *packing, CirPackItem *item, const CirBlock *block)
{
    // A shader has programs for every pipeline, and the game needs only those of its own.
    const bool is_shader = block->type == cir_name_hash(cir_shader_resource.name);

    for (uint32_t i = 0; i < block->reference_count; i++) {
        const CirReference *reference = &block->references[i];
        if (!(is_shader && reference->is_lazy)) {
            cir_packing_want(packing, item, reference->name,
                             cir_resource_type_named(packing->assets.registry, reference->type),
                             false);
        }
    }
}

static void keep_error(CirPacking *packing, CirPackItem *item, const CirError *error)
{
    CirError *kept = CIR_ARRAY_PUSH(packing->heap, item->errors);
    if (kept != NULL) {
        *kept = *error;
    }
    packing->ran_out_of_memory |= kept == NULL;
}

static void take_result(CirPacking *packing, CirPackItem *item, const CirMessage *result)
{
    const bool is_excused = result->is_missing && item->type != NULL && item->type->has_placeholder;
    for (uint32_t i = 0; !is_excused && i < result->notes.count; i++) {
        const CirError error = cir_note_to_error(&CIR_ITEMS(result->notes)[i]);
        if (!error.is_warning) {
            keep_error(packing, item, &error);
        }
    }
    if (result->text.span.count == 0) {
        return;
    }

    CirError error;
    item->has_blocks = cir_block_file_load(&item->file, packing->heap, packing->assets.registry,
                                           cir_text(&result->text), &error);
    if (!item->has_blocks) {
        cir_diagnostics_error(packing->diagnostics, error.code,
                              CIR_IN_FILE(cir_text(&result->text)),
                              "%s; remove this file of the cache, and pack again", error.message);
        return;
    }

    for (uint32_t i = 0; i < item->file.blocks.count; i++) {
        follow_references(packing, item, &item->file.blocks.items[i]);
    }
    cir_packing_derive(packing, item);
}

static void ask_for_new(Gathering *gathering)
{
    const CirPacking *packing = gathering->packing;
    for (; gathering->next < packing->items.count; gathering->next++) {
        CirPackItem *item = packing->items.items[gathering->next];
        if (item->is_answered || item->language != gathering->language) {
            continue;
        }

        const CirName type = item->type == NULL ? 0 : cir_name_hash(item->type->name);
        cir_tether_send(gathering->tether,
                        &(CirMessage){.kind = CIR_MESSAGE_REQUEST,
                                      .unit = cir_text_borrow(cir_name_text(item->unit)),
                                      .type = type});
        item->is_asked = true;
        gathering->awaited_count++;
    }
}

static void start_round(Gathering *gathering)
{
    const CirText codes = cir_text_borrow(cir_name_text(gathering->language));
    cir_tether_send(gathering->tether, &(CirMessage){.kind = CIR_MESSAGE_LANGUAGES, .text = codes});
    gathering->next = 0;
    gathering->awaited_count = 0;
    ask_for_new(gathering);
}

static void receive(Gathering *gathering, const CirMessage *message)
{
    const CirName unit = cir_name(cir_text(&message->unit));
    if (message->kind == CIR_MESSAGE_STARTED) {
        cir_progress_show(&gathering->shows_progress,
                          (CirProgress){unit, message->done_count, message->unit_count});
    }

    CirPackItem *item = cir_packing_find(gathering->packing, unit, gathering->language);
    if (message->kind == CIR_MESSAGE_RESULT && !message->is_provisional && item != NULL &&
        item->is_asked && !item->is_answered) {
        item->is_answered = true;
        gathering->awaited_count--;
        take_result(gathering->packing, item, message);
        ask_for_new(gathering);
    }
}

static bool run_round(Gathering *gathering, CirError *error)
{
    if (gathering->has_compiler) {
        start_round(gathering);
    }

    while (!gathering->has_compiler || gathering->awaited_count > 0) {
        const CirMessage *message = NULL;
        const CirTetherEvent event = cir_tether_receive(gathering->tether, &message, error);
        if (event == CIR_TETHER_STARTED) {
            gathering->has_compiler = true;
            start_round(gathering);
        } else if (event == CIR_TETHER_MESSAGE) {
            receive(gathering, message);
        } else {
            return false;
        }
    }
    return true;
}

// `path` is `locale/CODE/ORIGINAL`.
static void want_variant(CirPacking *packing, const char *path, const char *original)
{
    const CirResourceType *type = cir_resource_type_of_path(packing->assets.registry, path);
    if (type == NULL || !type->is_local) {
        return;
    }

    const char *code = path + strlen(CIR_LOCALE_FOLDER "/");
    const CirName language = cir_name(cir_path_format("%.*s", (int)strcspn(code, "/"), code).text);
    const size_t length = strlen(original);
    for (uint32_t i = 0; i < packing->items.count; i++) {
        const CirPackItem *item = packing->items.items[i];
        const char *unit = cir_name_text(item->unit);
        if (item->language == 0 && strncmp(unit, original, length) == 0 &&
            (unit[length] == '\0' || unit[length] == '?')) {
            find_or_add(packing, (CirPackItem){item->unit, language, item->type, item->is_guess});
        }
    }
}

// NULL once all is there.
static const CirPackItem *find_unanswered(CirPacking *packing)
{
    cir_packing_want_programs(packing);
    for (uint32_t i = 0; i < packing->uses->files.count; i++) {
        const char *path = cir_uses_path(packing->uses, i);
        if (cir_variant_original(path) != NULL) {
            want_variant(packing, path, cir_variant_original(path));
        }
    }

    for (uint32_t i = 0; i < packing->items.count; i++) {
        if (!packing->items.items[i]->is_answered) {
            return packing->items.items[i];
        }
    }
    return NULL;
}

// Only at the end is it known which are mere guesses.
static void report_errors(const CirPacking *packing)
{
    for (uint32_t i = 0; i < packing->items.count; i++) {
        const CirPackItem *item = packing->items.items[i];
        for (uint32_t error = 0; !item->is_guess && error < item->errors.count; error++) {
            cir_diagnostics_add(packing->diagnostics, &item->errors.items[error]);
        }
    }
}

bool cir_packing_gather(CirPacking *packing)
{
    CirError error;
    Gathering gathering = {packing};
    bool is_going = true;

    for (const CirPackItem *item; is_going && (item = find_unanswered(packing)) != NULL;) {
        // A compiler that has answered in one language may yet do so again, so each gets its own.
        if (gathering.tether == NULL || item->language != gathering.language) {
            cir_tether_destroy(gathering.tether);
            gathering.tether = cir_tether_create(&packing->assets, &error);
            gathering.language = item->language;
            gathering.has_compiler = false;
        }
        is_going = gathering.tether != NULL && run_round(&gathering, &error);
    }

    cir_progress_clear(&gathering.shows_progress);
    cir_tether_destroy(gathering.tether);
    if (is_going) {
        report_errors(packing);
    } else {
        cir_diagnostics_add(packing->diagnostics, &error);
    }
    return is_going;
}
