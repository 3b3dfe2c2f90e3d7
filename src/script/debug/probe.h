// script/debug/probe.h: all that a debugger and a script language know of each other.
//
// A language joins the probe with its machine. While the probe is on, it tells the watcher of each
// line and each fault, and the game stands still for as long as that call lasts. The watcher asks
// for stacks and values in return.
//
// Texts, frames and values live in the probe's arena, until cir_debug_forget.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/context.h"
#include "cirrate/service.h"

enum {
    CIR_DEBUG_LANGUAGE_COUNT = 2,
};

typedef struct CirDebugProbe CirDebugProbe;
typedef struct CirDebugBranchType CirDebugBranchType;

// Whatever has children: a frame's are its scopes, a scope's its variables, a table's its fields.
typedef struct CirDebugBranch {
    const CirDebugBranchType *type; // NULL: there are none.
    void *data;
} CirDebugBranch;

typedef struct CirDebugValue {
    const char *name;
    const char *type;
    const char *text;
    bool is_string; // `text` is its contents, with no quotes.
    bool is_true;   // As a condition.
    CirDebugBranch children;
    uint32_t item_count; // Of the children, those that are numbered. They come first.
    CirEntity entity;    // If it is one. The watcher knows how to show those.
} CirDebugValue;

// A run of a branch's children.
typedef struct CirDebugPage {
    bool skips_items;
    bool skips_fields;
    uint32_t start;
    uint32_t count;

    uint32_t passed; // How many cir_debug_page_wants has been asked about, less those skipped.
    CIR_ARRAY(CirDebugValue) values;
} CirDebugPage;

typedef struct CirDebugQuestion {
    const char *text; // An expression, in the branch's own language.
    bool may_write;
} CirDebugQuestion;

// Only `list` is required. The other two call cir_debug_note_write if they change the game.
struct CirDebugBranchType {
    bool (*list)(CirDebugProbe *probe, void *data, CirDebugPage *page, CirError *error);
    bool (*set)(CirDebugProbe *probe, void *data, const char *name, const char *expression,
                CirDebugValue *result, CirError *error);
    bool (*evaluate)(CirDebugProbe *probe, void *data, CirDebugQuestion question,
                     CirDebugValue *result, CirError *error);
};

typedef struct CirDebugFrame {
    const char *name;
    CirName file; // As the project names it. 0: it is in none.
    CirPlace place;
    uint64_t moment; // From cir_debug_moment: a frame lies above all those with a lower one.
    CirDebugBranch scopes;
} CirDebugFrame;

typedef struct CirDebugStack {
    CIR_ARRAY(CirDebugFrame) frames; // Innermost first.
    uint32_t limit;                  // The most that a language adds.
} CirDebugStack;

// A thread that is waiting for a later tick.
typedef struct CirDebugThread {
    uint64_t number;
    const char *function; // The one that it began in.
    CirEntity entity;
    float seconds_left;
} CirDebugThread;

typedef void CirDebugThreadVisitor(void *data, const CirDebugThread *thread);
typedef void CirDebugFileVisitor(void *data, CirName file, uint64_t version);

typedef enum CirDebugThreadState {
    CIR_DEBUG_THREAD_ENDED,
    CIR_DEBUG_THREAD_WAITING,
    CIR_DEBUG_THREAD_RUNNING, // Or has called what is running.
} CirDebugThreadState;

// Each takes the machine that joined. Those after `count_frames` may be NULL.
typedef struct CirDebugLanguage {
    void (*visit_files)(void *machine, CirDebugFileVisitor *visit, void *data);

    // The first line from `line` on at which the file can stop. 0: there is none.
    uint32_t (*find_line)(void *machine, CirName file, uint32_t line);

    // The calls that are under way. Counting may give up once it is past `limit`.
    void (*list_frames)(void *machine, CirDebugStack *stack);
    uint32_t (*count_frames)(void *machine, uint32_t limit);

    // What can be seen while no script is running.
    CirDebugBranch (*find_globals)(void *machine);

    void (*visit_threads)(void *machine, CirDebugThreadVisitor *visit, void *data);
    void (*list_thread_frames)(void *machine, uint64_t thread, CirDebugStack *stack);
    CirDebugThreadState (*find_thread)(void *machine, uint64_t thread);

    // Between ticks, once the probe has been turned on or off.
    void (*follow_probe)(void *machine);

    // Lets go of all that it holds for the values in the arena.
    void (*forget)(void *machine);
} CirDebugLanguage;

// A line that is about to run.
typedef struct CirDebugLine {
    CirName file;
    uint32_t line;
    uint64_t thread;       // The thread that it belongs to, if that can wait. 0: none.
    uint32_t thread_depth; // How many frames that thread has.
} CirDebugLine;

typedef struct CirDebugWatcher {
    void (*at_line)(void *data, const CirDebugLine *line);
    void (*at_fault)(void *data, const CirError *fault);
    void (*note_write)(void *data);
    void *data;
} CirDebugWatcher;

typedef struct CirDebugSide {
    const CirDebugLanguage *language;
    void *machine; // NULL: this place is free.
} CirDebugSide;

struct CirDebugProbe {
    CirContext *context;
    CirDebugWatcher watcher;
    bool is_on;
    bool is_busy;      // The watcher is at work, so the scripts that run are its own errands.
    bool has_new_code; // A language sets this if it may have loaded a file.
    uint64_t moments;
    CirDebugSide sides[CIR_DEBUG_LANGUAGE_COUNT];

    CirArena arena;
    bool lacks_memory; // Something has been left out since the watcher last cleared this.
};

// Its data is the probe.
extern const CirService cir_debug_probe_service;

// Gives NULL if no engine runs this context. A language's newer machine replaces its older one.
CirDebugProbe *cir_debug_join(CirContext *context, const CirDebugLanguage *language, void *machine);

// Accepts a NULL probe.
void cir_debug_leave(CirDebugProbe *probe, const void *machine);

// Whether a language should report what runs now. A tick that runs again has been seen already.
static inline bool cir_debug_is_watching(const CirDebugProbe *probe)
{
    return probe != NULL && probe->is_on && !probe->is_busy &&
           probe->context->phase != CIR_PHASE_TICK_AGAIN && !probe->context->awaits_load;
}

static inline uint64_t cir_debug_moment(CirDebugProbe *probe)
{
    return ++probe->moments;
}

void cir_debug_reach_line(CirDebugProbe *probe, const CirDebugLine *line);
void cir_debug_reach_fault(CirDebugProbe *probe, const CirError *fault);
void cir_debug_note_write(CirDebugProbe *probe);

// For the watcher.
void cir_debug_switch(CirDebugProbe *probe, bool is_on);
void cir_debug_forget(CirDebugProbe *probe);

// None of these fails. Without memory, each leaves something out and sets `lacks_memory`.
const char *cir_debug_text(CirDebugProbe *probe, const char *format, ...) CIR_PRINTF(2);
CirDebugBranch cir_debug_branch(CirDebugProbe *probe, const CirDebugBranchType *type,
                                const void *data, size_t size);
void cir_debug_add_frame(CirDebugProbe *probe, CirDebugStack *stack, CirDebugFrame frame);
void cir_debug_add_value(CirDebugProbe *probe, CirDebugPage *page, const char *name,
                         CirDebugValue value);

// Ask for each child in turn, and add those that are wanted.
bool cir_debug_page_wants(CirDebugPage *page, bool is_item);

// The fewest digits that read back as the same float.
const char *cir_debug_float_text(CirDebugProbe *probe, float number);

// Such as `vec3(1, 2, 3)`, with up to four components as children, which cannot be set.
CirDebugValue cir_debug_vector(CirDebugProbe *probe, const char *type, const float *numbers,
                               uint32_t count);
