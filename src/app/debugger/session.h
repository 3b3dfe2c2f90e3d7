// app/debugger/session.h: what a debugger's visit is made of, for the files of this folder.
#pragma once

#include "app/debugger/protocol.h"
#include "app/socket/debugger_line.h"
#include "base/log.h"
#include "base/path.h"
#include "script/debug/probe.h"

enum {
    // The calls that are under way, whoever made them. A waiting thread's id is this plus its
    // number.
    CIR_RUNNING_THREAD = 1,
};

typedef struct CirBreakpoint {
    uint32_t id;
    uint32_t asked_line;
    uint32_t line; // Where it stops. 0: nowhere, for now.
    const char *condition;
    const char *log_message;
    char hit_rule; // '=', '>' or '%', applied to `hit_number`. 0: any hit. '?': not understood.
    uint64_t hit_number;
    uint64_t hit_count;
} CirBreakpoint;

typedef struct CirBreakpointFile {
    CirArena arena;
    uint64_t path_hash;
    CirName name; // 0 while no script has loaded it.
    CirBreakpoint *items;
    uint32_t count;
} CirBreakpointFile;

typedef struct CirBreakpoints {
    CIR_ARRAY(CirBreakpointFile) files;
    CirMap path_hashes;  // From the name of a file to the hash of its real path.
    uint64_t code_stamp; // Of all the code that was loaded when they were last placed.
    uint32_t last_id;
} CirBreakpoints;

// Where the game is to stop next, besides at breakpoints.
typedef struct CirStep {
    const char *reason; // NULL: nowhere.
    bool enters_calls;
    bool stops_between_ticks;
    uint32_t depth;      // The most frames that there may be: of `thread`, or else in all.
    uint64_t thread;     // Followed through its waits. 0: none.
    bool is_thread_near; // It was running at the last line, so it may have ended since.
} CirStep;

typedef struct CirSession {
    CirContext *context;
    CirDebugProbe *probe;
    CirServer *server;
    uint32_t visit; // See cir_server_debugger. 0: there is no session.

    uint32_t line_shift; // 1 if the client counts from 0.
    uint32_t column_shift;
    bool has_begun;   // With `launch` or `attach`.
    bool is_launched; // The game is the debugger's own, and ends with it.
    bool is_configured;
    bool wants_to_end;
    CirLogListener log_listener;
    CirBuffer log_line; // These two are the log listener's, whose calls come from any thread.
    CirBuffer log_message;

    CirBreakpoints breakpoints;
    CirStep step;
    bool stops_at_faults;
    CirMap seen_faults;

    // While it is stopped.
    bool is_stopped;
    bool is_in_tick;
    CirDebugLine line;
    const CirError *fault;
    CIR_ARRAY(CirDebugBranch) branches; // What the client has been given numbers for.
    uint32_t spent_references;          // By earlier stops, so that a stale one is found out.

    CirArena request_arena;
    CirBuffer body; // Of the response that is being made.
    CirBuffer message;
} CirSession;

// Each writes the session's `body`.
typedef bool CirDapHandler(CirSession *session, const CirNode *arguments, CirError *error);

// debugger.c
void cir_session_send_event(CirSession *session, const char *event, const CirBuffer *body);
void cir_session_print(CirSession *session, const char *text);
void cir_session_begin(CirSession *session, bool watches_scripts);

// requests.c: replaces the reply with the response.
void cir_session_answer(CirSession *session, const CirBuffer *message, CirBuffer *reply);

// breakpoints.c. Placing them gives true if the code has changed.
CirDapHandler cir_answer_set_breakpoints;
bool cir_breakpoints_place(CirSession *session);
void cir_breakpoints_free(CirSession *session);

// hits.c: gives the breakpoint to stop for, or NULL.
const CirBreakpoint *cir_breakpoints_check(CirSession *session, const CirDebugLine *line);

// stepping.c
CirDapHandler cir_answer_pause, cir_answer_continue;
CirDapHandler cir_answer_next, cir_answer_step_in, cir_answer_step_out;
bool cir_step_ends_at(CirSession *session, const CirDebugLine *line);

// stacks.c. The caller frees a stack's frames, whether or not listing them succeeds.
CirDapHandler cir_answer_threads, cir_answer_stack_trace;
bool cir_session_list_frames(CirSession *session, uint32_t thread_id, CirDebugStack *stack,
                             CirError *error);
CirDebugThreadState cir_session_find_thread(const CirSession *session, uint64_t thread);
CirPath cir_session_locate(const CirSession *session, CirName file);

// variables.c. A reference is 0 for a branch with no children.
CirDapHandler cir_answer_scopes, cir_answer_variables, cir_answer_set_variable, cir_answer_evaluate;
uint32_t cir_session_refer(CirSession *session, CirDebugBranch branch);

// Evaluates in the innermost frame, and changes nothing.
bool cir_session_evaluate(CirSession *session, const char *expression, CirDebugValue *value,
                          CirError *error);

// entities.c: if the value is an entity, fills in its text and its children.
void cir_debug_complete_entity(CirDebugProbe *probe, CirDebugValue *value);
