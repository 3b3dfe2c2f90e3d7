#include "world/presence.h"

#include "cirrate/api_table.h"
#include "cirrate/events.h"
#include "cirrate/presence.h"
#include "world/state.h"

uint32_t cir_presence_of(const CirWorld *world)
{
    uint32_t present = 0;
    for (uint32_t player = 0; player < CIR_MAX_PLAYERS; player++) {
        const bool is_present = world->globals.players[player].flags & CIR_INPUT_IS_PRESENT;
        present |= (uint32_t)is_present << player;
    }
    return present;
}

static void announce(CirWorld *world, const char *event, uint32_t players)
{
    for (int32_t player = 0; players >> player != 0; player++) {
        if (players >> player & 1) {
            const CirAny argument = {&cir_type_int, {.integer = player}};
            cir_event_send(world->context, CIR_NO_ENTITY, event, &argument, 1);
            cir_call_report_errors(world->context, &world->reported);
        }
    }
}

void cir_presence_announce(CirWorld *world, uint32_t before)
{
    const uint32_t present = cir_presence_of(world);
    announce(world, "player::left", before & ~present);
    announce(world, "player::joined", present & ~before);
}

static bool input_is_present(CirContext *context, uint32_t player)
{
    return cir_input_record(context, player)->flags & CIR_INPUT_IS_PRESENT;
}

CIR_API_DEFINE(cir_presence_api, CIR_PRESENCE_API);
