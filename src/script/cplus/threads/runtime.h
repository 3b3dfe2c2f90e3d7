// script/cplus/threads/runtime.h: all of a game's C+ state: scripts, their instances and threads.
//
// An instance is one entity's globals and threads. The runtime resumes threads, delivers events,
// saves all of that by name, and carries it over to edited code. It reports each fault, which ends
// only the call or thread that made it.
#pragma once

#include "cirrate/system.h"
#include "script/cplus/vm/machine.h"

typedef struct CirCplusRuntime CirCplusRuntime;
typedef struct CirCplusInstance CirCplusInstance;

// Values that lie one after another.
typedef struct CirCplusArguments {
    const CirCplusType *types;
    const CirCplusSlot *slots;
    uint32_t count;
} CirCplusArguments;

typedef struct CirCplusRuntimeDesc {
    CirCplusLimits limits;

    // Hears each event that a script calls, once C+'s own handlers have. May be NULL.
    void (*pass_on)(CirContext *context, CirEntity target, CirName event, CirCplusArguments given);
} CirCplusRuntimeDesc;

CirCplusRuntime *cir_cplus_runtime_create(CirContext *context, const CirCplusRuntimeDesc *desc,
                                          CirError *error);
void cir_cplus_runtime_destroy(CirCplusRuntime *runtime);
CirCplusMachine *cir_cplus_runtime_machine(CirCplusRuntime *runtime);

// Gives an entity the script's globals, as they start. Runs nothing. NULL, with the cause reported,
// if it cannot. While its script has never been good, an instance has no code, and waits for some.
CirCplusInstance *cir_cplus_instance_add(CirCplusRuntime *runtime, CirEntity entity,
                                         CirName script);

// Ends its threads. It may be running: then its memory lasts until that run ends.
void cir_cplus_instance_remove(CirCplusRuntime *runtime, CirCplusInstance *instance);

CirCplusInstance *cir_cplus_instance_of(CirCplusRuntime *runtime, CirEntity entity);
const CirCplusProgram *cir_cplus_instance_program(const CirCplusInstance *instance);
CirCplusSlot *cir_cplus_instance_globals(CirCplusInstance *instance);

// Calls an event on the target's instance; or, with no target, on each that defines it, oldest
// first. An int widens to a float. Fails if the arguments do not fit a handler's parameters.
bool cir_cplus_send(CirCplusRuntime *runtime, CirEntity target, CirName event,
                    CirCplusArguments given, CirError *error);

// Calls `main`. When that returns, now or in a later tick or after a load, its result is kept.
bool cir_cplus_call_main(CirCplusRuntime *runtime, CirCplusInstance *instance, CirError *error);
int32_t cir_cplus_main_result(const CirCplusRuntime *runtime);

// Moves instances and threads to the scripts that have been edited. Only while nothing is running.
void cir_cplus_take_edits(CirCplusRuntime *runtime);

// Resumes the threads that are due, in the order that they began. Each waits by its own world's
// clock. One that paused earlier in this same tick is not due.
void cir_cplus_resume_threads(CirCplusRuntime *runtime);

// The threads that are waiting, in the order that they began, for a debugger or a console.
typedef struct CirCplusThreadView {
    uint64_t number; // Counted from 1, and never used again.
    CirEntity self;
    const CirCplusProgram *program;
    CirCplusSlot *globals;
    CirCplusSlot *stack;
    const CirCplusFrame *frames;
    uint32_t frame_count;
    float seconds_left;
} CirCplusThreadView;

uint32_t cir_cplus_thread_count(const CirCplusRuntime *runtime);
void cir_cplus_visit_threads(CirCplusRuntime *runtime,
                             void (*visit)(void *data, const CirCplusThreadView *thread),
                             void *data);

// Each script that is in use, so that native code can be found for it.
void cir_cplus_visit_scripts(CirCplusRuntime *runtime,
                             void (*visit)(void *data, CirName script, CirCplusCode *code),
                             void *data);

// As a CirSystem's.
bool cir_cplus_save(CirCplusRuntime *runtime, CirStateWriter *writer, CirError *error);
bool cir_cplus_restore(CirCplusRuntime *runtime, CirStateReader *reader, CirError *error);
bool cir_cplus_list(CirStateReader *reader, CirStateLister *lister, CirError *error);
