// Lists saved state as paths, such as `door[4].cplus.threads[2].calls[1].degrees`.
#include "script/cplus/threads/saved.h"

#include "script/cplus/threads/values.h"
#include "world/state_stream.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONG_ARRAY = 4096 // Past this, items that are zero are left out.
};

typedef struct Listing {
    CirStateLister *lister;
    CirCplusSaved saved;
} Listing;

static CirPath item_path(const char *variable, CirCplusType type, uint32_t item)
{
    if (type.columns > 0) {
        return cir_path_format("%s[%u][%u]", variable, item / type.columns, item % type.columns);
    }
    return type.rows > 0 ? cir_path_format("%s[%u]", variable, item)
                         : cir_path_format("%s", variable);
}

static void list_item(CirStateLister *lister, const char *path, const CirCplusVariable *variable,
                      const CirCplusSlot *item)
{
    switch (variable->type.kind) {
    case CIR_CPLUS_INT:
        cir_state_list(lister, path, "%" PRId32, item->integer);
        break;
    case CIR_CPLUS_FLOAT:
        cir_state_list(lister, path, "%.9g", (double)item->number);
        break;
    case CIR_CPLUS_VECTOR:
        cir_state_list(lister, path, "vector(%.9g, %.9g, %.9g)", (double)item[0].number,
                       (double)item[1].number, (double)item[2].number);
        break;
    case CIR_CPLUS_STRING:
        cir_state_list(lister, path, "\"%s\"", (const char *)item);
        break;
    default:
        cir_state_list(lister, path, "%s(%u:%u)", variable->class_text, item[0].bits, item[1].bits);
    }
}

static void list_variable(CirStateLister *lister, const char *owner,
                          const CirCplusVariable *variable, const CirCplusSlot *words)
{
    static const CirCplusSlot zeros[CIR_CPLUS_STRING_SLOTS];

    const CirPath path = cir_path_format("%s.%s", owner, variable->text);
    const size_t item_slots = cir_cplus_kind_slots(variable->type.kind);
    const uint64_t count = cir_cplus_type_items(variable->type);
    for (uint32_t i = 0; i < count; i++) {
        const CirCplusSlot *item = &words[variable->offset + i * item_slots];
        if (count <= LONG_ARRAY || memcmp(item, zeros, item_slots * sizeof *item) != 0) {
            list_item(lister, item_path(path.text, variable->type, i).text, variable, item);
        }
    }
}

static CirPath instance_path(const Listing *listing, CirEntity entity)
{
    return cir_state_entity_path(listing->lister, entity.index, "cplus");
}

static void list_home(const Listing *listing, uint32_t index)
{
    const CirCplusSavedHome *home = &listing->saved.homes[index];
    const CirCplusSavedScript *script = &listing->saved.scripts[home->header.script];
    CirPath owner = instance_path(listing, home->header.entity);
    if (home->header.is_old) {
        owner = cir_path_format("%s.old_code[%u]", owner.text, index - home->own_home);
    }

    cir_state_list(listing->lister, cir_path_format("%s.runs", owner.text).text,
                   "%s, of shape %016" PRIx64, script->path, script->shape.hash);

    const CirPath globals = cir_path_format("%s.globals", owner.text);
    for (uint32_t i = 0; i < script->shape.globals.count; i++) {
        const CirCplusVariable *global = &script->shape.globals.items[i];
        if (global->role != CIR_CPLUS_ROLE_CONSTANT) {
            list_variable(listing->lister, globals.text, global, home->words);
        }
        if (home->origins[i] == CIR_CPLUS_ORIGIN_SET) {
            const CirPath path = cir_path_format("%s.is_set.%s", owner.text, global->text);
            cir_state_list(listing->lister, path.text, "true");
        }
    }
}

static CirPath describe_reference(const CirCplusShape *shape, const CirCplusWords *thread,
                                  uint32_t frame, CirCplusType type, const CirCplusSlot *words)
{
    static const char *const parts[CIR_CPLUS_VECTOR_SLOTS] = {".x", ".y", ".z"};

    CirCplusReference reference;
    memcpy(&reference, words, sizeof reference);
    const CirCplusVariable *referent = cir_cplus_referent(shape, thread, frame, reference);
    if (referent == NULL) {
        return cir_path_format("nothing");
    }

    const CirPath item = item_path(referent->text, referent->type, reference.item);
    const char *part = type.kind == referent->type.kind ? "" : parts[reference.part];
    if (reference.owner == CIR_CPLUS_OWNER_GLOBALS) {
        return cir_path_format("&globals.%s%s", item.text, part);
    }
    return cir_path_format("&calls[%u].%s%s", reference.owner - CIR_CPLUS_OWNER_FRAMES, item.text,
                           part);
}

static void list_frame(CirStateLister *lister, const char *path, const CirCplusShape *shape,
                       const CirCplusWords *thread, uint32_t frame, const CirCplusSlot *words)
{
    const CirCplusShapeSite *site = cir_cplus_site_of(shape, thread, frame);
    cir_state_list(lister, path, "%s, at %s (site %u)", site->function->text, site->callee_text,
                   thread->items[frame].bits - site->function->sites.first + 1);

    for (uint32_t i = 0; i < site->locals.count; i++) {
        const CirCplusVariable *local = &site->locals.items[i];
        if (local->type.is_reference) {
            const CirPath referent =
                describe_reference(shape, thread, frame, local->type, &words[local->offset]);
            cir_state_list(lister, cir_path_format("%s.%s", path, local->text).text, "%s",
                           referent.text);
        } else {
            list_variable(lister, path, local, words);
        }
    }
}

static void list_thread(const Listing *listing, const CirCplusSavedThread *thread)
{
    const CirCplusThreadHeader *header = &thread->header;
    const CirCplusShape *shape = cir_cplus_saved_shape(&listing->saved, header->home);
    const CirPath owner = instance_path(listing, listing->saved.homes[header->home].header.entity);
    const CirPath path = cir_path_format("%s.threads[%" PRIu64 "]", owner.text, header->number);
    cir_state_list(listing->lister, cir_path_format("%s.ticks_left", path.text).text, "%.17g",
                   header->ticks_left);

    const CirCplusSlot *words = &thread->words.items[header->frame_count];
    for (uint32_t frame = 0; frame < header->frame_count; frame++) {
        const CirPath call = cir_path_format("%s.calls[%u]", path.text, frame);
        list_frame(listing->lister, call.text, shape, &thread->words, frame, words);
        words += cir_cplus_site_of(shape, &thread->words, frame)->locals.word_count;
    }
}

static void list_all(const Listing *listing)
{
    const CirCplusSaved *saved = &listing->saved;
    cir_state_list(listing->lister, "cplus.threads_begun", "%" PRIu64, saved->totals.threads_begun);
    cir_state_list(listing->lister, "cplus.main_thread", "%" PRIu64, saved->totals.main_thread);
    cir_state_list(listing->lister, "cplus.main_result", "%" PRId64, saved->totals.main_result);
    cir_state_list(listing->lister, "cplus.has_main_failed", "%" PRIu64,
                   saved->totals.has_main_failed);

    for (uint32_t i = 0; i < saved->home_count; i++) {
        list_home(listing, i);
    }
    for (uint32_t i = 0; i < saved->thread_count; i++) {
        list_thread(listing, &saved->threads[i]);
    }
    for (uint32_t i = 0; i < saved->loss_count; i++) {
        const CirPath owner = instance_path(listing, saved->losses[i].entity);
        cir_state_list(listing->lister, cir_path_format("%s.lost[%u]", owner.text, i).text, "%s",
                       saved->losses[i].function);
    }
}

bool cir_cplus_list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};
    Listing listing = {.lister = lister};

    const bool is_read = cir_cplus_read_saved(reader, &arena, &listing.saved, error);
    if (is_read) {
        list_all(&listing);
    }
    cir_arena_free(&arena);
    return is_read;
}
