#include "script/cplus/threads/saved.h"

#include "script/cplus/threads/values.h"
#include "world/state_stream.h"

#include <math.h>
#include <string.h>

typedef struct Reading {
    CirStateReader *reader;
    CirArena *arena;
    CirCplusSaved *saved;
    CirError *error;
} Reading;

// NULL after failing.
static void *allocate(const Reading *reading, size_t size)
{
    void *memory = cir_arena_push(reading->arena, size);
    if (memory == NULL) {
        (void)cir_fail_memory(reading->error);
    }
    return memory;
}

// Reads a list's count, and makes its items. NULL after failing.
static void *begin_list(const Reading *reading, size_t item_size, uint32_t *count)
{
    return cir_cplus_read_count(reading->reader, sizeof(uint64_t), count, reading->error)
               ? allocate(reading, *count * item_size)
               : NULL;
}

// NULL after failing.
static CirCplusSlot *make_words(const Reading *reading, uint64_t count)
{
    if (count > UINT32_MAX || cir_cplus_least_bytes(count) > reading->reader->size) {
        (void)cir_state_fail_mismatch(reading->error);
        return NULL;
    }
    return allocate(reading, count * sizeof(CirCplusSlot));
}

static bool read_scripts(const Reading *reading)
{
    CirCplusSaved *saved = reading->saved;
    saved->scripts = begin_list(reading, sizeof *saved->scripts, &saved->script_count);
    for (uint32_t i = 0; saved->scripts != NULL && i < saved->script_count; i++) {
        CirCplusSavedScript *script = &saved->scripts[i];
        uint32_t size = 0;
        CirStateReader bytes;
        if (!cir_state_read_text(reading->reader, &script->path, reading->error) ||
            !cir_state_read(reading->reader, &size, sizeof size, reading->error) ||
            !cir_state_read_part(reading->reader, size, &bytes, reading->error) ||
            !cir_cplus_read_shape(bytes, reading->arena, &script->shape, reading->error)) {
            return false;
        }
    }
    return saved->scripts != NULL;
}

static bool read_globals(const Reading *reading, const CirCplusVariables *globals,
                         CirCplusSavedHome *home)
{
    CirCplusSlot *words = make_words(reading, globals->word_count);
    uint8_t *origins = words == NULL ? NULL : allocate(reading, globals->count);
    for (uint32_t i = 0; origins != NULL && i < globals->count; i++) {
        const CirCplusVariable *global = &globals->items[i];
        origins[i] = CIR_CPLUS_ORIGIN_WRITTEN;
        if (global->role != CIR_CPLUS_ROLE_CONSTANT &&
            !cir_cplus_restore_value(reading->reader, global->type, &words[global->offset],
                                     reading->error)) {
            return false;
        }
        if (global->role == CIR_CPLUS_ROLE_PROPERTY &&
            (!cir_state_read(reading->reader, &origins[i], 1, NULL) ||
             origins[i] > CIR_CPLUS_ORIGIN_SET)) {
            return cir_state_fail_mismatch(reading->error);
        }
    }

    home->words = words;
    home->origins = origins;
    return origins != NULL;
}

static bool is_sound_home(const CirCplusSaved *saved, uint32_t index)
{
    const CirCplusHomeHeader *header = &saved->homes[index].header;
    if (header->script >= saved->script_count || (header->is_old && index == 0)) {
        return false;
    }

    const CirCplusHomeHeader *own = &saved->homes[saved->homes[index].own_home].header;
    return cir_entity_equals(header->entity, own->entity) &&
           strcmp(saved->scripts[header->script].path, saved->scripts[own->script].path) == 0;
}

static bool read_homes(const Reading *reading)
{
    CirCplusSaved *saved = reading->saved;
    saved->homes = begin_list(reading, sizeof *saved->homes, &saved->home_count);
    for (uint32_t i = 0; saved->homes != NULL && i < saved->home_count; i++) {
        CirCplusSavedHome *home = &saved->homes[i];
        if (!cir_state_read(reading->reader, &home->header, sizeof home->header, reading->error)) {
            return false;
        }

        home->own_home = home->header.is_old && i > 0 ? saved->homes[i - 1].own_home : i;
        if (!is_sound_home(saved, i)) {
            return cir_state_fail_mismatch(reading->error);
        }
        if (!read_globals(reading, &cir_cplus_saved_shape(saved, i)->globals, home)) {
            return false;
        }
    }
    return saved->homes != NULL;
}

// Each frame must be the callee of the one before, and only the last may be at a pause.
static bool read_sites(const Reading *reading, const CirCplusShape *shape, uint32_t frame_count,
                       CirCplusWords *thread)
{
    CirStateReader sites;
    if (!cir_state_read_part(reading->reader, frame_count * sizeof(uint32_t), &sites,
                             reading->error)) {
        return false;
    }

    uint64_t word_count = frame_count;
    CirName callee = 0;
    for (uint32_t i = 0; i < frame_count; i++) {
        uint32_t index = 0;
        memcpy(&index, sites.bytes + i * sizeof index, sizeof index);
        const CirCplusShapeSite *site = index < shape->site_count ? &shape->sites[index] : NULL;
        if (site == NULL || (i > 0 && site->function->name != callee) ||
            (site->callee == 0) != (i == frame_count - 1)) {
            return cir_state_fail_mismatch(reading->error);
        }
        callee = site->callee;
        word_count += site->locals.word_count;
    }

    *thread = (CirCplusWords){make_words(reading, word_count), (uint32_t)word_count, frame_count};
    if (thread->items != NULL) {
        memcpy(thread->items, sites.bytes, sites.size);
    }
    return thread->items != NULL;
}

static bool is_sound_reference(const CirCplusShape *shape, const CirCplusWords *thread,
                               uint32_t frame, CirCplusType type, const CirCplusSlot *words)
{
    CirCplusReference reference;
    memcpy(&reference, words, sizeof reference);
    return reference.owner == CIR_CPLUS_OWNER_NOBODY ||
           cir_cplus_may_refer(type, cir_cplus_referent(shape, thread, frame, reference),
                               reference);
}

static bool read_locals(const Reading *reading, const CirCplusShape *shape,
                        const CirCplusWords *thread)
{
    CirCplusSlot *words = &thread->items[thread->frame_count];
    for (uint32_t frame = 0; frame < thread->frame_count; frame++) {
        const CirCplusVariables *locals = &cir_cplus_site_of(shape, thread, frame)->locals;
        for (uint32_t i = 0; i < locals->count; i++) {
            const CirCplusType type = locals->items[i].type;
            CirCplusSlot *value = &words[locals->items[i].offset];
            if (!cir_cplus_restore_value(reading->reader, type, value, reading->error)) {
                return false;
            }
            if (type.is_reference && !is_sound_reference(shape, thread, frame, type, value)) {
                return cir_state_fail_mismatch(reading->error);
            }
        }
        words += locals->word_count;
    }
    return true;
}

static bool read_threads(const Reading *reading)
{
    CirCplusSaved *saved = reading->saved;
    saved->threads = begin_list(reading, sizeof *saved->threads, &saved->thread_count);

    uint64_t last_number = 0;
    for (uint32_t i = 0; saved->threads != NULL && i < saved->thread_count; i++) {
        CirCplusSavedThread *thread = &saved->threads[i];
        CirCplusThreadHeader *header = &thread->header;
        if (!cir_state_read(reading->reader, header, sizeof *header, reading->error)) {
            return false;
        }
        if (header->number <= last_number || header->number > saved->totals.threads_begun ||
            isnan(header->ticks_left) || header->home >= saved->home_count ||
            header->frame_count == 0) {
            return cir_state_fail_mismatch(reading->error);
        }
        last_number = header->number;

        const CirCplusShape *shape = cir_cplus_saved_shape(saved, header->home);
        if (!read_sites(reading, shape, header->frame_count, &thread->words) ||
            !read_locals(reading, shape, &thread->words)) {
            return false;
        }
    }
    return saved->threads != NULL;
}

static bool read_losses(const Reading *reading)
{
    CirCplusSaved *saved = reading->saved;
    saved->losses = begin_list(reading, sizeof *saved->losses, &saved->loss_count);
    for (uint32_t i = 0; saved->losses != NULL && i < saved->loss_count; i++) {
        CirCplusSavedLoss *loss = &saved->losses[i];
        if (!cir_state_read(reading->reader, &loss->entity, sizeof loss->entity, reading->error) ||
            !cir_state_read_text(reading->reader, &loss->function, reading->error)) {
            return false;
        }
    }
    return saved->losses != NULL;
}

bool cir_cplus_read_saved(CirStateReader *reader, CirArena *arena, CirCplusSaved *saved,
                          CirError *error)
{
    *saved = (CirCplusSaved){0};
    uint32_t format = 0;
    if (!cir_state_read(reader, &format, sizeof format, error)) {
        return false;
    }
    if (format != CIR_CPLUS_SAVE_FORMAT) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "its C+ state is in format %u, and this engine reads format %d; use the "
                        "engine that saved it, or a newer one",
                        format, CIR_CPLUS_SAVE_FORMAT);
    }

    if (!cir_state_read(reader, &saved->totals, sizeof saved->totals, error)) {
        return false;
    }
    if (saved->totals.threads_begun > INT64_MAX) {
        return cir_state_fail_mismatch(error);
    }

    const Reading reading = {reader, arena, saved, error};
    return read_scripts(&reading) && read_homes(&reading) && read_threads(&reading) &&
           read_losses(&reading);
}
