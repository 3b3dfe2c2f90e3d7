#include "app/engine.h"
#include "app/input/input.h"
#include "cirrate/service.h"

static const CirService input_service = {
    .name = "input",
    .size = CIR_MAX_PLAYERS * sizeof(CirInput),
};

CirInput *cir_input_pending(CirContext *context, uint32_t player)
{
    CirInput *players = cir_service_data(context, &input_service);
    return &players[player];
}

bool cir_input_poll(CirContext *context, bool is_paused)
{
    return cir_display_poll(&context->engine->display, cir_input_pending(context, 0), is_paused);
}

void cir_input_take(CirContext *context, CirInput players[CIR_MAX_PLAYERS])
{
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        players[i] = *cir_input_pending(context, i);
        cir_input_next_tick(cir_input_pending(context, i));
    }
}

const CirModule cir_input_module = {
    .name = "input",
    .services = CIR_ALL(CirService, &input_service),
};
