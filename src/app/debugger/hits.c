// What a breakpoint does when its line is reached: its condition, its hit count, and its message.
#include <string.h>

#include "app/debugger/session.h"

// One that cannot be evaluated stops the game, so that it is seen and mended.
static bool is_condition_met(CirSession *session, const char *condition)
{
    CirError error;
    CirDebugValue value;
    if (cir_session_evaluate(session, condition, &value, &error)) {
        return value.is_true;
    }

    cir_session_print(session, cir_debug_text(session->probe, "The condition `%s` fails: %s\n",
                                              condition, error.message));
    return true;
}

static bool is_hit_counted(CirBreakpoint *breakpoint)
{
    const uint64_t count = ++breakpoint->hit_count;
    switch (breakpoint->hit_rule) {
    case '=':
        return count == breakpoint->hit_number;
    case '>':
        return count > breakpoint->hit_number;
    case '%':
        return count % breakpoint->hit_number == 0;
    default:
        return true;
    }
}

// Each `{expression}` in the message stands for its value.
static void print_message(CirSession *session, const char *message)
{
    CirBuffer text = {.heap = session->context->heap};
    const char *open = NULL;
    const char *close = NULL;

    while ((open = strchr(message, '{')) != NULL && (close = strchr(open, '}')) != NULL) {
        cir_buffer_write(&text, message, (size_t)(open - message));
        message = close + 1;

        CirError error;
        CirDebugValue value;
        const char *code =
            cir_debug_text(session->probe, "%.*s", (int)(close - open - 1), open + 1);
        if (cir_session_evaluate(session, code, &value, &error)) {
            cir_buffer_write_text(&text, value.text);
        } else {
            cir_buffer_format(&text, "<%s>", error.message);
        }
    }

    cir_buffer_format(&text, "%s\n", message);
    cir_session_print(session, cir_buffer_text(&text));
    cir_buffer_free(&text);
}

static bool should_stop(CirSession *session, CirBreakpoint *breakpoint)
{
    const bool is_met =
        breakpoint->condition[0] == '\0' || is_condition_met(session, breakpoint->condition);
    const bool is_hit = is_met && is_hit_counted(breakpoint);
    const bool only_logs = breakpoint->log_message[0] != '\0';
    if (is_hit && only_logs) {
        print_message(session, breakpoint->log_message);
    }

    cir_debug_forget(session->probe);
    return is_hit && !only_logs;
}

const CirBreakpoint *cir_breakpoints_check(CirSession *session, const CirDebugLine *line)
{
    const CirBreakpoint *stopper = NULL;
    for (uint32_t i = 0; i < session->breakpoints.files.count; i++) {
        const CirBreakpointFile *file = &session->breakpoints.files.items[i];
        for (uint32_t j = 0; file->name == line->file && j < file->count; j++) {
            if (file->items[j].line == line->line && should_stop(session, &file->items[j])) {
                stopper = &file->items[j];
            }
        }
    }
    return stopper;
}
