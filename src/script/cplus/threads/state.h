// script/cplus/threads/state.h: what the runtime is made of, for the files of this folder.
#pragma once

#include "asset/assets.h"
#include "base/array.h"
#include "base/context.h"
#include "script/cplus/threads/pool.h"
#include "script/cplus/threads/version.h"
#include "world/state.h"

typedef struct CirCplusScript {
    CirName name;
    CirResource *resource; // NULL if it comes from no file.
    uint64_t checksum;     // Of the data that was last looked at, good or not.
    CirCplusVersion *latest;
    CirCplusVersion *pending;             // While an edit is being taken.
    CIR_ARRAY(CirCplusVersion *) earlier; // Oldest first. No two versions have the same shape.
} CirCplusScript;

// An instance's globals as one version lays them out, which is what a thread runs against.
typedef struct CirCplusHome {
    CirCplusInstance *instance;
    CirCplusVersion *version;
    CirCplusSlot *globals;
    bool *is_set; // By global: see cir_cplus_instance_mark_set.
    struct CirCplusHome *next;
    uint32_t thread_count;
    uint32_t number_in_save;
} CirCplusHome;

struct CirCplusInstance {
    // Of the latest version. Those of threads on old code follow it, in the order of their shapes.
    CirCplusHome home;
    CirCplusHome *freshest; // The one whose globals are up to date.
    CirEntity entity;
    size_t thread_bytes;
    bool is_removed;
};

// Small, since each tick counts every one down.
typedef struct CirCplusThread {
    double ticks_left;     // Of its world's.
    uint32_t entity_index; // For finding that world.
    uint32_t paused_tick;  // Its low bits. It matters only within that tick, so it is not state.
    uint64_t number;
    CirCplusHome *home;  // NULL once it has ended.
    CirCplusWords words; // Its `frame_count` is 0 while it runs.
} CirCplusThread;

// A thread that a save or a rewind could not bring back, until its script has been told.
typedef struct CirCplusLoss {
    CirEntity entity;
    CirName function;
} CirCplusLoss;

// The state that is not in an array. It has no padding.
typedef struct CirCplusTotals {
    uint64_t threads_begun;
    uint64_t main_thread; // Its number, or 0.
    int64_t main_result;
    uint64_t has_main_failed; // See cir_cplus_fail_main.
} CirCplusTotals;

struct CirCplusRuntime {
    CirContext *context;
    CirCplusRuntimeDesc desc;
    CirCplusMachine machine;
    CirCplusBinding *binding;
    CirCplusPool pool;

    CIR_ARRAY(CirCplusScript *) scripts;
    CirMap script_by_name;

    // Both are oldest first. What has ended stays until a sweep, so a run never moves an index.
    CIR_ARRAY(CirCplusInstance *) instances;
    CIR_ARRAY(CirCplusThread) threads;
    CirMap instance_by_entity;
    CIR_ARRAY(CirCplusLoss) losses;
    CirCplusTotals totals;

    uint32_t thread_count; // Those that have not ended.
    size_t thread_bytes;
    uint32_t busy_depth;   // Of runs and visits, during which nothing may be freed.
    uint32_t pardons_left; // See `report_fault` in run.c.

    bool has_failed;
    CirError failure;
    CirMap reported;

    CirBuffer saved;  // Scratch for a save.
    CirArena scratch; // For a restore or a visit.
    CirArena moving;  // For a thread that leaves old code as it pauses.
};

// runtime.c

// Reports a fault, whose path is a resource's name.
void cir_cplus_report_fault(CirCplusRuntime *runtime, CirError *fault);

// Puts the path that a user would open in place of a resource's name.
void cir_cplus_locate(const CirCplusRuntime *runtime, CirError *error);

// Adds a warning, whose path is a resource's name, unless it has been given since the last edit.
void cir_cplus_report_warning(CirCplusRuntime *runtime, CirError *warning);

// scripts.c

// Waits for its file the first time. NULL when memory runs out.
CirCplusScript *cir_cplus_script(CirCplusRuntime *runtime, CirName name, CirError *error);

// NULL if none of its versions has that shape.
CirCplusVersion *cir_cplus_script_version(const CirCplusScript *script, const CirCplusShape *shape);

void cir_cplus_free_scripts(CirCplusRuntime *runtime);

// instances.c

// Each gives NULL when memory runs out. The globals are as they start.
CirCplusInstance *cir_cplus_make_instance(CirCplusRuntime *runtime, CirEntity entity,
                                          CirCplusVersion *version);
CirCplusHome *cir_cplus_add_home(CirCplusRuntime *runtime, CirCplusInstance *instance,
                                 CirCplusVersion *version);

// Frees the instances that have been removed, and the homes on old code that no thread needs.
void cir_cplus_sweep_instances(CirCplusRuntime *runtime);

void cir_cplus_share_globals(CirCplusHome *home);

// Brings a home's globals up to date, if code of another version has run since.
static inline void cir_cplus_freshen(CirCplusHome *home)
{
    if (home->instance->freshest != home) {
        cir_cplus_share_globals(home);
    }
}

// False for an instance that never had one.
static inline bool cir_cplus_entity_is_gone(const CirCplusRuntime *runtime,
                                            const CirCplusInstance *instance)
{
    return !cir_entities_contain(&runtime->context->world->entities, instance->entity) &&
           !cir_entity_is_null(instance->entity);
}

// threads.c

static inline bool cir_cplus_thread_is_alive(const CirCplusThread *thread)
{
    return thread->home != NULL && !thread->home->instance->is_removed;
}

static inline bool cir_cplus_thread_is_waiting(const CirCplusThread *thread)
{
    return cir_cplus_thread_is_alive(thread) && thread->words.frame_count > 0;
}

static inline bool cir_cplus_is_on_old_code(const CirCplusThread *thread)
{
    return thread->home != &thread->home->instance->home;
}

// Adds one with no words yet, as the last. NULL when memory runs out.
CirCplusThread *cir_cplus_add_thread(CirCplusRuntime *runtime, CirCplusHome *home, uint64_t number);

// Gives it another number of words, and does not keep the old. False when memory runs out.
bool cir_cplus_resize_thread(CirCplusRuntime *runtime, CirCplusThread *thread, uint32_t word_count);

void cir_cplus_end_thread(CirCplusRuntime *runtime, CirCplusThread *thread);

// Frees all that has ended. Only while nothing is running.
void cir_cplus_sweep(CirCplusRuntime *runtime);

// run.c

typedef struct CirCplusCall {
    CirCplusHome *home;
    const CirCplusFunction *function; // A thread function begins a thread.
    const CirCplusSlot *arguments;
    uint32_t widened; // A bit for each parameter that is given an int for its float.
    bool is_main;
} CirCplusCall;

// Runs it until it returns or pauses. Fails only if it cannot begin: it reports its own fault.
bool cir_cplus_call(CirCplusRuntime *runtime, const CirCplusCall *call, CirError *error);

// Gives a waiting thread its turn.
void cir_cplus_resume(CirCplusRuntime *runtime, uint32_t index);

// The length of a tick in the world of an instance.
float cir_cplus_tick_seconds(const CirCplusRuntime *runtime, const CirCplusInstance *instance);

// host.c

extern const CirCplusHost cir_cplus_host;

// events.c

// Raises `engine::thread_lost` for each loss.
void cir_cplus_announce_losses(CirCplusRuntime *runtime);

// save.c and restore.c

// Appends the state to `runtime->saved`, after emptying that.
bool cir_cplus_write_state(CirCplusRuntime *runtime, CirError *error);

// Puts that state back, on the latest version of each script.
bool cir_cplus_restore_edited(CirCplusRuntime *runtime, CirError *error);
