// The players' functions: they hand a player from one entity to another.
#include "cirrate/api_table.h"
#include "cirrate/worlds.h"
#include "play/player/player.h"

static CirEntity entity_in(CirContext *context, CirWorldId world, uint32_t player)
{
    CirEntity entities[CIR_MAX_PLAYERS];
    const uint32_t count = cir_player_entities(context, world, entities);
    for (uint32_t i = 0; i < count; i++) {
        if (cir_player_of(context, entities[i])->index == player) {
            return entities[i];
        }
    }
    return CIR_NO_ENTITY;
}

static CirEntity player_entity(CirContext *context, uint32_t player)
{
    return cir_input_check_player(context, player)
               ? entity_in(context, cir_world_current(context), player)
               : CIR_NO_ENTITY;
}

static void player_control(CirContext *context, CirEntity entity, uint32_t player)
{
    const CirWorldId world = cir_entity_world(context, entity);
    if (cir_entity_is_null(world) || !cir_input_check_player(context, player)) {
        return;
    }

    CirPlayer moved = CIR_PLAYER_DEFAULTS;
    moved.index = player;
    CirEntity old = entity_in(context, world, player);
    if (!cir_entity_is_null(old)) {
        moved = *cir_player_of(context, old);
    }
    for (; !cir_entity_is_null(old); old = entity_in(context, world, player)) {
        cir_component_remove(context, &cir_player_component, old);
    }
    cir_component_set(context, &cir_player_component, entity, &moved);
}

CIR_API_DEFINE(cir_player_api, CIR_PLAYER_API);
