// The choices that wait for a tick, since a record has room for one.
#include "app/input/hub.h"
#include "app/input/input.h"

#include <string.h>

void cir_input_choose(CirContext *context, const char *name, CirAny value, uint32_t player)
{
    CirInputHub *hub = cir_hub_for_player(context, player);
    if (hub == NULL) {
        return;
    }

    CirChoice choice;
    CirError error;
    if (!cir_choice_make(name, value, &choice, &error)) {
        cir_call_fail_with(context, &error);
        return;
    }
    if (hub->choices.count == CIR_MAX_WAITING_CHOICES) {
        cir_call_fail(context, CIR_ERROR_LIMIT,
                      "%d choices are waiting already; a tick takes only one from each player",
                      CIR_MAX_WAITING_CHOICES);
        return;
    }

    CirWaitingChoice *added = CIR_ARRAY_PUSH(context->heap, hub->choices);
    if (added == NULL) {
        cir_call_fail_memory(context);
        return;
    }
    *added = (CirWaitingChoice){player, choice};
}

void cir_input_withdraw_choice(CirContext *context, const char *name, uint32_t player)
{
    CirInputHub *hub = cir_hub(context);
    const uint32_t count = hub->choices.count;
    const CirWaitingChoice *last = count == 0 ? NULL : &hub->choices.items[count - 1];
    if (last != NULL && last->player == player && strcmp(last->choice.name, name) == 0) {
        hub->choices.count--;
    }
}

bool cir_input_has_choices(CirContext *context)
{
    return cir_hub(context)->choices.count > 0;
}

void cir_hub_take_choices(CirInputHub *hub, CirInput players[CIR_MAX_PLAYERS])
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hub->choices.count; i++) {
        const CirWaitingChoice waiting = hub->choices.items[i];
        CirChoice *place = &players[waiting.player].choice;
        if (place->name[0] == '\0') {
            *place = waiting.choice;
        } else {
            hub->choices.items[kept++] = waiting;
        }
    }
    hub->choices.count = kept;
}
