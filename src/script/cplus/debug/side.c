#include "script/cplus/debug/side.h"

#include "base/name.h"
#include "script/cplus/debug/scopes.h"

typedef struct FileVisit {
    CirDebugFileVisitor *visit;
    void *data;
} FileVisit;

typedef struct LineSearch {
    CirName file;
    uint32_t from;
    uint32_t found;
} LineSearch;

typedef struct ThreadVisit {
    const CirCplusDebug *debug;
    CirDebugThreadVisitor *visit;
    void *data;
} ThreadVisit;

typedef struct ThreadSearch {
    CirCplusDebug *debug;
    uint64_t number;
    CirDebugStack *stack; // Gets its frames. May be NULL.
    bool is_found;
} ThreadSearch;

static CirCplusMachine *machine_of(const CirCplusDebug *debug)
{
    return cir_cplus_runtime_machine(debug->runtime);
}

static const char *file_text(const CirCplusProgram *program, uint32_t file)
{
    return cir_text(&CIR_ITEMS(program->files)[file]);
}

static const char *function_text(const CirCplusProgram *program, const CirCplusFrame *frame)
{
    return cir_name_text(CIR_ITEMS(program->functions)[frame->function].name);
}

// An edit that only moves lines leaves the stamp alone, but never the address.
static void visit_files_of(void *data, CirName script, CirCplusCode *code)
{
    (void)script;
    const FileVisit *visit = data;
    const CirCplusProgram *program = code->program;
    for (uint32_t i = 0; program != NULL && i < program->files.count; i++) {
        visit->visit(visit->data, cir_name(file_text(program, i)),
                     program->stamp + (uintptr_t)program);
    }
}

static void visit_files(void *side, CirDebugFileVisitor *visit, void *data)
{
    const CirCplusDebug *debug = side;
    cir_cplus_visit_scripts(debug->runtime, visit_files_of, &(FileVisit){visit, data});
}

static void search_file(const CirCplusProgram *program, uint32_t file, LineSearch *search)
{
    for (uint32_t i = 0; i < program->places.count; i++) {
        const CirCplusPlace *place = &CIR_ITEMS(program->places)[i];
        const bool is_nearer = search->found == 0 || place->line < search->found;
        if (place->starts_statement && place->file == file && place->line >= search->from &&
            is_nearer) {
            search->found = place->line;
        }
    }
}

static void search_script(void *data, CirName script, CirCplusCode *code)
{
    (void)script;
    LineSearch *search = data;
    for (uint32_t i = 0; code->program != NULL && i < code->program->files.count; i++) {
        if (cir_name_hash(file_text(code->program, i)) == search->file) {
            search_file(code->program, i, search);
        }
    }
}

static uint32_t find_line(void *side, CirName file, uint32_t line)
{
    const CirCplusDebug *debug = side;
    LineSearch search = {file, line};
    cir_cplus_visit_scripts(debug->runtime, search_script, &search);
    return search.found;
}

static CirDebugFrame describe_frame(const CirCplusProgram *program, const CirCplusFrame *frame,
                                    CirCplusDebugFrame address)
{
    const CirCplusPlace *place = &CIR_ITEMS(program->places)[frame->instruction];
    return (CirDebugFrame){
        .name = function_text(program, frame),
        .file = cir_name(file_text(program, place->file)),
        .place = {place->line, place->column},
        .scopes = cir_cplus_debug_scopes(address),
    };
}

static void list_frames(void *side, CirDebugStack *stack)
{
    CirCplusDebug *debug = side;
    const CirCplusMachine *machine = machine_of(debug);
    uint32_t room = stack->limit;
    uint32_t nesting = machine->run_count;

    for (const CirCplusRun *run = machine->run; run != NULL; run = run->outer) {
        nesting--;
        for (uint32_t i = run->frame_count; i > 0 && room > 0; i--, room--) {
            const CirCplusDebugFrame address = {debug, run, .index = i - 1};
            CirDebugFrame frame = describe_frame(run->code->program, &run->frames[i - 1], address);
            frame.moment = debug->moments[nesting];
            cir_debug_add_frame(debug->probe, stack, frame);
        }
    }
}

static uint32_t count_frames(void *side, uint32_t limit)
{
    (void)limit;
    const CirCplusMachine *machine = machine_of(side);
    const CirCplusRun *run = machine->run;
    return run == NULL ? 0 : (uint32_t)(run->frames - machine->frames) + run->frame_count;
}

static bool is_running(const CirCplusDebug *debug, uint64_t thread)
{
    const CirCplusRun *run = machine_of(debug)->run;
    while (run != NULL && run->thread != thread) {
        run = run->outer;
    }
    return run != NULL;
}

static void visit_thread(void *data, const CirCplusThreadView *view)
{
    const ThreadVisit *visit = data;
    if (!is_running(visit->debug, view->number)) {
        const CirDebugThread thread = {view->number, function_text(view->program, &view->frames[0]),
                                       view->self, view->seconds_left};
        visit->visit(visit->data, &thread);
    }
}

static void visit_threads(void *side, CirDebugThreadVisitor *visit, void *data)
{
    const CirCplusDebug *debug = side;
    cir_cplus_visit_threads(debug->runtime, visit_thread, &(ThreadVisit){debug, visit, data});
}

static void match_thread(void *data, const CirCplusThreadView *view)
{
    ThreadSearch *search = data;
    if (view->number != search->number) {
        return;
    }

    search->is_found = true;
    CirDebugStack *stack = search->stack;
    for (uint32_t i = 0; stack != NULL && i < CIR_MIN(view->frame_count, stack->limit); i++) {
        const CirCplusDebugFrame address = {search->debug, .thread = view->number,
                                            .index = view->frame_count - 1 - i};
        cir_debug_add_frame(search->debug->probe, stack,
                            describe_frame(view->program, &view->frames[address.index], address));
    }
}

static void list_thread_frames(void *side, uint64_t thread, CirDebugStack *stack)
{
    CirCplusDebug *debug = side;
    if (!is_running(debug, thread)) {
        cir_cplus_visit_threads(debug->runtime, match_thread,
                                &(ThreadSearch){debug, thread, stack});
    }
}

static CirDebugThreadState find_thread(void *side, uint64_t thread)
{
    CirCplusDebug *debug = side;
    if (is_running(debug, thread)) {
        return CIR_DEBUG_THREAD_RUNNING;
    }

    ThreadSearch search = {debug, thread};
    cir_cplus_visit_threads(debug->runtime, match_thread, &search);
    return search.is_found ? CIR_DEBUG_THREAD_WAITING : CIR_DEBUG_THREAD_ENDED;
}

// A line is reached once, however many statements it has, until a loop or a new call comes back.
static bool stays_on_line(const CirCplusTrace *last, const CirCplusTrace *next)
{
    return last->program == next->program && last->thread == next->thread &&
           last->function == next->function && last->instruction < next->instruction &&
           last->place.file == next->place.file && last->place.line == next->place.line;
}

static void at_statement(void *data, CirCplusRun *run)
{
    CirCplusDebug *debug = data;
    if (!cir_debug_is_watching(debug->probe)) {
        return;
    }

    const CirCplusProgram *program = run->code->program;
    debug->probe->has_new_code |= program != debug->last_program;
    debug->last_program = program;
    debug->moments[run->machine->run_count - 1] = cir_debug_moment(debug->probe);

    const CirCplusFrame *frame = &run->frames[run->frame_count - 1];
    const CirCplusTrace trace = {program, run->thread, frame->function, frame->instruction,
                                 CIR_ITEMS(program->places)[frame->instruction]};
    CirCplusTrace *last = &debug->traces[count_frames(debug, 0) % CIR_COUNT(debug->traces)];
    const bool is_new_line = !stays_on_line(last, &trace);
    *last = trace;

    if (is_new_line) {
        const CirDebugLine line = {cir_name_hash(file_text(program, trace.place.file)),
                                   trace.place.line, run->thread, run->frame_count};
        cir_debug_reach_line(debug->probe, &line);
    }
}

static void at_fault(void *data, CirCplusRun *run)
{
    CirCplusDebug *debug = data;
    if (cir_debug_is_watching(debug->probe)) {
        CirError fault;
        cir_cplus_describe_fault(run, &fault);
        debug->moments[run->machine->run_count - 1] = cir_debug_moment(debug->probe);
        cir_debug_reach_fault(debug->probe, &fault);
    }
}

static void follow_probe(void *side)
{
    CirCplusDebug *debug = side;
    machine_of(debug)->watcher = debug->probe->is_on ? &debug->watcher : NULL;
}

void cir_cplus_debug_join(CirCplusDebug *debug, CirContext *context, CirCplusRuntime *runtime)
{
    static const CirDebugLanguage language = {
        .visit_files = visit_files,
        .find_line = find_line,
        .list_frames = list_frames,
        .count_frames = count_frames,
        .visit_threads = visit_threads,
        .list_thread_frames = list_thread_frames,
        .find_thread = find_thread,
        .follow_probe = follow_probe,
    };
    *debug = (CirCplusDebug){
        .probe = runtime == NULL ? NULL : cir_debug_join(context, &language, debug),
        .runtime = runtime,
        .watcher = {at_statement, at_fault, debug},
    };
    if (debug->probe != NULL) {
        follow_probe(debug);
    }
}

void cir_cplus_debug_leave(CirCplusDebug *debug)
{
    cir_debug_leave(debug->probe, debug);
    debug->probe = NULL;
}
