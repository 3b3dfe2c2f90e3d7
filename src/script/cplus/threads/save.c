// Writes the form that saved.h describes.
#include "script/cplus/threads/saved.h"

#include "script/cplus/threads/values.h"
#include "world/state_stream.h"

#include <string.h>

#define UNNUMBERED UINT32_MAX

// A list, whose count is filled in once it is known.
typedef struct List {
    size_t position;
    uint32_t count;
} List;

static List begin_list(CirBuffer *bytes)
{
    const List list = {.position = bytes->size};
    cir_buffer_extend(bytes, sizeof list.count);
    return list;
}

static void end_list(CirBuffer *bytes, List list)
{
    if (!bytes->failed) {
        memcpy(bytes->bytes + list.position, &list.count, sizeof list.count);
    }
}

// What has ended is left out, so the bytes do not depend on when it is swept.
static bool is_saved(const CirCplusHome *home)
{
    return !home->instance->is_removed && (home == &home->instance->home || home->thread_count > 0);
}

static void forget_numbers(const CirCplusRuntime *runtime)
{
    for (uint32_t i = 0; i < runtime->scripts.count; i++) {
        const CirCplusScript *script = runtime->scripts.items[i];
        script->latest->number_in_save = UNNUMBERED;
        for (uint32_t k = 0; k < script->earlier.count; k++) {
            script->earlier.items[k]->number_in_save = UNNUMBERED;
        }
    }
}

static void write_script(CirBuffer *bytes, const CirCplusVersion *version)
{
    const uint32_t size = (uint32_t)version->shape.bytes.size;
    cir_state_write_text(&(CirStateWriter){.buffer = bytes}, cir_name_text(version->script));
    cir_buffer_write(bytes, &size, sizeof size);
    cir_buffer_write(bytes, version->shape.bytes.bytes, size);
}

static void write_scripts(const CirCplusRuntime *runtime, CirBuffer *bytes)
{
    forget_numbers(runtime);

    List list = begin_list(bytes);
    for (uint32_t i = 0; i < runtime->instances.count; i++) {
        const CirCplusHome *home = &runtime->instances.items[i]->home;
        for (; home != NULL; home = home->next) {
            if (home->version->number_in_save == UNNUMBERED && is_saved(home)) {
                home->version->number_in_save = list.count++;
                write_script(bytes, home->version);
            }
        }
    }
    end_list(bytes, list);
}

// Room for the most that a record may take. Give what is left over back with `trim`.
static uint8_t *reserve(CirBuffer *bytes, const void *header, size_t header_size, size_t rest)
{
    uint8_t *record = cir_buffer_extend(bytes, header_size + rest);
    return record == NULL ? NULL : (uint8_t *)memcpy(record, header, header_size) + header_size;
}

static void trim(CirBuffer *bytes, const uint8_t *end)
{
    bytes->size = (size_t)(end - bytes->bytes);
}

static uint8_t origin_of(const CirCplusHome *home, uint32_t global, const uint8_t *value,
                         size_t size)
{
    if (home->is_set[global]) {
        return CIR_CPLUS_ORIGIN_SET;
    }

    const CirStateReader *initial = &home->version->defaults[global];
    const bool is_default = size == initial->size && memcmp(value, initial->bytes, size) == 0;
    return is_default ? CIR_CPLUS_ORIGIN_DEFAULT : CIR_CPLUS_ORIGIN_WRITTEN;
}

static void write_home(const CirCplusHome *home, CirBuffer *bytes)
{
    const CirCplusVariables *globals = &home->version->shape.globals;
    const CirCplusHomeHeader header = {home->instance->entity, home->version->number_in_save,
                                       home != &home->instance->home};
    const size_t most = globals->word_count * sizeof(CirCplusSlot) + globals->count;
    uint8_t *end = reserve(bytes, &header, sizeof header, most);
    if (end == NULL) {
        return;
    }

    const CirCplusGlobal *declared = CIR_ITEMS(home->version->code.program->globals);
    for (uint32_t i = 0; i < globals->count; i++) {
        const uint8_t *value = end;
        end = cir_cplus_save_value(end, &globals->items[i], &home->globals[declared[i].slot]);
        if (globals->items[i].role == CIR_CPLUS_ROLE_PROPERTY) {
            *end = origin_of(home, i, value, (size_t)(end - value));
            end++;
        }
    }
    trim(bytes, end);
}

// Old code's copies are brought up to date first, so they do not tell when it last ran or was seen.
static void write_homes(const CirCplusRuntime *runtime, CirBuffer *bytes)
{
    List list = begin_list(bytes);
    for (uint32_t i = 0; i < runtime->instances.count; i++) {
        CirCplusInstance *instance = runtime->instances.items[i];
        CirCplusHome *freshest = instance->freshest;
        for (CirCplusHome *home = &instance->home; home != NULL; home = home->next) {
            if (is_saved(home)) {
                home->number_in_save = list.count++;
                cir_cplus_freshen(home);
                write_home(home, bytes);
            }
        }
        cir_cplus_freshen(freshest);
    }
    end_list(bytes, list);
}

static void write_thread(const CirCplusThread *thread, CirBuffer *bytes)
{
    const CirCplusWords *words = &thread->words;
    const CirCplusThreadHeader header = {thread->number, thread->ticks_left,
                                         thread->home->number_in_save, words->frame_count};
    uint8_t *end = reserve(bytes, &header, sizeof header, words->count * sizeof *words->items);
    if (end == NULL) {
        return;
    }
    memcpy(end, words->items, words->frame_count * sizeof *words->items);
    end += words->frame_count * sizeof *words->items;

    const CirCplusSlot *values = &words->items[words->frame_count];
    for (uint32_t frame = 0; frame < words->frame_count; frame++) {
        const CirCplusVariables *locals =
            &cir_cplus_site_of(&thread->home->version->shape, words, frame)->locals;
        for (uint32_t i = 0; i < locals->count; i++) {
            end = cir_cplus_save_value(end, &locals->items[i], &values[locals->items[i].offset]);
        }
        values += locals->word_count;
    }
    trim(bytes, end);
}

static void write_threads(const CirCplusRuntime *runtime, CirBuffer *bytes)
{
    List list = begin_list(bytes);
    for (uint32_t i = 0; i < runtime->threads.count; i++) {
        const CirCplusThread *thread = &runtime->threads.items[i];
        if (cir_cplus_thread_is_waiting(thread)) {
            write_thread(thread, bytes);
            list.count++;
        }
    }
    end_list(bytes, list);
}

static void write_losses(const CirCplusRuntime *runtime, CirBuffer *bytes)
{
    cir_buffer_write(bytes, &runtime->losses.count, sizeof runtime->losses.count);
    for (uint32_t i = 0; i < runtime->losses.count; i++) {
        const CirCplusLoss *loss = &runtime->losses.items[i];
        cir_buffer_write(bytes, &loss->entity, sizeof loss->entity);
        cir_state_write_text(&(CirStateWriter){.buffer = bytes}, cir_name_text(loss->function));
    }
}

bool cir_cplus_write_state(CirCplusRuntime *runtime, CirError *error)
{
    CirBuffer *bytes = &runtime->saved;
    cir_buffer_clear(bytes);
    cir_buffer_write(bytes, &(uint32_t){CIR_CPLUS_SAVE_FORMAT}, sizeof(uint32_t));
    cir_buffer_write(bytes, &runtime->totals, sizeof runtime->totals);

    write_scripts(runtime, bytes);
    write_homes(runtime, bytes);
    write_threads(runtime, bytes);
    write_losses(runtime, bytes);
    return !bytes->failed || cir_fail_memory(error);
}

void cir_cplus_warn_of_old_code(CirCplusRuntime *runtime)
{
    for (uint32_t i = 0; i < runtime->threads.count; i++) {
        const CirCplusThread *thread = &runtime->threads.items[i];
        if (!cir_cplus_thread_is_waiting(thread) || !cir_cplus_is_on_old_code(thread)) {
            continue;
        }

        const CirCplusVersion *version = thread->home->version;
        CirError warning;
        cir_error_set(&warning, CIR_ERROR_SCRIPT, CIR_IN_FILE(cir_name_text(version->script)),
                      "a thread of \"%.80s\" is saved while on old code, so it will end when "
                      "another run loads the save; undo the edit, or let it finish, and save again",
                      cir_cplus_site_of(&version->shape, &thread->words, 0)->function->text);
        cir_cplus_report_warning(runtime, &warning);
    }
}

bool cir_cplus_save(CirCplusRuntime *runtime, CirStateWriter *writer, CirError *error)
{
    if (!cir_cplus_write_state(runtime, error)) {
        return false;
    }
    cir_state_write(writer, runtime->saved.bytes, runtime->saved.size);
    return true;
}
