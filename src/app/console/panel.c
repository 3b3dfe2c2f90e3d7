#include "app/console/panel.h"

#include <stdio.h>
#include <string.h>

#include "app/console/console.h"
#include "base/context.h"
#include "base/path.h"
#include "base/source.h"
#include "cirrate/console.h"

enum {
    LINES_PER_NOTCH = 3
};

static void hear_log_line(void *data, CirLogLevel level, const char *line)
{
    static const CirTone tones[] = {
        [CIR_LOG_DEBUG] = CIR_TONE_QUIET,     [CIR_LOG_INFO] = CIR_TONE_QUIET,
        [CIR_LOG_WARNING] = CIR_TONE_WARNING, [CIR_LOG_ERROR] = CIR_TONE_ERROR,
        [CIR_LOG_OUTPUT] = CIR_TONE_PLAIN,
    };
    CirPanel *panel = data;
    cir_scrollback_add(&panel->scrollback, tones[level], line);
}

void cir_panel_run(CirContext *context, CirPanel *panel, const char *line)
{
    CirBuffer answer = {.heap = context->heap};
    CirError error;
    cir_console_run_line(context, line, &answer);
    const bool has_run = !cir_call_take_error(context, &error);
    if (answer.size > 0) {
        cir_scrollback_add(&panel->scrollback, CIR_TONE_PLAIN, cir_buffer_text(&answer));
    }
    cir_buffer_free(&answer);

    // A slip of the fingers is no fault of the game's, so it is logged but not counted.
    if (!has_run) {
        cir_error_print(&error);
    }
}

static void submit(CirContext *context, CirPanel *panel)
{
    const CirPrompt line = panel->prompt;
    cir_prompt_set(&panel->prompt, "");
    panel->history_age = 0;
    panel->scroll = 0;

    cir_scrollback_add(&panel->scrollback, CIR_TONE_TYPED, cir_path_format("> %s", line.text).text);
    cir_typed_lines_add(&panel->history, line.text);
    cir_panel_run(context, panel, line.text);
}

static void recall(CirPanel *panel, bool is_older)
{
    if (panel->history_age == (is_older ? panel->history.count : 0)) {
        return;
    }
    if (panel->history_age == 0) {
        panel->draft = panel->prompt;
    }

    panel->history_age += is_older ? 1 : (uint32_t)-1;
    if (panel->history_age == 0) {
        panel->prompt = panel->draft;
    } else {
        cir_prompt_set(&panel->prompt, cir_typed_lines_at(&panel->history, panel->history_age));
    }
}

static void complete(CirContext *context, CirPanel *panel)
{
    CirPrompt head = panel->prompt;
    head.text[head.caret] = '\0';
    panel->choice_start = (size_t)(cir_last_word(head.text) - head.text);

    const char *words = cir_console_complete(context, head.text);
    const char *typed =
        cir_call_take_error(context, NULL) ? NULL : cir_choices_begin(&panel->choices, words);
    if (typed != NULL) {
        cir_prompt_replace(&panel->prompt, panel->choice_start, typed);
    }
}

static void scroll_by(CirPanel *panel, int lines)
{
    const int oldest = (int)cir_scrollback_count(&panel->scrollback) - 1;
    panel->scroll = (uint32_t)CIR_MAX(CIR_MIN((int)panel->scroll + lines, oldest), 0);
}

// While choices are shown. False for a key that is done with them, and has its usual meaning.
static bool browse(CirPanel *panel, const CirEvent *event)
{
    const CirKey key = event->key;
    if (key == CIR_KEY_TAB || key == CIR_KEY_UP || key == CIR_KEY_DOWN) {
        const bool is_forward = key != CIR_KEY_UP && !(event->modifiers & CIR_MODIFIER_SHIFT);
        cir_prompt_replace(&panel->prompt, panel->choice_start,
                           cir_choices_move(&panel->choices, is_forward));
        return true;
    }

    panel->choices.count = 0;
    return key == CIR_KEY_ESCAPE;
}

static bool take_shortcut(CirContext *context, CirPanel *panel, uint32_t letter)
{
    if (letter == 'v') {
        const char *text = cir_clipboard_get(context);
        if (!cir_call_take_error(context, NULL) && text != NULL) {
            cir_prompt_insert(&panel->prompt, text);
        }
    } else if (letter == 'c') {
        cir_prompt_set(&panel->prompt, "");
        panel->history_age = 0;
    } else if (letter == 'l') {
        cir_scrollback_clear(&panel->scrollback);
    } else {
        return false;
    }
    return true;
}

static bool take_key(CirContext *context, CirPanel *panel, const CirEvent *event)
{
    const int page = (int)CIR_MAX(panel->page_lines, 2U) - 1;
    switch (event->key) {
    case CIR_KEY_ESCAPE:
        cir_panel_show(context, panel, false);
        return true;
    case CIR_KEY_ENTER:
    case CIR_KEY_KEYPAD_ENTER:
        submit(context, panel);
        return true;
    case CIR_KEY_TAB:
        complete(context, panel);
        return true;
    case CIR_KEY_UP:
    case CIR_KEY_DOWN:
        recall(panel, event->key == CIR_KEY_UP);
        return true;
    case CIR_KEY_PAGE_UP:
    case CIR_KEY_PAGE_DOWN:
        scroll_by(panel, event->key == CIR_KEY_PAGE_UP ? page : -page);
        return true;
    default:
        return cir_prompt_edit(&panel->prompt, event) ||
               (event->modifiers == CIR_MODIFIER_CONTROL &&
                take_shortcut(context, panel, event->character));
    }
}

// Function keys, and chords that edit nothing, go on to the bindings and the engine's own keys.
static bool take_press(CirContext *context, CirPanel *panel, const CirEvent *event)
{
    const bool is_modifier =
        event->key >= CIR_KEY_LEFT_CONTROL && event->key <= CIR_KEY_RIGHT_SUPER;
    if (is_modifier || panel->composition[0] != '\0') {
        return true;
    }
    if (event->modifiers & (CIR_MODIFIER_ALT | CIR_MODIFIER_SUPER)) {
        return false;
    }
    if ((panel->choices.count > 0 && browse(panel, event)) || take_key(context, panel, event)) {
        return true;
    }

    const bool is_function_key = event->key >= CIR_KEY_F1 && event->key <= CIR_KEY_F12;
    return !is_function_key && !(event->modifiers & CIR_MODIFIER_CONTROL);
}

static bool take(CirContext *context, void *data, const CirEvent *event)
{
    CirPanel *panel = data;
    const bool is_press = event->kind == CIR_EVENT_KEY && event->is_down;

    // With Shift it types the ~ of Lua's ~=.
    if (is_press && event->key == CIR_KEY_GRAVE && event->modifiers == 0) {
        cir_panel_show(context, panel,
                       event->is_repeat ? panel->layer.has_focus : !panel->layer.has_focus);
        return true;
    }
    if (!panel->layer.has_focus) {
        return false;
    }

    if (is_press) {
        return take_press(context, panel, event);
    }
    if (event->kind == CIR_EVENT_TEXT) {
        panel->composition[0] = '\0';
        panel->choices.count = 0;
        cir_prompt_insert(&panel->prompt, event->text);
    } else if (event->kind == CIR_EVENT_COMPOSITION) {
        snprintf(panel->composition, sizeof panel->composition, "%s", event->text);
        cir_text_replace_broken(panel->composition, strlen(panel->composition));
    } else if (event->kind == CIR_EVENT_WHEEL) {
        scroll_by(panel, (int)(CIR_MAX(CIR_MIN(event->delta.y, 1e4F), -1e4F) * LINES_PER_NOTCH));
    }
    return true;
}

void cir_panel_show(CirContext *context, CirPanel *panel, bool is_shown)
{
    if (is_shown == panel->layer.has_focus) {
        return;
    }

    if (is_shown) {
        cir_typed_lines_load(&panel->history);
    }
    panel->history_age = 0;
    panel->choices.count = 0;
    panel->composition[0] = '\0';
    cir_focus_set(context, &panel->layer, is_shown);
}

void cir_panel_init(CirContext *context, CirPanel *panel)
{
    panel->choices.words.heap = context->heap;
    panel->history.text.heap = context->heap;
    cir_mutex_init(&panel->scrollback.mutex);

    panel->layer = (CirFocusLayer){.level = CIR_FOCUS_CONSOLE, .data = panel, .take = take};
    panel->log_listener = (CirLogListener){hear_log_line, panel};
    cir_focus_add(context, &panel->layer);
    cir_log_listen(&panel->log_listener);
}

void cir_panel_free(CirContext *context, CirPanel *panel)
{
    cir_log_stop_listening(&panel->log_listener);
    cir_focus_remove(context, &panel->layer);
    cir_mutex_free(&panel->scrollback.mutex);
    cir_buffer_free(&panel->choices.words);
    cir_buffer_free(&panel->history.text);
}
