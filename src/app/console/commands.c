// The functions of cirrate/console.h.
#include "cirrate/console.h"

#include <string.h>

#include "app/console/complete.h"
#include "app/console/console.h"
#include "app/console/help.h"
#include "app/console/interpreter.h"
#include "base/context.h"
#include "base/schema_type.h"
#include "base/variables.h"
#include "cirrate/api_table.h"
#include "cirrate/system.h"
#include "cirrate/timeline.h"
#include "world/visit.h"

enum {
    MAX_DEPTH = 16,
    MAX_LOGGED = 1 << 20, // Bytes of the log that one line's answer may hold.
};

// Takes over `text`, and keeps it until the next command, without its last line break.
static const char *give(CirContext *context, CirBuffer *text)
{
    CirConsole *console = cir_console_of(context);
    if (text->failed) {
        cir_call_fail_memory(context);
    }
    if (console == NULL || text->failed) {
        cir_buffer_free(text);
        return NULL;
    }

    if (text->size > 0 && text->bytes[text->size - 1] == '\n') {
        text->bytes[--text->size] = 0;
    }
    cir_buffer_free(&console->result);
    console->result = *text;
    return cir_buffer_text(&console->result);
}

typedef bool Runner(CirContext *context, const char *input, CirBuffer *answer, CirError *error);

static void run_nested(CirContext *context, Runner *runner, const char *input, CirBuffer *answer)
{
    CirConsole *console = cir_console_of(context);
    if (console == NULL) {
        return;
    }
    if (console->depth == MAX_DEPTH) {
        cir_call_fail(context, CIR_ERROR_LIMIT,
                      "lines run lines more than %d deep; does \"%.200s\" run itself?", MAX_DEPTH,
                      input);
        return;
    }

    CirError error;
    console->depth++;
    cir_visit_begin(context);
    const bool has_run = runner(context, input, answer, &error);
    cir_visit_end(context);
    console->depth--;
    if (!has_run) {
        cir_call_fail_with(context, &error);
    }
}

void cir_console_run_line(CirContext *context, const char *line, CirBuffer *answer)
{
    run_nested(context, cir_interpret_line, line, answer);
}

static void keep_log_line(void *data, CirLogLevel level, const char *line)
{
    (void)level;
    CirBuffer *logged = data;
    if (logged->size < MAX_LOGGED) {
        cir_buffer_format(logged, "%s\n", line);
    }
}

static const char *console_run(CirContext *context, const char *line)
{
    CirBuffer logged = {.heap = context->heap};
    CirBuffer answer = {.heap = context->heap};
    CirLogListener listener = {keep_log_line, &logged};

    cir_log_listen(&listener);
    cir_console_run_line(context, line, &answer);
    cir_log_stop_listening(&listener);

    cir_buffer_write_text(&logged, cir_buffer_text(&answer));
    logged.failed = logged.failed || answer.failed;
    cir_buffer_free(&answer);
    return give(context, &logged);
}

static const char *console_answer(CirContext *context, const char *line)
{
    CirBuffer answer = {.heap = context->heap};
    cir_console_run_line(context, line, &answer);
    return give(context, &answer);
}

static const char *console_exec(CirContext *context, const char *path)
{
    CirBuffer answers = {.heap = context->heap};
    run_nested(context, cir_interpret_file, path, &answers);
    return give(context, &answers);
}

static const char *console_complete(CirContext *context, const char *line)
{
    CirBuffer words = {.heap = context->heap};
    cir_complete_line(context, line, &words);
    return give(context, &words);
}

static const char *console_help(CirContext *context, const char *topic)
{
    CirBuffer text = {.heap = context->heap};
    CirError error;
    if (!cir_help_write(context, topic, &text, &error)) {
        cir_call_fail_with(context, &error);
    }
    return give(context, &text);
}

// NULL, after failing the call, unless the variable exists and may be changed now.
static CirVariable *begin_change(CirContext *context, const char *name)
{
    CirVariable *variable = cir_variables_find(context->variables, name);
    if (variable == NULL) {
        CirSuggestion suggestion = {.typed = name};
        cir_call_fail(context, CIR_ERROR_UNKNOWN, "unknown variable \"%.200s\"%s", name,
                      cir_variables_hint(context->variables, &suggestion));
        return NULL;
    }

    if (variable->desc.is_state) {
        if (!cir_call_is_allowed(context, CIR_ACCESS_WRITES, name)) {
            return NULL;
        }
        cir_state_note_write(context);
    }
    return variable;
}

static void console_set(CirContext *context, const char *variable, const char *value)
{
    CirError error;
    if (begin_change(context, variable) != NULL &&
        !cir_variables_set_text(context->variables, variable, value, &error)) {
        cir_call_fail_with(context, &error);
    }
}

static CirAny console_toggle(CirContext *context, const char *name)
{
    CirVariable *variable = begin_change(context, name);
    if (variable == NULL) {
        return (CirAny){0};
    }

    CirAny next = {variable->desc.initial.type};
    if (next.type->kind == CIR_KIND_BOOL) {
        next.as.boolean = !variable->value.boolean;
    } else if (next.type->kind == CIR_KIND_ENUM) {
        next.as.natural = (variable->value.natural + 1) % cir_type_choice_count(next.type);
    } else {
        cir_call_fail(context, CIR_ERROR_TYPE, "\"%s\" is of type %s, so change it with `set`",
                      name, next.type->name);
        return (CirAny){0};
    }

    CirError error;
    if (!cir_variable_set_any(variable, &next, &error)) {
        cir_call_fail_with(context, &error);
    }
    return next;
}

// A bound line may do what a game may not, such as write any file, so this is for tools alone.
static void console_bind(CirContext *context, const char *keys, const char *line)
{
    CirConsole *console = cir_console_of(context);
    CirChord chord;
    CirError error;
    if (console != NULL && !(cir_chord_parse(keys, &chord, &error) &&
                             cir_key_bindings_set(&console->bindings, chord, line, &error))) {
        cir_call_fail_with(context, &error);
    }
}

static void console_unbind(CirContext *context, const char *keys)
{
    CirConsole *console = cir_console_of(context);
    CirChord chord;
    CirError error;
    if (!cir_chord_parse(keys, &chord, &error)) {
        cir_call_fail_with(context, &error);
    } else if (console != NULL) {
        cir_key_bindings_remove(&console->bindings, chord);
    }
}

static const char *console_binds(CirContext *context)
{
    const CirConsole *console = cir_console_of(context);
    CirBuffer text = {.heap = context->heap};
    if (console != NULL) {
        cir_key_bindings_write(&console->bindings, &text);
    }
    return give(context, &text);
}

static void console_show(CirContext *context, bool shown)
{
    CirConsole *console = cir_console_of(context);
    if (console != NULL) {
        cir_panel_show(context, &console->panel, shown);
    }
}

static void console_clear(CirContext *context)
{
    CirConsole *console = cir_console_of(context);
    if (console != NULL) {
        cir_scrollback_clear(&console->panel.scrollback);
    }
}

CIR_API_DEFINE(cir_console_api, CIR_CONSOLE_API);
