#include "ui/menu/navigation/commands.h"

#include <math.h>

// A stick that hovers about one threshold would press again and again.
#define PRESS_THRESHOLD 0.5f
#define RELEASE_THRESHOLD 0.4f

#define FIRST_REPEAT_SECONDS 0.4f
#define REPEAT_SECONDS 0.08f
#define SCROLL_DEAD_ZONE 0.2f
#define SCROLL_POINTS_PER_SECOND 1200.0f

static const CirMenuCommand plain_keys[CIR_KEY_COUNT] = {
    [CIR_KEY_LEFT] = CIR_COMMAND_LEFT,       [CIR_KEY_RIGHT] = CIR_COMMAND_RIGHT,
    [CIR_KEY_UP] = CIR_COMMAND_UP,           [CIR_KEY_DOWN] = CIR_COMMAND_DOWN,
    [CIR_KEY_PAGE_UP] = CIR_COMMAND_PAGE_UP, [CIR_KEY_PAGE_DOWN] = CIR_COMMAND_PAGE_DOWN,
    [CIR_KEY_HOME] = CIR_COMMAND_FIRST,      [CIR_KEY_END] = CIR_COMMAND_LAST,
    [CIR_KEY_ENTER] = CIR_COMMAND_ACCEPT,    [CIR_KEY_KEYPAD_ENTER] = CIR_COMMAND_ACCEPT,
    [CIR_KEY_SPACE] = CIR_COMMAND_ACCEPT,    [CIR_KEY_ESCAPE] = CIR_COMMAND_BACK,
};

static const CirMenuCommand pad_controls[CIR_PAD_CONTROL_COUNT] = {
    [CIR_PAD_LEFT] = CIR_COMMAND_LEFT,
    [CIR_PAD_RIGHT] = CIR_COMMAND_RIGHT,
    [CIR_PAD_UP] = CIR_COMMAND_UP,
    [CIR_PAD_DOWN] = CIR_COMMAND_DOWN,
    [CIR_PAD_LEFT_STICK_LEFT] = CIR_COMMAND_LEFT,
    [CIR_PAD_LEFT_STICK_RIGHT] = CIR_COMMAND_RIGHT,
    [CIR_PAD_LEFT_STICK_UP] = CIR_COMMAND_UP,
    [CIR_PAD_LEFT_STICK_DOWN] = CIR_COMMAND_DOWN,
    [CIR_PAD_LEFT_TRIGGER] = CIR_COMMAND_PAGE_UP,
    [CIR_PAD_RIGHT_TRIGGER] = CIR_COMMAND_PAGE_DOWN,
    [CIR_PAD_LEFT_SHOULDER] = CIR_COMMAND_PREVIOUS_TAB,
    [CIR_PAD_RIGHT_SHOULDER] = CIR_COMMAND_NEXT_TAB,
    [CIR_PAD_A] = CIR_COMMAND_ACCEPT,
    [CIR_PAD_B] = CIR_COMMAND_BACK,
};

static bool can_repeat(CirMenuCommand command)
{
    return command != CIR_COMMAND_ACCEPT && command != CIR_COMMAND_BACK;
}

CirMenuCommand cir_key_command(const CirEvent *key)
{
    if (!key->is_down || key->key >= CIR_KEY_COUNT ||
        (key->modifiers & (CIR_MODIFIER_ALT | CIR_MODIFIER_SUPER)) != 0) {
        return CIR_COMMAND_NONE;
    }

    const bool has_shift = (key->modifiers & CIR_MODIFIER_SHIFT) != 0;
    const bool has_control = (key->modifiers & CIR_MODIFIER_CONTROL) != 0;
    if (key->key == CIR_KEY_TAB && has_control) {
        return has_shift ? CIR_COMMAND_PREVIOUS_TAB : CIR_COMMAND_NEXT_TAB;
    }
    if (key->key == CIR_KEY_TAB) {
        return has_shift ? CIR_COMMAND_PREVIOUS : CIR_COMMAND_NEXT;
    }

    const CirMenuCommand command = plain_keys[key->key];
    return key->is_repeat && !can_repeat(command) ? CIR_COMMAND_NONE : command;
}

static bool is_on_left_stick(CirPadControl control)
{
    return control == CIR_PAD_LEFT_STICK_LEFT || control == CIR_PAD_LEFT_STICK_RIGHT ||
           control == CIR_PAD_LEFT_STICK_UP || control == CIR_PAD_LEFT_STICK_DOWN;
}

CirMenuCommand cir_pad_command(CirPadCommands *pad, const CirEvent *event)
{
    const CirPadControl control = event->pad;
    if (control >= CIR_PAD_CONTROL_COUNT) {
        return CIR_COMMAND_NONE;
    }

    const bool was_down = pad->is_down[control];
    pad->values[control] = event->value;
    pad->is_down[control] = event->value >= (was_down ? RELEASE_THRESHOLD : PRESS_THRESHOLD);
    if (!pad->is_down[control] && control == pad->repeating_control) {
        pad->repeating = CIR_COMMAND_NONE;
    }

    // No thumb pushes straight, so a stick keeps to the way that it went first.
    const bool is_slanting = pad->repeating != CIR_COMMAND_NONE && is_on_left_stick(control) &&
                             is_on_left_stick(pad->repeating_control);
    const CirMenuCommand command = pad_controls[control];
    if (was_down || !pad->is_down[control] || is_slanting || command == CIR_COMMAND_NONE) {
        return CIR_COMMAND_NONE;
    }

    pad->repeating = can_repeat(command) ? command : CIR_COMMAND_NONE;
    pad->repeating_control = control;
    pad->seconds_to_repeat = FIRST_REPEAT_SECONDS;
    return command;
}

CirMenuCommand cir_pad_repeat(CirPadCommands *pad, float seconds)
{
    if (pad->repeating == CIR_COMMAND_NONE) {
        return CIR_COMMAND_NONE;
    }

    pad->seconds_to_repeat -= seconds;
    if (pad->seconds_to_repeat > 0) {
        return CIR_COMMAND_NONE;
    }

    // A slow frame is not made up for: the player has not seen the steps that it would add.
    pad->seconds_to_repeat = fmaxf(pad->seconds_to_repeat + REPEAT_SECONDS, REPEAT_SECONDS / 2);
    return pad->repeating;
}

// Squared, so that a light touch moves by single lines.
static float scroll_speed(float value)
{
    const float push = fmaxf(value - SCROLL_DEAD_ZONE, 0) / (1 - SCROLL_DEAD_ZONE);
    return push * push * SCROLL_POINTS_PER_SECOND;
}

CirVec2 cir_pad_scroll(const CirPadCommands *pad, float seconds)
{
    const float right = scroll_speed(pad->values[CIR_PAD_RIGHT_STICK_RIGHT]) -
                        scroll_speed(pad->values[CIR_PAD_RIGHT_STICK_LEFT]);
    const float down = scroll_speed(pad->values[CIR_PAD_RIGHT_STICK_DOWN]) -
                       scroll_speed(pad->values[CIR_PAD_RIGHT_STICK_UP]);
    return (CirVec2){{right * seconds, down * seconds}};
}
