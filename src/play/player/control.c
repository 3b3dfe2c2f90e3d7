// The players' functions: they hand a player from one entity to another.
#include "cirrate/api_table.h"
#include "cirrate/camera_rig.h"
#include "cirrate/character.h"
#include "cirrate/worlds.h"
#include "play/player/player.h"
#include "play/player/rider.h"
#include "world/state.h"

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

static CirEntity player_camera(CirContext *context, uint32_t player)
{
    const CirEntity entity = player_entity(context, player);
    const CirComponentArray rigs = cir_component_array(context, &cir_camera_rig_component);
    for (uint32_t i = 0; !cir_entity_is_null(entity) && i < rigs.count; i++) {
        if (cir_entity_equals(cir_entity_parent(context, rigs.entities[i]), entity)) {
            return rigs.entities[i];
        }
    }
    return CIR_NO_ENTITY;
}

// Null if the entity has no player, or that has no rider that is still aboard.
static CirEntity rider_of(CirContext *context, CirEntity entity)
{
    const CirPlayer *player = cir_entity_is_null(entity) ? NULL : cir_player_of(context, entity);
    return player != NULL && cir_rider_is_seated(context, player->rider) ? player->rider
                                                                         : CIR_NO_ENTITY;
}

// The player's settings and the way that it looks go along.
static void hand_over(CirContext *context, uint32_t player, CirEntity entity, CirEntity rider)
{
    const CirWorldId world = cir_entity_world(context, entity);
    CirEntity old = entity_in(context, world, player);
    CirPlayer moved = CIR_PLAYER_DEFAULTS;
    if (!cir_entity_is_null(old)) {
        moved = *cir_player_of(context, old);
    }
    moved.index = player;
    moved.rider = rider;

    for (; !cir_entity_is_null(old); old = entity_in(context, world, player)) {
        cir_component_remove(context, &cir_player_component, old);
    }

    // Replacing a component would leave it in its old place among the others.
    cir_component_remove(context, &cir_player_component, entity);
    cir_component_set(context, &cir_player_component, entity, &moved);
}

// Fails the call if the entity is gone, or is not this player's to take.
static bool check_free(CirContext *context, CirEntity entity, uint32_t player)
{
    if (cir_entity_is_null(cir_entity_world(context, entity)) ||
        !cir_input_check_player(context, player)) {
        return false;
    }

    const CirPlayer *owner = cir_player_of(context, entity);
    if (owner != NULL && owner->index != player) {
        cir_call_fail(context, CIR_ERROR_VALUE, "player %u has \"%s\" already", owner->index,
                      cir_entity_name(context, entity));
        return false;
    }
    return true;
}

static void player_control(CirContext *context, CirEntity entity, uint32_t player)
{
    if (!check_free(context, entity, player)) {
        return;
    }

    const CirEntity old = entity_in(context, cir_entity_world(context, entity), player);
    if (cir_entity_equals(old, entity)) {
        return;
    }

    // A rider is not left behind in its seat, even where there is no room to get out.
    const CirEntity rider = rider_of(context, old);
    if (!cir_entity_is_null(rider)) {
        CirVec3 feet;
        (void)cir_rider_find_exit(context, rider, old, &feet);
        cir_rider_get_out(context, rider, feet);
    }
    hand_over(context, player, entity, CIR_NO_ENTITY);
}

static void player_enter(CirContext *context, CirEntity vehicle, uint32_t player)
{
    if (!check_free(context, vehicle, player)) {
        return;
    }

    // From one vehicle, the rider goes straight into the next.
    const CirEntity old = entity_in(context, cir_entity_world(context, vehicle), player);
    const CirEntity seated = rider_of(context, old);
    const CirEntity rider = cir_entity_is_null(seated) ? old : seated;
    if (cir_entity_is_null(rider) ||
        cir_component_get(context, &cir_character_component, rider) == NULL) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "player %u has no character to get in with; use player.control", player);
    } else if (cir_transforms_is_within(&context->world->transforms, vehicle.index, rider.index)) {
        cir_call_fail(context, CIR_ERROR_VALUE, "a character cannot get into itself or its child");
    } else {
        cir_rider_get_in(context, rider, vehicle);
        hand_over(context, player, vehicle, rider);
    }
}

static bool player_leave(CirContext *context, uint32_t player)
{
    const CirEntity vehicle = player_entity(context, player);
    const CirEntity rider = rider_of(context, vehicle);
    CirVec3 feet;
    if (cir_entity_is_null(rider) || !cir_rider_find_exit(context, rider, vehicle, &feet)) {
        return false;
    }

    cir_rider_get_out(context, rider, feet);
    hand_over(context, player, rider, CIR_NO_ENTITY);
    return true;
}

CIR_API_DEFINE(cir_player_api, CIR_PLAYER_API);
