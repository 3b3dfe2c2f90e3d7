// The characters' systems and functions. All of their state is in the component.
#include "play/character/character.h"

#include "cirrate/api_table.h"
#include "cirrate/changes.h"
#include "cirrate/physics.h"
#include "cirrate/system.h"
#include "play/character/capsule.h"
#include "play/character/controller.h"
#include "play/character/riding.h"
#include "world/api/component.h"
#include "world/state.h"

// NULL after failing the call.
static CirCharacter *character_of(CirContext *context, CirEntity entity)
{
    return cir_component_require(context, &cir_character_component, entity);
}

// False if it is to stay as it is; after failing the call, if that is a mistake.
static bool can_move(const CirMover *mover)
{
    CirContext *context = mover->context;
    if (mover->character->disabled || mover->seconds == 0 ||
        !cir_world_check_movable(context, mover->entity)) {
        return false;
    }

    const CirBody *body = cir_component_get(context, &cir_body_component, mover->entity);
    if (body != NULL && body->type == CIR_BODY_DYNAMIC) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the entity \"%s\" has a \"character\" and a dynamic \"body\", which would "
                      "both move it; take one away",
                      cir_entity_name(context, mover->entity));
        return false;
    }
    return true;
}

// So that it starts afresh wherever it is put down.
static void forget_motion(CirCharacter *character)
{
    character->mode = CIR_CHARACTER_AIR;
    character->ground = CIR_NO_ENTITY;
    character->ground_normal = (CirVec3){0};
    character->velocity = (CirVec3){0};
    character->ground_velocity = (CirVec3){0};
    character->has_wish = false;
    character->jump_wish = 0;
    character->grace = 0;
}

static CirCharacter *find_character(CirContext *context, CirEntity entity)
{
    return cir_store_find(cir_world_store(context->world, &cir_character_component), entity.index);
}

void cir_character_halt(CirContext *context, CirEntity entity)
{
    CirCharacter *character = find_character(context, entity);
    if (character != NULL) {
        forget_motion(character);
    }
}

void cir_character_hold(CirContext *context, CirEntity entity)
{
    CirCharacter *character = find_character(context, entity);
    if (character != NULL) {
        character->is_held = true;
    }
}

void cir_character_stride(CirContext *context, CirEntity entity, CirVec3 velocity, float share)
{
    CirCharacter *character = find_character(context, entity);
    if (character != NULL) {
        velocity.y = 0;
        character->stride = glms_vec3_clamp(velocity, -CIR_MOST_SPEED, CIR_MOST_SPEED);
        character->stride_share = share;
    }
}

static void take_changes(CirContext *context)
{
    CirComponentChange change;
    while (cir_component_take_change(context, &cir_character_component, &change)) {
        if (change.kind == CIR_COMPONENT_REMOVED && cir_entity_exists(context, change.entity) &&
            cir_component_get(context, &cir_character_component, change.entity) == NULL) {
            cir_capsule_drop(context, change.entity);
        }
    }
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    take_changes(context);

    // Each must have its collider before any moves.
    const CirComponentArray all = cir_component_array(context, &cir_character_component);
    CirCharacter *characters = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        cir_capsule_fit(context, all.entities[i], &characters[i]);
    }

    for (uint32_t i = 0; i < all.count; i++) {
        CirCharacter *character = &characters[i];
        CirMover mover = cir_mover_begin(context, all.entities[i], character);
        if (character->disabled || character->is_held) {
            forget_motion(character);
            character->is_held = false;
        } else if (!character->manual && can_move(&mover)) {
            const bool was_crouching = character->is_crouching;
            cir_controller_run(&mover);
            cir_mover_end(&mover);
            if (character->is_crouching != was_crouching) {
                cir_capsule_fit(context, mover.entity, character);
            }
        }

        character->stride = (CirVec3){0};
        character->stride_share = 0;
    }
}

static void ride(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    const CirComponentArray all = cir_component_array(context, &cir_character_component);
    CirCharacter *characters = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        if (cir_entity_is_null(characters[i].ground)) {
            continue;
        }

        CirMover mover = cir_mover_begin(context, all.entities[i], &characters[i]);
        if (can_move(&mover)) {
            characters[i].carried = (CirVec3){0};
            cir_riding_follow(&mover);
            cir_mover_end(&mover);
        }
    }
}

static void character_walk(CirContext *context, CirEntity entity, CirVec3 velocity)
{
    CirCharacter *character = character_of(context, entity);
    if (character != NULL) {
        character->wish = glms_vec3_clamp(velocity, -CIR_MOST_SPEED, CIR_MOST_SPEED);
        character->has_wish = true;
    }
}

static void character_jump(CirContext *context, CirEntity entity)
{
    CirCharacter *character = character_of(context, entity);
    if (character != NULL) {
        cir_controller_ask_jump(character);
    }
}

static CirVec3 character_move_and_slide(CirContext *context, CirEntity entity, CirVec3 velocity)
{
    CirCharacter *character = character_of(context, entity);
    if (character == NULL) {
        return (CirVec3){0};
    }

    CirMover mover = cir_mover_begin(context, entity, character);
    if (!can_move(&mover)) {
        return velocity;
    }

    cir_controller_run_manually(&mover, velocity);
    cir_mover_end(&mover);
    return character->velocity;
}

static bool character_is_on_ground(CirContext *context, CirEntity entity)
{
    const CirCharacter *character = character_of(context, entity);
    return character != NULL && character->mode == CIR_CHARACTER_GROUND;
}

CIR_API_DEFINE(cir_character_api, CIR_CHARACTER_API);

static const CirSystem character_system = {.name = "characters", .tick = tick};
static const CirSystem riding_system = {.name = "riding", .tick = ride};

const CirModule cir_character_module = {
    .name = "character",
    .components = CIR_ALL(CirComponentType, &cir_character_component, &cir_water_component,
                          &cir_ladder_component),
    .systems = CIR_ALL(CirSystem, &character_system),
    .apis = CIR_ALL(CirApi, &cir_character_api),
};

const CirModule cir_character_riding_module = {
    .name = "character_riding",
    .systems = CIR_ALL(CirSystem, &riding_system),
};
