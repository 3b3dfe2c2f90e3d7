#include "net/match/input_rules.h"

#include <string.h>

#include "net/match/button_words.h"
#include "net/match/input_steps.h"

// The mouse and a stick may be bound to one axis, and what the stick gives is held.
static uint32_t amounts_in(const CirInput *input, uint32_t relative_axes)
{
    const bool has_moved = input->mouse_motion.x != 0 || input->mouse_motion.y != 0 ||
                           input->mouse_wheel.x != 0 || input->mouse_wheel.y != 0;
    return has_moved ? relative_axes : 0;
}

CirInput cir_input_repeat(const CirInput *latest, uint32_t relative_axes)
{
    CirInput next = *latest;
    cir_input_next_tick(&next);

    const uint32_t amounts = amounts_in(latest, relative_axes);
    for (uint32_t i = 0; i < CIR_MAX_AXIS_VALUES; i++) {
        next.axes[i] = amounts >> i & 1 ? 0 : latest->axes[i];
    }
    return next;
}

CirInput cir_input_let_go(const CirInput *latest)
{
    CirInput next = *latest;
    cir_input_next_tick(&next);
    cir_input_release_all(&next);
    return next;
}

CirInput cir_input_absent(const CirInput *latest)
{
    return (CirInput){.released = latest->held};
}

bool cir_input_can_merge(const CirInput *earlier, const CirInput *later)
{
    const bool has_two_choices = earlier->choice.name[0] != '\0' && later->choice.name[0] != '\0';
    return !has_two_choices && strlen(earlier->text) + strlen(later->text) < sizeof earlier->text;
}

// Adds the buttons that are in `added` and not in `except`.
static void add_buttons(CirButtons *buttons, CirButtons added, CirButtons except)
{
    CirButtonWords sum = {*buttons};
    const CirButtonWords more = {added};
    const CirButtonWords less = {except};
    for (uint32_t i = 0; i < CIR_BUTTON_WORDS; i++) {
        sum.words[i] |= more.words[i] & ~less.words[i];
    }
    *buttons = sum.buttons;
}

void cir_input_merge(CirInput *earlier, const CirInput *later, uint32_t relative_axes)
{
    const uint32_t amounts = amounts_in(earlier, relative_axes);
    for (uint32_t i = 0; i < CIR_MAX_AXIS_VALUES; i++) {
        earlier->axes[i] = later->axes[i] + (amounts >> i & 1 ? earlier->axes[i] : 0);
    }
    for (uint32_t i = 0; i < 2; i++) {
        earlier->mouse_motion.raw[i] += later->mouse_motion.raw[i];
        earlier->mouse_wheel.raw[i] += later->mouse_wheel.raw[i];
    }

    earlier->held = later->held;
    add_buttons(&earlier->pressed, later->pressed, (CirButtons){0});
    add_buttons(&earlier->released, later->released, (CirButtons){0});
    earlier->mouse_position = later->mouse_position;
    earlier->mouse_point = later->mouse_point;
    earlier->flags = later->flags;

    memcpy(earlier->text + strlen(earlier->text), later->text, strlen(later->text) + 1);
    if (later->choice.name[0] != '\0') {
        earlier->choice = later->choice;
    }
}

void cir_input_settle(CirInput *input, const CirInput *latest, uint32_t relative_axes)
{
    add_buttons(&input->pressed, input->held, latest->held);
    add_buttons(&input->released, latest->held, input->held);
    input->flags |= CIR_INPUT_IS_PRESENT;
    cir_input_clean(input);

    for (uint32_t i = 0; i < CIR_MAX_AXIS_VALUES; i++) {
        if (!(relative_axes >> i & 1)) {
            input->axes[i] = CIR_MIN(CIR_MAX(input->axes[i], -1), 1);
        }
    }
}
