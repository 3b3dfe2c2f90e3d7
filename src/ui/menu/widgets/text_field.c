#include "ui/menu/widgets/text_field.h"

#include <math.h>
#include <string.h>

#include "base/context.h"
#include "cirrate/input.h"
#include "ui/menu/navigation/input.h"
#include "ui/menu/widgets/graphemes.h"

#define BLINK_SECONDS 0.53f

// Then the caret stays on, so that a menu that is left alone does no more work.
#define BLINKING_SECONDS 10.0f

static const CirField fields[] = {
    {CIR_FIELD(CirTextFieldAttributes, placeholder, &cir_type_phrase),
     .doc = "Shown while it is empty."},
    {CIR_FIELD(CirTextFieldAttributes, max_length, &cir_type_uint), .min = 0,
     .max = CIR_EDITOR_MAX_BYTES,
     .doc = "The most characters that can be typed, counted as a reader would. 0: up to 4 KiB."},
    {CIR_FIELD(CirTextFieldAttributes, max_bytes, &cir_type_uint), .min = 0,
     .max = CIR_EDITOR_MAX_BYTES,
     .doc = "The same in bytes of UTF-8. 0: what its `choice` can carry, or else 4 KiB."},
    {CIR_FIELD(CirTextFieldAttributes, secret, &cir_type_bool),
     .doc = "It shows dots, and cannot be copied."},
};

static const CirType text_field_type = {
    CIR_STRUCT("text_field", CirTextFieldAttributes, fields),
    .doc = "One line for the player to type in. Its value is the text, which is never markup.",
};

static const char *value_of(const CirWidget *widget)
{
    return widget->value.as.text == NULL ? "" : widget->value.as.text;
}

static void changed(CirWidget *widget, CirName attribute)
{
    (void)attribute;
    const CirTextFieldAttributes *attributes = widget->attributes;
    CirTextField *field = widget->state;
    field->editor.max_length = attributes->max_length;
    field->editor.max_bytes = attributes->max_bytes;
    if (attributes->max_bytes == 0 && widget->node->actions.choice.name != 0) {
        field->editor.max_bytes = CIR_CHOICE_TEXT_BYTES - 1;
    }
    if (strcmp(value_of(widget), cir_editor_text(&field->editor)) != 0) {
        cir_editor_reset(&field->editor, widget->menu->context->heap, value_of(widget));
        field->composition = (CirTextRange){0};
    }
    cir_widget_invalidate(widget, CIR_CHANGED_ARRANGEMENT);
}

static bool create(CirWidget *widget)
{
    CirTextField *field = widget->state;
    CirHeap *heap = widget->menu->context->heap;
    field->composed.heap = heap;
    field->placeholder.heap = heap;
    cir_editor_reset(&field->editor, heap, "");
    changed(widget, 0);
    return true;
}

static void destroy(CirWidget *widget)
{
    CirTextField *field = widget->state;
    cir_editor_free(&field->editor);
    cir_buffer_free(&field->composed);
    cir_buffer_free(&field->placeholder);
}

static void carry(CirWidget *widget, CirWidget *old)
{
    CirTextField *field = widget->state;
    CirTextField *old_field = old->state;
    const CirTextField fresh = *field;
    *field = *old_field;
    *old_field = fresh;

    field->is_caret_hidden = false;
    cir_widget_set_state(widget, CIR_WIDGET_EDITING, (old->states & CIR_WIDGET_EDITING) != 0);
    changed(widget, 0);
}

static void update(CirWidget *widget, float seconds)
{
    CirTextField *field = widget->state;
    field->idle_seconds += seconds;
    const bool blinks = field->idle_seconds < BLINKING_SECONDS;
    const bool is_hidden = blinks && fmodf(field->idle_seconds, 2 * BLINK_SECONDS) > BLINK_SECONDS;
    if (is_hidden != field->is_caret_hidden) {
        field->is_caret_hidden = is_hidden;
        cir_widget_invalidate(widget, CIR_CHANGED_LOOK);
    }
    cir_widget_set_awake(widget, blinks);
}

// After anything that the player does to it.
static void show_edit(CirWidget *widget)
{
    CirTextField *field = widget->state;
    field->idle_seconds = 0;
    field->is_caret_hidden = false;
    cir_widget_set_awake(widget, (widget->states & CIR_WIDGET_FOCUS) != 0);
    cir_widget_invalidate(widget, CIR_CHANGED_ARRANGEMENT);
}

static void publish(CirWidget *widget, bool has_changed)
{
    CirTextField *field = widget->state;
    if (has_changed) {
        field->is_caret_trailing = true;
        const char *text = cir_editor_text(&field->editor);
        cir_widget_change(widget, (CirAny){&cir_type_text, {.text = text}});
    }
}

static void place_caret(CirTextField *field, CirCaret caret, bool selects)
{
    cir_editor_place_caret(&field->editor, caret.offset, selects);
    field->is_caret_trailing = caret.is_trailing;
}

static CirCaret caret_after(const CirWidget *widget, CirCaretMove move)
{
    const CirTextField *field = widget->state;
    const CirCaret caret = {cir_editor_caret(&field->editor), field->is_caret_trailing};
    return cir_caret_move(cir_text_field_layout(widget), caret, move);
}

static void move_caret(CirWidget *widget, CirCaretMove move, bool selects)
{
    CirTextField *field = widget->state;
    const CirTextRange selection = cir_editor_selection(&field->editor);
    const bool is_one_step = move == CIR_CARET_LEFT || move == CIR_CARET_RIGHT;
    if (selects || !is_one_step || selection.start == selection.end) {
        place_caret(field, caret_after(widget, move), selects);
        return;
    }

    // An arrow ends a selection at its edge on that side.
    const CirTextLayout *layout = cir_text_field_layout(widget);
    const CirCaret start = {.offset = selection.start};
    const CirCaret end = {selection.end, .is_trailing = true};
    const bool starts_left = cir_caret_box(layout, start).left <= cir_caret_box(layout, end).left;
    place_caret(field, starts_left == (move == CIR_CARET_LEFT) ? start : end, false);
}

static void erase(CirWidget *widget, CirCaretMove move)
{
    CirTextField *field = widget->state;
    publish(widget, cir_editor_erase(&field->editor, caret_after(widget, move).offset));
}

// False if there is nothing that may be copied.
static bool copy(CirWidget *widget)
{
    const CirTextFieldAttributes *attributes = widget->attributes;
    const CirTextField *field = widget->state;
    const CirTextRange range = cir_editor_selection(&field->editor);
    if (attributes->secret || range.start == range.end) {
        return false;
    }

    char selected[CIR_EDITOR_MAX_BYTES + 1] = {0};
    memcpy(selected, cir_editor_text(&field->editor) + range.start, range.end - range.start);
    cir_clipboard_set(widget->menu->context, selected);
    return true;
}

static void cut(CirWidget *widget)
{
    if (copy(widget)) {
        erase(widget, CIR_CARET_NEXT);
    }
}

static void paste(CirWidget *widget)
{
    CirTextField *field = widget->state;
    const char *text = cir_clipboard_get(widget->menu->context);
    publish(widget, text != NULL && cir_editor_insert(&field->editor, text, CIR_EDIT_SINGLE));
}

// Shortcuts follow the letters of the player's layout, or on one with no Latin letters, the places.
static uint32_t letter_of(const CirEvent *key)
{
    const bool is_on_letter = key->key >= CIR_KEY_A && key->key <= CIR_KEY_Z;
    const bool is_ascii = key->character > 0 && key->character < 128;
    return is_on_letter && !is_ascii ? 'a' + (uint32_t)(key->key - CIR_KEY_A) : key->character;
}

static bool take_shortcut(CirWidget *widget, uint32_t letter, bool has_shift)
{
    CirEditor *editor = &((CirTextField *)widget->state)->editor;
    switch (letter) {
    case 'a':
        cir_editor_select_range(editor, (CirTextRange){0, UINT32_MAX});
        return true;
    case 'c':
        copy(widget);
        return true;
    case 'x':
        cut(widget);
        return true;
    case 'v':
        paste(widget);
        return true;
    case 'y':
    case 'z':
        publish(widget,
                letter == 'y' || has_shift ? cir_editor_redo(editor) : cir_editor_undo(editor));
        return true;
    default:
        return false;
    }
}

static bool take_key(CirWidget *widget, const CirEvent *key)
{
    const bool has_shift = (key->modifiers & CIR_MODIFIER_SHIFT) != 0;
    const bool has_control = (key->modifiers & CIR_MODIFIER_CONTROL) != 0;
    switch (key->key) {
    case CIR_KEY_LEFT:
        move_caret(widget, has_control ? CIR_CARET_WORD_LEFT : CIR_CARET_LEFT, has_shift);
        return true;
    case CIR_KEY_RIGHT:
        move_caret(widget, has_control ? CIR_CARET_WORD_RIGHT : CIR_CARET_RIGHT, has_shift);
        return true;
    case CIR_KEY_HOME:
        move_caret(widget, CIR_CARET_LINE_START, has_shift);
        return true;
    case CIR_KEY_END:
        move_caret(widget, CIR_CARET_LINE_END, has_shift);
        return true;
    case CIR_KEY_BACKSPACE:
        erase(widget, has_control ? CIR_CARET_PREVIOUS_WORD : CIR_CARET_PREVIOUS);
        return true;
    case CIR_KEY_DELETE:
        if (has_shift) {
            cut(widget);
        } else {
            erase(widget, has_control ? CIR_CARET_NEXT_WORD : CIR_CARET_NEXT);
        }
        return true;
    case CIR_KEY_INSERT:
        return (has_shift || has_control) && take_shortcut(widget, has_shift ? 'v' : 'c', false);
    case CIR_KEY_SPACE: // It comes again as text, and must not be taken for Enter.
        return true;
    default:
        return has_control && take_shortcut(widget, letter_of(key), has_shift);
    }
}

// What is composed is shown in the line, but is no part of the value until it comes as text.
static void compose(CirWidget *widget, const CirEvent *event)
{
    CirTextField *field = widget->state;
    field->composition = (CirTextRange){0};
    const size_t size = strlen(event->text);
    if (size == 0 || size > CIR_EDITOR_MAX_BYTES) {
        return;
    }

    const char *text = cir_editor_text(&field->editor);
    const CirTextRange replaced = cir_editor_selection(&field->editor);
    cir_buffer_clear(&field->composed);
    cir_buffer_write(&field->composed, text, replaced.start);
    cir_buffer_write_text(&field->composed, event->text);
    cir_buffer_write_text(&field->composed, text + replaced.end);
    if (!field->composed.failed) {
        field->composition = (CirTextRange){replaced.start, replaced.start + (uint32_t)size};
        field->composition_caret = replaced.start + cir_character_place(event->text, event->caret);
    }
}

static bool take_typing(CirWidget *widget, const CirEvent *event)
{
    CirTextField *field = widget->state;
    if (event->kind == CIR_EVENT_COMPOSITION) {
        compose(widget, event);
        return true;
    }
    if (event->kind == CIR_EVENT_TEXT) {
        field->composition = (CirTextRange){0};
        publish(widget, cir_editor_insert(&field->editor, event->text, CIR_EDIT_TYPING));
        return true;
    }

    // The arrows and Enter are the input method's until it has finished. Escape is a way out,
    // should it never say so.
    if (cir_text_field_is_composing(field)) {
        if (event->key == CIR_KEY_ESCAPE) {
            field->composition = (CirTextRange){0};
        }
        return true;
    }
    return take_key(widget, event);
}

// One click places the caret, two select words, and three the whole line.
static void point_at(CirWidget *widget, const CirWidgetInput *input)
{
    CirTextField *field = widget->state;
    field->composition = (CirTextRange){0};
    const CirCaret caret = cir_text_field_caret_at(widget, input->point);
    if (input->click_count == 1) {
        place_caret(field, caret, input->extends || input->kind == CIR_WIDGET_DRAG);
        return;
    }

    const CirTextRange word = input->click_count == 2
                                  ? cir_caret_word(cir_text_field_layout(widget), caret)
                                  : (CirTextRange){0, UINT32_MAX};
    if (input->kind == CIR_WIDGET_PRESS) {
        field->pressed_word = word;
    }
    const CirTextRange first = field->pressed_word;
    cir_editor_select_range(&field->editor, word.start < first.start
                                                ? (CirTextRange){first.end, word.start}
                                                : (CirTextRange){first.start, word.end});
}

static bool take(CirWidget *widget, const CirWidgetInput *input)
{
    CirTextField *field = widget->state;
    switch (input->kind) {
    case CIR_WIDGET_TYPES:
        return take_typing(widget, input->event);
    case CIR_WIDGET_GAINS_FOCUS:
    case CIR_WIDGET_LOSES_FOCUS:
        field->composition = (CirTextRange){0};
        cir_editor_select_range(&field->editor, (CirTextRange){0, UINT32_MAX});
        cir_widget_set_state(widget, CIR_WIDGET_EDITING, input->kind == CIR_WIDGET_GAINS_FOCUS);
        return true;
    case CIR_WIDGET_PRESS:
    case CIR_WIDGET_DRAG:
        point_at(widget, input);
        return true;
    case CIR_WIDGET_COMMAND:
        if (input->command == CIR_COMMAND_ACCEPT) {
            cir_widget_emit(widget, CIR_MENU_SUBMIT);
        }
        return input->command == CIR_COMMAND_ACCEPT;
    default:
        return false;
    }
}

static bool handle(CirWidget *widget, const CirWidgetInput *input)
{
    const bool is_taken = take(widget, input);
    if (is_taken) {
        show_edit(widget);
    }
    return is_taken;
}

const CirWidgetKind cir_text_field_kind = {
    .attributes = &text_field_type,
    .value_type = &cir_type_text,
    .state_size = sizeof(CirTextField),
    .parts = CIR_PARTS("placeholder", "selection", "caret"),
    .is_focusable = true,
    .create = create,
    .destroy = destroy,
    .carry = carry,
    .changed = changed,
    .update = update,
    .measure = cir_text_field_measure,
    .arrange = cir_text_field_arrange,
    .paint = cir_text_field_paint,
    .handle = handle,
};
