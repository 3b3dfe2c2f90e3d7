// Puts saved state on the scripts as they are now. Loading, rewinding and editing all come here.
#include "script/cplus/threads/saved.h"

#include "base/error_filter.h"
#include "base/log.h"
#include "script/cplus/threads/move.h"
#include "script/cplus/threads/values.h"
#include "world/state_stream.h"

#include <stdio.h>
#include <string.h>

// What becomes of one saved script.
typedef struct Fate {
    CirCplusVersion *latest;
    CirCplusVersion *same; // The version that has its shape, or NULL.
    CirCplusMove move;
} Fate;

typedef struct Restoring {
    CirCplusRuntime *runtime;
    CirCplusSaved saved;
    Fate *fates;                  // By saved script.
    CirCplusHome **homes;         // By saved home: where its threads go if they keep their shape.
    CirCplusInstance **instances; // By saved home.
    bool is_edit;
    CirError *error;
} Restoring;

static void note(const Restoring *restoring, const CirError *remark)
{
    if (cir_error_is_new(&restoring->runtime->reported, CIR_SAME_TEXT, remark)) {
        cir_log(CIR_LOG_INFO, "%s: note: %s", remark->path, remark->message);
    }
}

static void note_retyped_globals(const Restoring *restoring, const Fate *fate)
{
    const CirCplusVariables *globals = &fate->latest->shape.globals;
    for (uint32_t i = 0; i < globals->count; i++) {
        const CirCplusVariable *global = &globals->items[i];
        const CirCplusVariable *old =
            cir_cplus_find_variable(&fate->move.from->globals, global->name, i);
        if (old == NULL || old->role == CIR_CPLUS_ROLE_CONSTANT ||
            global->role == CIR_CPLUS_ROLE_CONSTANT ||
            cir_cplus_can_convert(old->type, global->type)) {
            continue;
        }

        CirError remark;
        cir_error_set(&remark, CIR_ERROR_TYPE, CIR_IN_FILE(cir_name_text(fate->latest->script)),
                      "\"%s\" has changed its type to %s, so it starts afresh", global->text,
                      cir_cplus_type_text(global->type).text);
        note(restoring, &remark);
    }
}

static bool find_fate(const Restoring *restoring, const CirCplusSavedScript *saved, Fate *fate)
{
    CirCplusRuntime *runtime = restoring->runtime;
    CirName name = cir_name(saved->path);
    if (runtime->desc.rename_script != NULL && !restoring->is_edit) {
        name = runtime->desc.rename_script(runtime->context, name);
    }

    const CirCplusScript *script = cir_cplus_script(runtime, name, restoring->error);
    if (script == NULL) {
        return false;
    }

    *fate = (Fate){
        .latest = script->latest,
        .same = cir_cplus_script_version(script, &saved->shape),
        .move = {.from = &saved->shape, .to = script->latest, .arena = &runtime->scratch},
    };
    if (script->latest->is_blank && fate->same == NULL) {
        return cir_fail(restoring->error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE,
                        "it holds the state of the script \"%s\", which is missing or broken; mend "
                        "that first",
                        cir_name_text(name));
    }
    return true;
}

static void fill_globals(const CirCplusVariables *old_globals, const CirCplusSavedHome *saved,
                         CirCplusHome *home)
{
    const CirCplusProgram *program = home->version->code.program;
    for (uint32_t i = 0; i < program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(program->globals)[i];
        const CirCplusVariable *old = cir_cplus_find_variable(old_globals, global->name, i);
        if (old == NULL || old->role == CIR_CPLUS_ROLE_CONSTANT || global->is_constant ||
            !cir_cplus_can_convert(old->type, global->type)) {
            continue;
        }

        const uint8_t origin = saved->origins[old - old_globals->items];
        home->is_set[i] = origin == CIR_CPLUS_ORIGIN_SET;
        if (origin != CIR_CPLUS_ORIGIN_DEFAULT || !global->is_property) {
            cir_cplus_convert_value(old->type, &saved->words[old->offset], global->type,
                                    &home->globals[global->slot]);
        }
    }
}

static bool restore_instance(const Restoring *restoring, uint32_t index)
{
    const CirCplusSavedHome *saved = &restoring->saved.homes[index];
    if (saved->header.is_old) {
        restoring->instances[index] = restoring->instances[saved->own_home];
        return true;
    }
    if (cir_cplus_instance_of(restoring->runtime, saved->header.entity) != NULL) {
        return cir_state_fail_mismatch(restoring->error);
    }

    const Fate *fate = &restoring->fates[saved->header.script];
    CirCplusInstance *instance =
        cir_cplus_make_instance(restoring->runtime, saved->header.entity, fate->latest);
    if (instance == NULL) {
        return cir_fail_memory(restoring->error);
    }

    fill_globals(&fate->move.from->globals, saved, &instance->home);
    restoring->instances[index] = instance;
    return true;
}

// Made when a thread first needs it. NULL when memory runs out.
static CirCplusHome *old_home(const Restoring *restoring, uint32_t index)
{
    const CirCplusSavedHome *saved = &restoring->saved.homes[index];
    const Fate *fate = &restoring->fates[saved->header.script];
    CirCplusHome **home = &restoring->homes[index];
    if (*home == NULL) {
        *home = cir_cplus_add_home(restoring->runtime, restoring->instances[index], fate->same);
        if (*home != NULL) {
            fill_globals(&fate->move.from->globals, saved, *home);
        }
    }
    return *home;
}

// `home` is NULL if memory has run out.
static bool place_thread(const Restoring *restoring, const CirCplusThreadHeader *header,
                         CirCplusHome *home, const CirCplusWords *words)
{
    CirCplusThread *thread =
        home == NULL ? NULL : cir_cplus_add_thread(restoring->runtime, home, header->number);
    if (thread == NULL || !cir_cplus_resize_thread(restoring->runtime, thread, words->count)) {
        return cir_fail_memory(restoring->error);
    }

    memcpy(thread->words.items, words->items, words->count * sizeof *words->items);
    thread->words.frame_count = words->frame_count;
    thread->ticks_left = header->ticks_left;
    return true;
}

static bool add_loss(const Restoring *restoring, CirEntity entity, const char *function)
{
    CirCplusRuntime *runtime = restoring->runtime;
    CirCplusLoss *loss = CIR_ARRAY_PUSH(runtime->context->heap, runtime->losses);
    if (loss == NULL) {
        return cir_fail_memory(restoring->error);
    }
    *loss = (CirCplusLoss){entity, cir_name(function)};
    return true;
}

static void explain(const Fate *fate, const char *function, CirCplusObstacle obstacle,
                    CirError *remark)
{
    char cause[256];
    if (obstacle.local == NULL) {
        snprintf(cause, sizeof cause,
                 "the place where it waits in \"%.80s\" is not in the new code", obstacle.function);
    } else if (obstacle.local[0] == '#') {
        snprintf(cause, sizeof cause, "the expression that it waits in, in \"%.80s\", has changed",
                 obstacle.function);
    } else {
        snprintf(cause, sizeof cause, "the local \"%.80s\" of \"%.80s\" does not fit the new code",
                 obstacle.local, obstacle.function);
    }

    const bool is_lost = fate->same == NULL;
    const char *advice = is_lost ? "start it again from `engine::thread_lost`"
                                 : "it moves at its first pause that fits; if it has none, undo "
                                   "the edit or call engine.restart";
    cir_error_set(remark, CIR_ERROR_SCRIPT, CIR_IN_FILE(cir_name_text(fate->latest->script)),
                  "a thread of \"%.80s\" %s, since %s; %s", function,
                  is_lost ? "has ended" : "stays on the old code", cause, advice);
}

static bool keep_or_lose(const Restoring *restoring, const CirCplusSavedThread *thread,
                         const Fate *fate, CirCplusObstacle obstacle)
{
    CirCplusRuntime *runtime = restoring->runtime;
    const uint32_t home = thread->header.home;
    const char *function = cir_cplus_site_of(fate->move.from, &thread->words, 0)->function->text;

    CirError remark;
    explain(fate, function, obstacle, &remark);
    if (fate->same != NULL) {
        note(restoring, &remark);
        return place_thread(restoring, &thread->header, old_home(restoring, home), &thread->words);
    }

    cir_cplus_report_warning(runtime, &remark);
    if (thread->header.number == runtime->totals.main_thread) {
        cir_cplus_fail_main(runtime);
    }
    return add_loss(restoring, restoring->instances[home]->entity, function);
}

// A thread on old code moves only as it pauses, or when the script has changed again. Otherwise
// putting a snapshot back might alter the game.
static bool stays_on_old_code(const Restoring *restoring, const CirCplusSavedHome *home)
{
    const uint32_t own_script = restoring->saved.homes[home->own_home].header.script;
    const Fate *own = &restoring->fates[own_script];
    return !restoring->is_edit && own->same == own->latest &&
           restoring->fates[home->header.script].same != NULL;
}

static bool restore_thread(const Restoring *restoring, const CirCplusSavedThread *thread)
{
    const uint32_t index = thread->header.home;
    const CirCplusSavedHome *saved = &restoring->saved.homes[index];
    CirCplusHome *own = &restoring->instances[index]->home;
    Fate *fate = &restoring->fates[saved->header.script];

    if (fate->same == fate->latest) {
        return place_thread(restoring, &thread->header, own, &thread->words);
    }
    if (stays_on_old_code(restoring, saved)) {
        return place_thread(restoring, &thread->header, old_home(restoring, index), &thread->words);
    }

    CirCplusWords moved;
    CirCplusObstacle obstacle;
    if (cir_cplus_move_thread(&fate->move, &thread->words, &moved, &obstacle)) {
        return place_thread(restoring, &thread->header, own, &moved);
    }
    return obstacle.function == NULL ? cir_fail_memory(restoring->error)
                                     : keep_or_lose(restoring, thread, fate, obstacle);
}

static bool restore_all(const Restoring *restoring)
{
    const CirCplusSaved *saved = &restoring->saved;
    restoring->runtime->totals = saved->totals;

    bool is_good = true;
    for (uint32_t i = 0; is_good && i < saved->loss_count; i++) {
        is_good = add_loss(restoring, saved->losses[i].entity, saved->losses[i].function);
    }
    for (uint32_t i = 0; is_good && i < saved->home_count; i++) {
        is_good = restore_instance(restoring, i);
    }
    for (uint32_t i = 0; is_good && i < saved->thread_count; i++) {
        is_good = restore_thread(restoring, &saved->threads[i]);
    }
    return is_good;
}

static bool prepare(Restoring *restoring, CirStateReader *reader)
{
    CirArena *arena = &restoring->runtime->scratch;
    const CirCplusSaved *saved = &restoring->saved;
    cir_arena_reset(arena);
    if (!cir_cplus_read_saved(reader, arena, &restoring->saved, restoring->error)) {
        return false;
    }

    restoring->fates = CIR_ARENA_NEW(arena, Fate, saved->script_count);
    restoring->homes = CIR_ARENA_NEW(arena, CirCplusHome *, saved->home_count);
    restoring->instances = CIR_ARENA_NEW(arena, CirCplusInstance *, saved->home_count);
    if (restoring->fates == NULL || restoring->homes == NULL || restoring->instances == NULL) {
        return cir_fail_memory(restoring->error);
    }

    for (uint32_t i = 0; i < saved->script_count; i++) {
        if (!find_fate(restoring, &saved->scripts[i], &restoring->fates[i])) {
            return false;
        }
    }
    return true;
}

static void note_changes(const Restoring *restoring)
{
    uint32_t next_script = 0;
    for (uint32_t i = 0; i < restoring->saved.home_count; i++) {
        // Scripts are numbered as homes first use them.
        const CirCplusHomeHeader *header = &restoring->saved.homes[i].header;
        const Fate *fate = &restoring->fates[header->script];
        if (header->script >= next_script && !header->is_old && fate->same != fate->latest) {
            note_retyped_globals(restoring, fate);
        }
        next_script = CIR_MAX(next_script, header->script + 1);
    }
}

static bool restore(CirCplusRuntime *runtime, CirStateReader *reader, bool is_edit, CirError *error)
{
    if (runtime->busy_depth > 0) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "the state cannot be put back while C+ is running");
    }

    Restoring restoring = {.runtime = runtime, .is_edit = is_edit, .error = error};
    const bool is_prepared = prepare(&restoring, reader);
    cir_cplus_clear(runtime);
    if (!is_prepared || !restore_all(&restoring)) {
        cir_cplus_clear(runtime);
        return false;
    }

    note_changes(&restoring);
    return true;
}

bool cir_cplus_restore(CirCplusRuntime *runtime, CirStateReader *reader, CirError *error)
{
    return restore(runtime, reader, false, error);
}

bool cir_cplus_restore_edited(CirCplusRuntime *runtime, CirError *error)
{
    CirStateReader reader = cir_state_reader_of(&runtime->saved);
    return restore(runtime, &reader, true, error);
}
