// One call of a script, or one turn of a thread: its world, and what becomes of it afterwards.
#include "script/cplus/threads/state.h"

#include "script/cplus/binding/calls.h"
#include "script/cplus/threads/move.h"
#include "script/cplus/threads/stack.h"
#include "world/visit.h"

#include <math.h>
#include <string.h>

// A few times what a float is rounded by.
#define FLOAT_ROUNDING 0x1p-21

#define NO_THREAD UINT32_MAX

enum {
    // How many runaways within one outermost run may give back the budget that they spent.
    PARDONS = 3
};

typedef struct Turn {
    CirCplusRun run;
    CirCplusRuntime *runtime;
    uint32_t thread;        // An index, or NO_THREAD.
    uint32_t frames_before; // How many it had while it waited.
    bool is_main;
    int64_t budget;         // As it began.
    CirWorldId outer_world; // Null unless the run has changed it.
} Turn;

static inline uint32_t partition_of(const CirWorld *world, CirEntity entity)
{
    return cir_entities_contain(&world->entities, entity)
               ? cir_partitions_traits(&world->partitions, entity.index).partition
               : world->partitions.current;
}

static float seconds_in(const CirWorld *world, uint32_t partition)
{
    const float rate = cir_partition_rate(&world->partitions.items[partition]);
    return (float)(1.0 / (double)world->globals.ticks_per_second * rate);
}

float cir_cplus_tick_seconds(const CirCplusRuntime *runtime, const CirCplusInstance *instance)
{
    const CirWorld *world = runtime->context->world;
    return seconds_in(world, partition_of(world, instance->entity));
}

// False, with the machine's `fault` set, if there is no room for it.
static inline bool begin(Turn *turn, CirCplusRuntime *runtime, CirCplusHome *home,
                         uint32_t slot_count, uint32_t frame_count)
{
    const CirWorld *world = runtime->context->world;
    const uint32_t partition = partition_of(world, home->instance->entity);

    // Field by field, since clearing all of it first would take a tenth of a short turn.
    turn->run.machine = &runtime->machine;
    turn->run.code = &home->version->code;
    turn->run.globals = home->globals;
    turn->run.self = home->instance->entity;
    turn->run.tick_seconds = seconds_in(world, partition);
    turn->run.owner = home;
    turn->run.thread = 0;
    turn->runtime = runtime;
    turn->thread = NO_THREAD;
    turn->frames_before = 0;
    turn->budget = runtime->machine.budget;
    turn->outer_world = (CirWorldId){0};
    if (!cir_cplus_run_begin(&turn->run, slot_count, frame_count)) {
        return false;
    }

    if (partition != world->partitions.current) {
        turn->outer_world = cir_partitions_handle(&world->partitions, world->partitions.current);
        cir_visit_use_partition(runtime->context, partition);
    }
    if (turn->run.outer == NULL) {
        runtime->pardons_left = PARDONS;
    }
    runtime->busy_depth++;
    cir_cplus_freshen(home);
    return true;
}

static inline void end(Turn *turn)
{
    CirCplusRuntime *runtime = turn->runtime;
    const CirCplusHome *home = turn->run.owner;
    cir_cplus_freshen(&home->instance->home);
    runtime->busy_depth--;

    uint32_t partition = 0;
    if (!cir_entity_is_null(turn->outer_world) &&
        cir_partitions_resolve(&runtime->context->world->partitions, turn->outer_world,
                               &partition)) {
        cir_visit_use_partition(runtime->context, partition);
    }

    if (turn->run.outer == NULL) {
        cir_cplus_binding_forget(runtime->binding);
    }
    cir_cplus_run_end(&turn->run);
}

// 0.1 as a float is a little over six ticks of sixty to the second, and must not take seven.
static double ticks_to_wait(const CirCplusRun *run, const CirWorld *world)
{
    if (run->is_yield || !(run->wait_seconds > 0)) {
        return 0;
    }

    const double ticks = (double)run->wait_seconds * (double)world->globals.ticks_per_second;
    const double whole = floor(ticks + 0.5);
    return fabs(ticks - whole) <= ticks * FLOAT_ROUNDING ? whole : ticks;
}

static bool make_room(Turn *turn, CirCplusThread *thread, uint64_t word_count)
{
    CirCplusRuntime *runtime = turn->runtime;
    const size_t others = runtime->thread_bytes - thread->words.count * sizeof(CirCplusSlot);
    if (word_count > thread->words.count &&
        others + word_count * sizeof(CirCplusSlot) > runtime->desc.max_thread_bytes) {
        return cir_cplus_fault(&turn->run, CIR_ERROR_LIMIT,
                               "the waiting threads would hold more than %u KiB of locals; make "
                               "large arrays global, or start fewer threads",
                               runtime->desc.max_thread_bytes / 1024);
    }
    return cir_cplus_resize_thread(runtime, thread, (uint32_t)word_count) ||
           cir_cplus_fault(&turn->run, CIR_ERROR_MEMORY, "out of memory");
}

static bool note_sites(Turn *turn, CirCplusThread *thread)
{
    const CirCplusVersion *version = thread->home->version;
    const uint64_t word_count = cir_cplus_count_words(version, &turn->run);
    if (word_count != thread->words.count && !make_room(turn, thread, word_count)) {
        return false;
    }

    thread->words.frame_count = turn->run.frame_count;
    for (uint32_t i = 0; i < turn->run.frame_count; i++) {
        thread->words.items[i].bits = cir_cplus_site_index(version, &turn->run.frames[i]);
    }
    return true;
}

// Moves a thread that has just paused from old code to the latest, if it fits there. False after a
// fault.
static bool try_latest_code(Turn *turn, CirCplusThread *thread)
{
    CirCplusHome *latest = &thread->home->instance->home;
    CirCplusMove move = {&thread->home->version->shape, latest->version, &turn->runtime->moving};
    cir_arena_reset(move.arena);

    CirCplusWords moved;
    CirCplusObstacle obstacle;
    if (!cir_cplus_move_thread(&move, &thread->words, &moved, &obstacle)) {
        return true;
    }
    if (!make_room(turn, thread, moved.count)) {
        return false;
    }

    memcpy(thread->words.items, moved.items, moved.count * sizeof *moved.items);
    thread->home->thread_count--;
    thread->home = latest;
    latest->thread_count++;
    return true;
}

// False after a fault.
static inline bool put_to_sleep(Turn *turn, CirCplusThread *thread)
{
    const CirCplusRuntime *runtime = turn->runtime;
    const CirCplusVersion *version = thread->home->version;
    thread->words.frame_count = turn->frames_before;
    const bool is_new_place = !cir_cplus_stands_as_before(version, &turn->run, &thread->words);
    if (is_new_place && !note_sites(turn, thread)) {
        return false;
    }

    cir_cplus_pack(version, runtime->binding, &turn->run, &thread->words);
    thread->ticks_left = ticks_to_wait(&turn->run, runtime->context->world);
    thread->paused_tick = (uint32_t)runtime->context->world->globals.tick;

    // Where it stood before, it has been tried.
    return !is_new_place || !cir_cplus_is_on_old_code(thread) || try_latest_code(turn, thread);
}

static inline bool has_ended(const CirCplusRuntime *runtime, const CirCplusInstance *instance)
{
    return instance->is_removed || cir_cplus_entity_is_gone(runtime, instance);
}

static void report_fault(Turn *turn)
{
    CirCplusRuntime *runtime = turn->runtime;
    CirError fault;
    cir_cplus_describe_fault(&turn->run, &fault);
    cir_cplus_report_fault(runtime, &fault);

    // A caller shares its budget with what it starts, so a runaway would take it down too.
    if (turn->run.outer != NULL && runtime->machine.budget < 0 && runtime->pardons_left > 0) {
        runtime->pardons_left--;
        runtime->machine.budget = turn->budget;
    }
}

static void keep_main_result(Turn *turn, uint32_t function)
{
    const CirCplusProgram *program = turn->run.code->program;
    if (CIR_ITEMS(program->functions)[function].result.kind == CIR_CPLUS_INT) {
        turn->runtime->totals.main_result = turn->run.stack[0].integer;
    }
}

// `function` is the outermost.
static inline void finish(Turn *turn, uint32_t function, CirCplusOutcome outcome)
{
    CirCplusRuntime *runtime = turn->runtime;
    CirCplusThread *thread =
        turn->thread == NO_THREAD ? NULL : &runtime->threads.items[turn->thread];

    if (outcome == CIR_CPLUS_PAUSED && thread != NULL &&
        !has_ended(runtime, thread->home->instance)) {
        if (put_to_sleep(turn, thread)) {
            end(turn);
            return;
        }
        outcome = CIR_CPLUS_FAULTED;
    }

    if (thread != NULL) {
        cir_cplus_end_thread(runtime, thread);
    }
    if (outcome == CIR_CPLUS_FAULTED) {
        report_fault(turn);
    } else if (outcome == CIR_CPLUS_RETURNED && turn->is_main) {
        keep_main_result(turn, function);
    }
    end(turn);
}

static void pass_arguments(const CirCplusCall *call, CirCplusSlot *stack)
{
    size_t slot = 0;
    for (uint32_t i = 0; i < call->function->parameter_count; i++) {
        const size_t count = cir_cplus_type_slots(CIR_ITEMS(call->function->locals)[i].type);
        memmove(&stack[slot], &call->arguments[slot], count * sizeof *stack);
        if (call->widened >> i & 1) {
            stack[slot].number = (float)stack[slot].integer;
        }
        slot += count;
    }
}

static bool begin_thread(Turn *turn, CirCplusHome *home, CirError *error)
{
    CirCplusRuntime *runtime = turn->runtime;
    if (runtime->thread_count >= runtime->desc.max_threads) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "there are already %u threads, which is the most; look for one that is "
                        "started again and again, and never ends",
                        runtime->thread_count);
    }
    if (cir_cplus_add_thread(runtime, home, runtime->totals.threads_begun + 1) == NULL) {
        return cir_fail_memory(error);
    }

    turn->thread = runtime->threads.count - 1;
    turn->run.thread = ++runtime->totals.threads_begun;
    if (turn->is_main) {
        runtime->totals.main_thread = turn->run.thread;
    }
    return true;
}

bool cir_cplus_call(CirCplusRuntime *runtime, const CirCplusCall *call, CirError *error)
{
    Turn turn;
    if (!begin(&turn, runtime, call->home, call->function->frame_slots, 1)) {
        *error = runtime->machine.fault;
        return false;
    }

    turn.is_main = call->is_main;
    if (call->function->is_thread && !begin_thread(&turn, call->home, error)) {
        end(&turn);
        return false;
    }

    pass_arguments(call, turn.run.stack);
    const uint32_t function =
        (uint32_t)(call->function - CIR_ITEMS(turn.run.code->program->functions));
    finish(&turn, function, cir_cplus_run_call(&turn.run, function));
    return true;
}

// For one that an edit or a load has left too large for this machine.
static void refuse_thread(CirCplusRuntime *runtime, CirCplusThread *thread)
{
    const CirCplusVersion *version = thread->home->version;
    const CirCplusProgram *program = version->code.program;
    const CirCplusLayout *layout = &version->layouts[thread->words.items[0].bits];
    const CirCplusPlace place = CIR_ITEMS(program->places)[layout->instruction];
    const CirPosition position = {cir_text(&CIR_ITEMS(program->files)[place.file]),
                                  {place.line, place.column}};

    CirError fault;
    cir_error_set(&fault, runtime->machine.fault.code, position, "%s",
                  runtime->machine.fault.message);
    cir_cplus_end_thread(runtime, thread);
    cir_cplus_report_fault(runtime, &fault);
}

void cir_cplus_resume(CirCplusRuntime *runtime, uint32_t index)
{
    CirCplusThread *thread = &runtime->threads.items[index];
    CirCplusHome *home = thread->home;
    if (has_ended(runtime, home->instance)) {
        cir_cplus_end_thread(runtime, thread);
        return;
    }

    Turn turn;
    const uint32_t slot_count = cir_cplus_count_slots(home->version, &thread->words);
    if (!begin(&turn, runtime, home, slot_count, thread->words.frame_count)) {
        refuse_thread(runtime, thread);
        return;
    }

    turn.thread = index;
    turn.run.thread = thread->number;
    turn.is_main = thread->number == runtime->totals.main_thread;
    cir_cplus_unpack(home->version, &thread->words, &turn.run);
    turn.frames_before = thread->words.frame_count;
    thread->words.frame_count = 0;

    const uint32_t function = turn.run.frames[0].function;
    finish(&turn, function, cir_cplus_run_resume(&turn.run));
}
