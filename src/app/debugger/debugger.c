// A session's life: it begins and ends, the game stops and goes on, and messages are taken in turn.
#include "app/debugger/debugger.h"

#include <string.h>

#include "app/debugger/session.h"
#include "app/engine.h"
#include "app/socket/socket.h"
#include "base/error_filter.h"
#include "cirrate/system.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

// How often a game that stands still looks at its window and at Ctrl+C.
static const double STANDING_SECONDS = 0.05;

typedef struct Debugger {
    CirSession session;
    uint32_t last_visit; // One that has ended is not taken up again.
    bool has_left_hooks; // A session has ended, perhaps in the middle of a script.
} Debugger;

static const CirVariableDesc wait_variable = {
    .name = "debugger.wait",
    .doc = "Whether the game waits for a debugger before it runs any script. Needs --port-file.",
    .initial = {&cir_type_bool, {.boolean = false}},
};

void cir_session_send_event(CirSession *session, const char *event, const CirBuffer *body)
{
    cir_dap_write_event(&session->message, event, body == NULL ? "" : cir_buffer_text(body));
    session->message.failed |= body != NULL && body->failed;
    cir_server_send_to_debugger(session->server, session->visit, &session->message, false);
}

void cir_session_print(CirSession *session, const char *text)
{
    cir_dap_write_output(&session->message, "console", text, strlen(text));
    cir_server_send_to_debugger(session->server, session->visit, &session->message, true);
}

static void forward_log_line(void *data, CirLogLevel level, const char *line)
{
    CirSession *session = data;
    cir_buffer_clear(&session->log_line);
    cir_buffer_format(&session->log_line, "%s\n", line);
    cir_dap_write_output(&session->log_message, level == CIR_LOG_OUTPUT ? "stdout" : "stderr",
                         cir_buffer_text(&session->log_line), session->log_line.size);
    cir_server_send_to_debugger(session->server, session->visit, &session->log_message, true);
}

void cir_session_begin(CirSession *session, bool watches_scripts)
{
    session->has_begun = true;
    cir_debug_switch(session->probe, watches_scripts);

    // Whoever launched the game reads its output.
    if (!session->is_launched) {
        session->log_listener = (CirLogListener){forward_log_line, session};
        cir_log_listen(&session->log_listener);
    }
}

static void open_session(Debugger *debugger, uint32_t visit)
{
    CirSession *session = &debugger->session;
    CirHeap *heap = session->context->heap;
    const CirBuffer empty = {.heap = heap};

    debugger->last_visit = visit;
    *session = (CirSession){
        session->context,
        session->probe,
        session->server,
        visit,
        .log_line = empty,
        .log_message = empty,
        .breakpoints = {.path_hashes = {.heap = heap}},
        .seen_faults = {.heap = heap},
        .request_arena = {.heap = heap},
        .body = empty,
        .message = empty,
    };
}

static void close_session(Debugger *debugger)
{
    CirSession *session = &debugger->session;
    session->context->engine->wants_to_quit |= session->is_launched;
    session->probe->is_on = false;
    debugger->has_left_hooks = true;

    cir_log_stop_listening(&session->log_listener);
    cir_breakpoints_free(session);
    CIR_ARRAY_FREE(session->context->heap, session->branches);
    cir_map_free(&session->seen_faults);
    cir_arena_free(&session->request_arena);
    cir_buffer_free(&session->log_line);
    cir_buffer_free(&session->log_message);
    cir_buffer_free(&session->body);
    cir_buffer_free(&session->message);
    *session = (CirSession){session->context, session->probe, session->server};
}

static bool is_interrupted(const CirSession *session)
{
    return session->context->engine->stops_on_interrupt && cir_interrupt_is_requested();
}

// Answers one request, if it comes within that time. The session may end.
static void serve(Debugger *debugger, double seconds)
{
    CirSession *session = &debugger->session;
    CirRequest *request = cir_server_take_from_debugger(session->server, session->visit, seconds);
    if (request != NULL) {
        const bool had_begun = session->has_begun;
        cir_session_answer(session, request->message, &request->reply);
        cir_server_answer(session->server, request);
        if (session->has_begun && !had_begun) {
            cir_session_send_event(session, "initialized", NULL);
        }
    }

    const bool has_left = cir_server_debugger(session->server) != session->visit;
    if (has_left || session->wants_to_end || is_interrupted(session)) {
        close_session(debugger);
    }
}

// This is asked at each line, so it takes no lock unless there is something to do.
static void serve_if_asked(Debugger *debugger)
{
    const CirSession *session = &debugger->session;
    if (cir_server_has_debugger_request(session->server) ||
        cir_server_debugger(session->server) != session->visit) {
        serve(debugger, 0);
    }
}

static void announce_stop(CirSession *session, const char *reason, const CirBreakpoint *breakpoint)
{
    CirBuffer *body = &session->body;
    cir_buffer_clear(body);
    cir_buffer_format(body, "\"reason\": \"%s\", \"threadId\": %d, \"allThreadsStopped\": true",
                      reason, CIR_RUNNING_THREAD);
    if (breakpoint != NULL) {
        cir_buffer_format(body, ", \"hitBreakpointIds\": [%u]", breakpoint->id);
    }
    if (session->fault != NULL) {
        cir_buffer_write_text(body, ", ");
        cir_dap_write_member(body, "text", session->fault->message);
    }
    cir_session_send_event(session, "stopped", body);
}

// Returns once the client lets the game go on, or has gone.
static void stop(Debugger *debugger, const char *reason, const CirBreakpoint *breakpoint)
{
    CirSession *session = &debugger->session;
    CirEngine *engine = session->context->engine;
    session->step = (CirStep){0};
    session->is_stopped = true;
    session->is_in_tick = session->context->phase == CIR_PHASE_TICK;
    announce_stop(session, reason, breakpoint);

    while (session->is_stopped) {
        cir_display_stand_by(&engine->display);
        serve(debugger, STANDING_SECONDS);
    }

    session->spent_references = (session->spent_references + session->branches.count) % (1U << 30);
    session->branches.count = 0;
    session->line = (CirDebugLine){0};
    session->fault = NULL;
    cir_debug_forget(session->probe);
    engine->was_stopped = true;
}

static void follow_code(CirSession *session)
{
    session->probe->has_new_code = false;
    if (cir_breakpoints_place(session)) {
        cir_map_clear(&session->seen_faults);
    }
}

static void at_line(void *data, const CirDebugLine *line)
{
    Debugger *debugger = data;
    CirSession *session = &debugger->session;
    serve_if_asked(debugger);
    if (session->visit == 0) {
        return;
    }

    if (session->probe->has_new_code) {
        follow_code(session);
    }
    const CirBreakpoint *breakpoint = cir_breakpoints_check(session, line);
    if (breakpoint != NULL || cir_step_ends_at(session, line)) {
        session->line = *line;
        stop(debugger, breakpoint != NULL ? "breakpoint" : session->step.reason, breakpoint);
    }
}

// An error in `draw` or in a C+ handler comes again and again, so each stops the game once.
static void at_fault(void *data, const CirError *fault)
{
    Debugger *debugger = data;
    CirSession *session = &debugger->session;
    if (session->stops_at_faults &&
        cir_error_is_new(&session->seen_faults, CIR_SAME_CAUSE, fault)) {
        session->fault = fault;
        stop(debugger, "exception", NULL);
    }
}

static void note_write(void *data)
{
    const Debugger *debugger = data;
    CirContext *context = debugger->session.context;
    if (debugger->session.is_in_tick) {
        cir_timeline_note_intrusion(context->engine);
    } else {
        cir_state_note_write(context);
    }
}

static void look_for_client(Debugger *debugger)
{
    const uint32_t visit = cir_server_debugger(debugger->session.server);
    if (debugger->session.visit == 0 && visit != 0 && visit != debugger->last_visit) {
        open_session(debugger, visit);
    }
}

static void between_ticks(CirContext *context, void *data)
{
    (void)context;
    Debugger *debugger = data;
    CirSession *session = &debugger->session;
    if (session->server == NULL) {
        return;
    }

    if (debugger->has_left_hooks) {
        debugger->has_left_hooks = false;
        cir_debug_switch(session->probe, false);
    }
    look_for_client(debugger);
    if (session->visit == 0) {
        return;
    }

    session->probe->is_busy = true;
    follow_code(session);
    serve_if_asked(debugger);
    if (session->step.stops_between_ticks) {
        stop(debugger, session->step.reason, NULL);
    }
    session->probe->is_busy = false;
}

static void wait_for_client(Debugger *debugger)
{
    CirSession *session = &debugger->session;
    while (session->visit == 0 && !is_interrupted(session)) {
        cir_display_stand_by(&session->context->engine->display);
        cir_clock_sleep(STANDING_SECONDS / 10);
        look_for_client(debugger);
    }
    while (session->visit != 0 && !session->is_configured) {
        cir_display_stand_by(&session->context->engine->display);
        serve(debugger, STANDING_SECONDS);
    }
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)desc;
    Debugger *debugger = data;
    CirDebugProbe *probe = cir_service_data(context, &cir_debug_probe_service);
    probe->watcher = (CirDebugWatcher){at_line, at_fault, note_write, debugger};
    debugger->session = (CirSession){context, probe, cir_socket_server(context)};

    if (!cir_variables_find(context->variables, wait_variable.name)->value.boolean) {
        return true;
    }
    if (debugger->session.server == NULL) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "debugger.wait needs --port-file, through which a debugger comes");
    }
    if (!cir_socket_announce(context, error)) {
        return false;
    }

    wait_for_client(debugger);
    return true;
}

static void destroy(CirContext *context, void *data)
{
    (void)context;
    Debugger *debugger = data;
    if (debugger->session.visit != 0) {
        close_session(debugger);
    }
}

static const CirService debugger_service = {
    .name = "debugger",
    .size = sizeof(Debugger),
    .create = create,
    .destroy = destroy,
    .between_ticks = between_ticks,
};

const CirModule cir_debugger_module = {
    .name = "debugger",
    .services = CIR_ALL(CirService, &cir_debug_probe_service, &debugger_service),
    .variables = CIR_ALL(CirVariableDesc, &wait_variable),
};
