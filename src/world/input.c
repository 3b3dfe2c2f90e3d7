// Fills an input record from the events of a keyboard and a mouse.
#include "cirrate/input.h"

#include <assert.h>

static_assert(sizeof(CirInput) == 268, "a record has no padding, and recordings know its size");

static void set_bit(uint32_t *held, uint32_t *pressed, uint32_t *released, uint32_t bit,
                    bool is_down)
{
    const uint32_t mask = 1u << bit;
    if (is_down) {
        *pressed |= mask & ~*held;
        *held |= mask;
    } else {
        *released |= mask & *held;
        *held &= ~mask;
    }
}

void cir_input_set_key(CirInput *input, CirKey key, bool is_down)
{
    if (key != CIR_KEY_NONE && (uint32_t)key < CIR_KEY_COUNT) {
        const uint32_t word = key / 32;
        set_bit(&input->held.keys[word], &input->pressed.keys[word], &input->released.keys[word],
                key % 32, is_down);
    }
}

void cir_input_set_mouse_button(CirInput *input, CirMouseButton button, bool is_down)
{
    if ((uint32_t)button < CIR_MOUSE_BUTTON_COUNT) {
        set_bit(&input->held.mouse, &input->pressed.mouse, &input->released.mouse, button, is_down);
    }
}

void cir_input_set_action(CirInput *input, uint32_t action, bool is_down)
{
    if (action < CIR_MAX_ACTIONS) {
        const uint32_t word = action / 32;
        set_bit(&input->held.actions[word], &input->pressed.actions[word],
                &input->released.actions[word], action % 32, is_down);
    }
}

void cir_input_release_all(CirInput *input)
{
    for (uint32_t i = 0; i < CIR_INPUT_KEY_WORDS; i++) {
        input->released.keys[i] |= input->held.keys[i];
    }
    for (uint32_t i = 0; i < CIR_COUNT(input->held.actions); i++) {
        input->released.actions[i] |= input->held.actions[i];
    }
    input->released.mouse |= input->held.mouse;
    input->held = (CirButtons){0};
}

void cir_input_next_tick(CirInput *input)
{
    *input = (CirInput){.held = input->held,
                        .mouse_position = input->mouse_position,
                        .mouse_point = input->mouse_point,
                        .flags = input->flags};
}

bool cir_buttons_have_key(const CirButtons *buttons, CirKey key)
{
    return (uint32_t)key < CIR_KEY_COUNT && (buttons->keys[key / 32] >> key % 32 & 1);
}

bool cir_buttons_have_mouse(const CirButtons *buttons, CirMouseButton button)
{
    return (uint32_t)button < CIR_MOUSE_BUTTON_COUNT && (buttons->mouse >> button & 1);
}

bool cir_buttons_have_action(const CirButtons *buttons, uint32_t action)
{
    return action < CIR_MAX_ACTIONS && (buttons->actions[action / 32] >> action % 32 & 1);
}
