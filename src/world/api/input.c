#include "cirrate/api_table.h"
#include "world/api/tables.h"
#include "world/state.h"

static const CirInput *input_of(CirContext *context, uint32_t player)
{
    if (player >= CIR_MAX_PLAYERS) {
        static const CirInput nothing;
        cir_call_fail(context, CIR_ERROR_VALUE, "there is no player %u; they count from 0 to %d",
                      player, CIR_MAX_PLAYERS - 1);
        return &nothing;
    }
    return &context->world->globals.players[player];
}

static bool has_key(const CirButtons *buttons, CirKey key)
{
    return (uint32_t)key < CIR_KEY_COUNT && (buttons->keys[key / 32] >> key % 32 & 1);
}

static bool has_button(const CirButtons *buttons, CirMouseButton button)
{
    return (uint32_t)button < CIR_MOUSE_BUTTON_COUNT && (buttons->mouse >> button & 1);
}

static bool input_held(CirContext *context, CirKey key, uint32_t player)
{
    return has_key(&input_of(context, player)->held, key);
}

static bool input_pressed(CirContext *context, CirKey key, uint32_t player)
{
    return has_key(&input_of(context, player)->pressed, key);
}

static bool input_released(CirContext *context, CirKey key, uint32_t player)
{
    return has_key(&input_of(context, player)->released, key);
}

static float input_axis(CirContext *context, CirKey negative, CirKey positive, uint32_t player)
{
    const CirInput *input = input_of(context, player);
    const bool is_negative = has_key(&input->held, negative) || has_key(&input->pressed, negative);
    const bool is_positive = has_key(&input->held, positive) || has_key(&input->pressed, positive);
    return (float)is_positive - (float)is_negative;
}

static bool input_mouse_held(CirContext *context, CirMouseButton button, uint32_t player)
{
    return has_button(&input_of(context, player)->held, button);
}

static bool input_mouse_pressed(CirContext *context, CirMouseButton button, uint32_t player)
{
    return has_button(&input_of(context, player)->pressed, button);
}

static bool input_mouse_released(CirContext *context, CirMouseButton button, uint32_t player)
{
    return has_button(&input_of(context, player)->released, button);
}

static CirVec2 input_mouse_position(CirContext *context, uint32_t player)
{
    return input_of(context, player)->mouse_position;
}

static CirVec2 input_mouse_point(CirContext *context, uint32_t player)
{
    return input_of(context, player)->mouse_point;
}

static CirVec2 input_mouse_motion(CirContext *context, uint32_t player)
{
    return input_of(context, player)->mouse_motion;
}

static CirVec2 input_mouse_wheel(CirContext *context, uint32_t player)
{
    return input_of(context, player)->mouse_wheel;
}

CIR_API_DEFINE(cir_input_api, CIR_INPUT_API);
