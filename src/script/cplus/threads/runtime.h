// script/cplus/threads/runtime.h: all of a game's C+ state: scripts, their instances and threads.
//
// An instance is one entity's globals and threads. The runtime resumes threads, delivers events,
// saves all of that by name, and carries it over to edited code. It reports each fault, which ends
// only the call or thread that made it. A script runs with its entity's world current.
//
// An edit or a restore makes every instance anew, so keep entities, and not pointers to those.
#pragma once

#include "cirrate/system.h"
#include "script/cplus/vm/machine.h"

enum {
    CIR_CPLUS_MAX_THREADS = 1000000,
    CIR_CPLUS_MAX_THREAD_BYTES = 256 << 20, // Of all that the waiting threads hold.
};

typedef struct CirCplusBinding CirCplusBinding;
typedef struct CirCplusRuntime CirCplusRuntime;
typedef struct CirCplusInstance CirCplusInstance;

// Values that lie one after another.
typedef struct CirCplusArguments {
    const CirCplusType *types;
    const CirCplusSlot *slots;
    uint32_t count;
} CirCplusArguments;

// Each callback may be NULL.
typedef struct CirCplusRuntimeDesc {
    CirCplusLimits limits;
    uint32_t max_threads;      // 0: CIR_CPLUS_MAX_THREADS.
    uint32_t max_thread_bytes; // 0: CIR_CPLUS_MAX_THREAD_BYTES.

    // Comes before each event that a script calls. It may add instances, and send them events.
    void (*before_event)(CirContext *context);

    // Hears each event that a script calls, once C+'s own handlers have.
    void (*pass_on)(CirContext *context, CirEntity target, CirName event, CirCplusArguments given);

    // Gives the script that stands for one which a save names.
    CirName (*rename_script)(CirContext *context, CirName saved);
} CirCplusRuntimeDesc;

CirCplusRuntime *cir_cplus_runtime_create(CirContext *context, const CirCplusRuntimeDesc *desc,
                                          CirError *error);
void cir_cplus_runtime_destroy(CirCplusRuntime *runtime); // Accepts NULL.
CirCplusMachine *cir_cplus_runtime_machine(CirCplusRuntime *runtime);
CirCplusBinding *cir_cplus_runtime_binding(CirCplusRuntime *runtime);

// Gives an entity the script's globals, as they start, in place of any instance that it has. Runs
// nothing. NULL, with the cause reported, if it cannot. While its script has never been good, an
// instance has no program, and waits for one.
CirCplusInstance *cir_cplus_instance_add(CirCplusRuntime *runtime, CirEntity entity,
                                         CirName script);

// Ends its threads. It may be running: then its memory lasts until that run ends.
void cir_cplus_instance_remove(CirCplusRuntime *runtime, CirCplusInstance *instance);

CirCplusInstance *cir_cplus_instance_of(CirCplusRuntime *runtime, CirEntity entity);
CirName cir_cplus_instance_script(const CirCplusInstance *instance);
const CirCplusProgram *cir_cplus_instance_program(const CirCplusInstance *instance);

// Ask again after any script has run.
CirCplusSlot *cir_cplus_instance_globals(CirCplusInstance *instance);

// A property follows edits to its default until it has another value, or until it is marked as
// set. A reset undoes both. `global` counts the program's `globals`.
void cir_cplus_instance_mark_set(CirCplusInstance *instance, uint32_t global);
void cir_cplus_instance_reset(CirCplusInstance *instance, uint32_t global);

// Calls an event on the target's instance, even if the entity is gone; or, with no target, on each
// that defines it and whose entity exists, oldest first. An int widens to a float, and a handler of
// the group `engine` may take just the first arguments. Fails if they do not fit some handler.
bool cir_cplus_send(CirCplusRuntime *runtime, CirEntity target, CirName event,
                    CirCplusArguments given, CirError *error);

// The handler that an event with no target would reach first, or NULL. Scripts that are only loaded
// do not count, since which those are is not state.
const CirCplusFunction *cir_cplus_first_handler(const CirCplusRuntime *runtime, CirName event);

// Sends an event to each instance whose world is running, with the seconds of that world's tick.
bool cir_cplus_send_update(CirCplusRuntime *runtime, CirName event, CirError *error);

// Calls `main`. When that returns, now or in a later tick or after a load, its result is kept.
// Fails only if there is no such function to call: a fault is reported, as any is.
bool cir_cplus_call_main(CirCplusRuntime *runtime, CirCplusInstance *instance, CirError *error);
int32_t cir_cplus_main_result(const CirCplusRuntime *runtime);

// Makes that result 1 for good, in saves too. So does a load that loses main's thread.
void cir_cplus_fail_main(CirCplusRuntime *runtime);

// Each line's fault is reported once, until an edit or until faults are forgiven. This gives the
// latest since then, or NULL.
const CirError *cir_cplus_failure(const CirCplusRuntime *runtime);
void cir_cplus_forgive(CirCplusRuntime *runtime);

// Moves instances and threads to the scripts that have been edited, and says whether any has. Only
// while nothing is running.
bool cir_cplus_take_edits(CirCplusRuntime *runtime);

// The same, for a copy of a verified program that comes from no file. It may be a script's first.
bool cir_cplus_set_program(CirCplusRuntime *runtime, CirName name, const CirCplusProgram *program,
                           CirError *error);

// Call once in each tick. Resumes the threads that are due, in the order that they began. Each
// waits by its own world's clock. One that paused earlier in this same tick is not due.
void cir_cplus_resume_threads(CirCplusRuntime *runtime);

// The threads that are waiting, in the order that they began, for a debugger or a console. A
// `stack` and `frames` last only for the visit, and what that writes to a local is kept.
typedef struct CirCplusThreadView {
    uint64_t number; // Counted from 1, and never used again.
    CirEntity self;
    const CirCplusProgram *program;
    CirCplusSlot *globals;
    CirCplusSlot *stack;
    const CirCplusFrame *frames;
    uint32_t frame_count;
    float seconds_left;
    bool is_on_old_code;
} CirCplusThreadView;

// With those that are running, and those that are lost until their scripts have been told.
uint32_t cir_cplus_thread_count(const CirCplusRuntime *runtime);

void cir_cplus_visit_threads(CirCplusRuntime *runtime,
                             void (*visit)(void *data, const CirCplusThreadView *thread),
                             void *data);

// The latest code of each script, so that native code can be found for it. An edit gives a script
// new code with no `native`. The old may go on running, with its own, until the runtime ends.
void cir_cplus_visit_scripts(CirCplusRuntime *runtime,
                             void (*visit)(void *data, CirName script, CirCplusCode *code),
                             void *data);

// Leaves the state as it starts, and keeps the scripts. Only while nothing is running.
void cir_cplus_clear(CirCplusRuntime *runtime);

// For whoever writes a file, which holds no code: another process will lose threads on old code.
void cir_cplus_warn_of_old_code(CirCplusRuntime *runtime);

// As a CirSystem's.
bool cir_cplus_save(CirCplusRuntime *runtime, CirStateWriter *writer, CirError *error);
bool cir_cplus_restore(CirCplusRuntime *runtime, CirStateReader *reader, CirError *error);
bool cir_cplus_list(CirStateReader *reader, CirStateLister *lister, CirError *error);
