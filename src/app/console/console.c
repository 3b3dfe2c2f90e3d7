#include "app/console/console.h"

#include <string.h>

#include "app/console/html_log.h"
#include "base/context.h"
#include "cirrate/console.h"
#include "cirrate/engine.h"
#include "cirrate/service.h"

// Just above the game, so that typing into a menu sets off no binding.
enum {
    BINDINGS_LEVEL = 1
};

static bool take_bound_key(CirContext *context, void *data, const CirEvent *event)
{
    CirConsole *console = data;
    if (event->kind != CIR_EVENT_KEY || !event->is_down) {
        return false;
    }

    const CirChord chord = {event->key, event->modifiers};
    const CirKeyBinding *found = cir_key_bindings_find(&console->bindings, chord);
    if (found == NULL || event->is_repeat) {
        return found != NULL;
    }

    if (console->pressed_count < CIR_CONSOLE_MAX_PRESSED) {
        console->pressed[console->pressed_count++] = *found;
    } else {
        cir_warn(context->diagnostics, CIR_ERROR_LIMIT, CIR_NOWHERE,
                 "more than %d bound keys were pressed in one frame, so \"%.200s\" does not run",
                 CIR_CONSOLE_MAX_PRESSED, found->line);
    }
    return true;
}

// A key that one of these lines presses waits for the next frame, so that every frame ends.
static void run_pressed(CirContext *context, CirConsole *console)
{
    if (console->is_running_pressed) {
        return;
    }

    const uint32_t due = console->pressed_count;
    console->is_running_pressed = true;
    for (uint32_t i = 0; i < due; i++) {
        cir_panel_run(context, &console->panel, console->pressed[i].line);
    }
    console->is_running_pressed = false;

    console->pressed_count -= due;
    memmove(console->pressed, console->pressed + due,
            console->pressed_count * sizeof console->pressed[0]);
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)error;
    CirConsole *console = data;
    console->result.heap = context->heap;
    console->bindings.heap = context->heap;
    console->first_file = cir_path_format("%s", desc->console_file ? desc->console_file : "");
    cir_panel_init(context, &console->panel);

    console->bindings_layer =
        (CirFocusLayer){.level = BINDINGS_LEVEL, .data = console, .take = take_bound_key};
    cir_focus_add(context, &console->bindings_layer);
    return true;
}

static void destroy(CirContext *context, void *data)
{
    CirConsole *console = data;
    cir_focus_remove(context, &console->bindings_layer);
    cir_panel_free(context, &console->panel);
    cir_key_bindings_free(&console->bindings);
    cir_buffer_free(&console->result);
}

static void run_first_file(CirContext *context, CirConsole *console)
{
    if (console->first_file.text[0] == '\0') {
        return;
    }

    const CirPath path = console->first_file;
    console->first_file.text[0] = '\0';
    const char *answers = cir_console_exec(context, path.text);
    if (answers != NULL && answers[0] != '\0') {
        cir_log_output(answers, console->result.size);
        cir_log_output("\n", 1);
    }
}

static void between_ticks(CirContext *context, void *data)
{
    run_pressed(context, data);
    run_first_file(context, data);
}

static void draw(CirContext *context, void *data)
{
    CirConsole *console = data;
    cir_panel_draw(context, &console->panel);
}

static const CirService console_service = {
    .name = "console",
    .size = sizeof(CirConsole),
    .create = create,
    .destroy = destroy,
    .between_ticks = between_ticks,
    .draw = draw,
};

CirConsole *cir_console_of(CirContext *context)
{
    CirConsole *console = cir_service_data(context, &console_service);
    if (console == NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "this world is not being run by an engine");
    }
    return console;
}

const CirModule cir_console_module = {
    .name = "console",
    .services = CIR_ALL(CirService, &cir_html_log_service, &console_service),
    .variables =
        CIR_ALL(CirVariableDesc, &cir_panel_height_variable, &cir_panel_font_size_variable),
    .apis = CIR_ALL(CirApi, &cir_console_api),
};
