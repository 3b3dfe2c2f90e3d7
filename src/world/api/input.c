#include "cirrate/api_table.h"
#include "world/api/tables.h"
#include "world/state.h"

bool cir_input_check_player(CirContext *context, uint32_t player)
{
    if (player >= CIR_MAX_PLAYERS) {
        cir_call_fail(context, CIR_ERROR_VALUE, "there is no player %u; they count from 0 to %d",
                      player, CIR_MAX_PLAYERS - 1);
    }
    return player < CIR_MAX_PLAYERS;
}

const CirInput *cir_input_record(CirContext *context, uint32_t player)
{
    static const CirInput nothing;
    if (!cir_input_check_player(context, player)) {
        return &nothing;
    }
    return &context->world->globals.players[player];
}

static bool input_held(CirContext *context, CirKey key, uint32_t player)
{
    return cir_buttons_have_key(&cir_input_record(context, player)->held, key);
}

static bool input_pressed(CirContext *context, CirKey key, uint32_t player)
{
    return cir_buttons_have_key(&cir_input_record(context, player)->pressed, key);
}

static bool input_released(CirContext *context, CirKey key, uint32_t player)
{
    return cir_buttons_have_key(&cir_input_record(context, player)->released, key);
}

static float input_axis(CirContext *context, CirKey negative, CirKey positive, uint32_t player)
{
    const CirInput *input = cir_input_record(context, player);
    const bool is_negative = cir_buttons_have_key(&input->held, negative) ||
                             cir_buttons_have_key(&input->pressed, negative);
    const bool is_positive = cir_buttons_have_key(&input->held, positive) ||
                             cir_buttons_have_key(&input->pressed, positive);
    return (float)is_positive - (float)is_negative;
}

static bool input_mouse_held(CirContext *context, CirMouseButton button, uint32_t player)
{
    return cir_buttons_have_mouse(&cir_input_record(context, player)->held, button);
}

static bool input_mouse_pressed(CirContext *context, CirMouseButton button, uint32_t player)
{
    return cir_buttons_have_mouse(&cir_input_record(context, player)->pressed, button);
}

static bool input_mouse_released(CirContext *context, CirMouseButton button, uint32_t player)
{
    return cir_buttons_have_mouse(&cir_input_record(context, player)->released, button);
}

static CirVec2 input_mouse_position(CirContext *context, uint32_t player)
{
    return cir_input_record(context, player)->mouse_position;
}

static CirVec2 input_mouse_point(CirContext *context, uint32_t player)
{
    return cir_input_record(context, player)->mouse_point;
}

static CirVec2 input_mouse_motion(CirContext *context, uint32_t player)
{
    return cir_input_record(context, player)->mouse_motion;
}

static CirVec2 input_mouse_wheel(CirContext *context, uint32_t player)
{
    return cir_input_record(context, player)->mouse_wheel;
}

static const char *input_text(CirContext *context, uint32_t player)
{
    // A record may have come from a file or the network.
    const char *text = cir_input_record(context, player)->text;
    return text[CIR_INPUT_TEXT_BYTES - 1] == '\0' ? text : "";
}

static CirAny input_choice_value(CirContext *context, uint32_t player)
{
    return cir_choice_value(&cir_input_record(context, player)->choice);
}

static const char *input_choice(CirContext *context, uint32_t player)
{
    const CirChoice *choice = &cir_input_record(context, player)->choice;
    return cir_choice_value(choice).type == NULL ? "" : choice->name;
}

static bool input_has_controller(CirContext *context, uint32_t player)
{
    return cir_input_record(context, player)->flags & CIR_INPUT_HAS_CONTROLLER;
}

static bool input_has_cursor(CirContext *context, uint32_t player)
{
    return cir_input_record(context, player)->flags & CIR_INPUT_HAS_CURSOR;
}

CIR_API_DEFINE(cir_input_api, CIR_INPUT_API);
