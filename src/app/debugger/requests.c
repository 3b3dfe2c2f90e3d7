// Finds the handler of each request. Those that open and close a session are here too.
#include <string.h>

#include "app/debugger/session.h"
#include "app/engine.h"

typedef enum Need {
    NEEDS_NOTHING,
    NEEDS_GAME, // After `launch` or `attach`.
    NEEDS_STOP,
} Need;

typedef struct Command {
    const char *name;
    CirDapHandler *answer;
    Need need;
} Command;

static bool answer_initialize(CirSession *session, const CirNode *arguments, CirError *error)
{
    bool lines_start_at_1 = true;
    bool columns_start_at_1 = true;
    if (!cir_dap_read_flag(arguments, "linesStartAt1", &lines_start_at_1, error) ||
        !cir_dap_read_flag(arguments, "columnsStartAt1", &columns_start_at_1, error)) {
        return false;
    }

    session->line_shift = !lines_start_at_1;
    session->column_shift = !columns_start_at_1;
    cir_buffer_write_text(&session->body, cir_dap_capabilities);
    return true;
}

static bool begin(CirSession *session, const CirNode *arguments, bool is_launched, CirError *error)
{
    bool stops_on_entry = false;
    bool only_runs = false;
    if (session->has_begun) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE, "this session has a game already");
    }
    if (!cir_dap_read_flag(arguments, "stopOnEntry", &stops_on_entry, error) ||
        !cir_dap_read_flag(arguments, "noDebug", &only_runs, error)) {
        return false;
    }

    session->is_launched = is_launched;
    session->step = (CirStep){stops_on_entry ? "entry" : NULL, .enters_calls = true};
    cir_session_begin(session, !only_runs);
    return true;
}

static bool answer_launch(CirSession *session, const CirNode *arguments, CirError *error)
{
    return begin(session, arguments, true, error);
}

static bool answer_attach(CirSession *session, const CirNode *arguments, CirError *error)
{
    return begin(session, arguments, false, error);
}

static bool answer_configuration_done(CirSession *session, const CirNode *arguments,
                                      CirError *error)
{
    (void)arguments;
    (void)error;
    session->is_configured = true;
    return true;
}

static bool answer_disconnect(CirSession *session, const CirNode *arguments, CirError *error)
{
    bool ends_game = false;
    session->wants_to_end = true;
    const bool is_read = cir_dap_read_flag(arguments, "terminateDebuggee", &ends_game, error);
    session->context->engine->wants_to_quit |= ends_game;
    return is_read;
}

static bool answer_set_exception_breakpoints(CirSession *session, const CirNode *arguments,
                                             CirError *error)
{
    const CirNode *filter = NULL;
    if (!cir_dap_read_list(arguments, "filters", &filter, error)) {
        return false;
    }

    session->stops_at_faults = false;
    for (; filter != NULL; filter = filter->next) {
        session->stops_at_faults |=
            filter->kind == CIR_NODE_STRING && strcmp(filter->text, CIR_DAP_FAULT_FILTER) == 0;
    }
    return true;
}

static bool answer_exception_info(CirSession *session, const CirNode *arguments, CirError *error)
{
    (void)arguments;
    if (session->fault == NULL) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE, "no error has stopped the game");
    }

    cir_buffer_write_text(&session->body,
                          "\"exceptionId\": \"script error\", \"breakMode\": \"unhandled\", ");
    cir_dap_write_member(&session->body, "description", session->fault->message);
    return true;
}

static const Command commands[] = {
    {"initialize", answer_initialize, NEEDS_NOTHING},
    {"launch", answer_launch, NEEDS_NOTHING},
    {"attach", answer_attach, NEEDS_NOTHING},
    {"disconnect", answer_disconnect, NEEDS_NOTHING},
    {"configurationDone", answer_configuration_done, NEEDS_GAME},
    {"setBreakpoints", cir_answer_set_breakpoints, NEEDS_GAME},
    {"setExceptionBreakpoints", answer_set_exception_breakpoints, NEEDS_GAME},
    {"threads", cir_answer_threads, NEEDS_GAME},
    {"pause", cir_answer_pause, NEEDS_GAME},
    {"continue", cir_answer_continue, NEEDS_GAME},
    {"next", cir_answer_next, NEEDS_STOP},
    {"stepIn", cir_answer_step_in, NEEDS_STOP},
    {"stepOut", cir_answer_step_out, NEEDS_STOP},
    {"stackTrace", cir_answer_stack_trace, NEEDS_STOP},
    {"exceptionInfo", answer_exception_info, NEEDS_STOP},
    {"scopes", cir_answer_scopes, NEEDS_STOP},
    {"variables", cir_answer_variables, NEEDS_STOP},
    {"setVariable", cir_answer_set_variable, NEEDS_STOP},
    {"evaluate", cir_answer_evaluate, NEEDS_STOP},
};

static const Command *find_command(const CirSession *session, const char *name, CirError *error)
{
    const Command *command = NULL;
    for (uint32_t i = 0; i < CIR_COUNT(commands); i++) {
        command = strcmp(commands[i].name, name) == 0 ? &commands[i] : command;
    }

    if (command == NULL) {
        cir_error_set(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                      "this debugger has no \"%.100s\" request", name);
    } else if (command->need == NEEDS_GAME && !session->has_begun) {
        cir_error_set(error, CIR_ERROR_ACCESS, CIR_NOWHERE, "launch or attach first");
    } else if (command->need == NEEDS_STOP && !session->is_stopped) {
        cir_error_set(error, CIR_ERROR_ACCESS, CIR_NOWHERE, "the game is running; pause it first");
    } else {
        return command;
    }
    return NULL;
}

// The API calls that it makes neither see a failure of the stopped script's, nor leave it one.
static bool run(CirSession *session, const Command *command, const CirNode *arguments,
                CirError *error)
{
    CirContext *context = session->context;
    const CirError call_error = context->call_error;
    context->call_error.code = CIR_OK;
    session->probe->lacks_memory = false;
    cir_buffer_clear(&session->body);

    const bool succeeded = command->answer(session, arguments, error);
    context->call_error = call_error;
    if (!session->is_stopped) {
        cir_debug_forget(session->probe);
    }

    const bool is_whole = !session->body.failed && !session->probe->lacks_memory;
    return succeeded && (is_whole || cir_fail_memory(error));
}

void cir_session_answer(CirSession *session, const CirBuffer *message, CirBuffer *reply)
{
    CirError error;
    CirDapRequest request;
    cir_arena_reset(&session->request_arena);
    const bool is_read = cir_dap_read_request(&session->request_arena, message, &request, &error);
    const Command *command = is_read ? find_command(session, request.command, &error) : NULL;

    if (command != NULL && run(session, command, request.arguments, &error)) {
        cir_dap_write_success(reply, &request, cir_buffer_text(&session->body));
    } else {
        cir_dap_write_failure(reply, &request, &error);
    }
}
