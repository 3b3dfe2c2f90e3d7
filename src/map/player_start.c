// Gives a world that has starts, but no player and no camera, a player at the best of them.
#include "base/math.h"
#include "cirrate/api_table.h"
#include "cirrate/character.h"
#include "cirrate/draw.h"
#include "cirrate/level.h"
#include "cirrate/player.h"
#include "cirrate/tags.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "map/gameplay.h"
#include "world/level.h"

#include <math.h>

static const CirField start_fields[] = {
    {CIR_FIELD(CirPlayerStart, unit, CIR_RESOURCE_OF(&cir_unit_resource)), .required = true,
     .doc = "What to spawn."},
    {CIR_FIELD(CirPlayerStart, priority, &cir_type_int),
     .doc = "The highest of a world's is used; or else the oldest."},
    {CIR_FIELD(CirPlayerStart, is_used, &cir_type_bool), .doc = "Whether it has had its turn."},
    {CIR_FIELD(CirPlayerStart, seen_players, &cir_type_uint), .doc = "Kept by the engine."},
};

static const CirType start_type = {
    CIR_STRUCT("player_start", CirPlayerStart, start_fields),
    .doc = "Spawns a player here after `init`, or else in its first tick, unless its world has a "
           "player or a camera. Each further player who joins gets one too.",
    .shorthand = "unit",
};

const CirComponentType cir_player_start_component = {.type = &start_type, .keeps_order = true};

static bool is_in(CirContext *context, CirEntity entity, CirWorldId world)
{
    return cir_entity_equals(cir_entity_world(context, entity), world);
}

static bool has_camera(CirContext *context, CirWorldId world)
{
    const CirComponentArray all = cir_component_array(context, &cir_camera_component);
    for (uint32_t i = 0; i < all.count; i++) {
        if (is_in(context, all.entities[i], world)) {
            return true;
        }
    }
    return false;
}

CirEntity cir_player_start_best(CirContext *context, CirWorldId world)
{
    const CirComponentArray all = cir_component_array(context, &cir_player_start_component);
    const CirPlayerStart *starts = all.items;

    uint32_t best = all.count;
    for (uint32_t i = 0; i < all.count; i++) {
        if (is_in(context, all.entities[i], world) &&
            (best == all.count || starts[i].priority > starts[best].priority)) {
            best = i;
        }
    }
    return best == all.count ? CIR_NO_ENTITY : all.entities[best];
}

// False if one of the world's was used before, as when an edit adds another.
static bool use_starts(CirContext *context, CirWorldId world)
{
    const CirComponentArray all = cir_component_array(context, &cir_player_start_component);
    CirPlayerStart *starts = all.items;

    bool has_started = false;
    for (uint32_t i = 0; i < all.count; i++) {
        if (is_in(context, all.entities[i], world)) {
            has_started |= starts[i].is_used;
            starts[i].is_used = true;
        }
    }
    return !has_started;
}

void cir_player_start_place(CirContext *context, CirEntity entity, CirEntity start, CirVec3 feet)
{
    const CirVec3 forward = cir_entity_forward(context, start);
    const float yaw = atan2f(-forward.x, -forward.z);
    cir_entity_set_position(context, entity, feet);
    cir_entity_set_rotation(context, entity, cir_quat_from_angles((CirVec3){{0, yaw, 0}}));
    cir_entity_jump(context, entity);

    CirPlayer *player = (CirPlayer *)cir_component_get(context, &cir_player_component, entity);
    if (player != NULL) {
        player->yaw = yaw / CIR_DEGREES;
        player->pitch = 0;
    }

    CirCharacter *character =
        (CirCharacter *)cir_component_get(context, &cir_character_component, entity);
    if (character != NULL) {
        character->velocity = (CirVec3){0};
    }
}

// The player of one map goes on to the start of the map that replaces it.
static void start_world(CirContext *context, CirWorldId world)
{
    if (!use_starts(context, world)) {
        return;
    }

    const CirEntity start = cir_player_start_best(context, world);
    const CirVec3 feet = cir_entity_position(context, start);
    CirEntity players[CIR_MAX_PLAYERS];
    if (cir_player_entities(context, world, players) > 0) {
        if (cir_entity_has_tag(context, players[0], CIR_STARTED_PLAYER_TAG)) {
            cir_player_start_place(context, players[0], start, feet);
        }
        return;
    }

    const CirPlayerStart *settings = cir_component_get(context, &cir_player_start_component, start);
    if (settings->unit == 0 || has_camera(context, world)) {
        return;
    }

    const CirEntity made =
        cir_entity_spawn(context, cir_name_text(settings->unit), NULL, CIR_NO_ENTITY);
    if (!cir_entity_is_null(made)) {
        cir_entity_set_world(context, made, world);
        cir_entity_add_tag(context, made, CIR_STARTED_PLAYER_TAG);
        cir_player_start_place(context, made, start, feet);
    }
}

void cir_player_start_worlds(CirContext *context)
{
    // What is spawned may have a start of its own, and so move the array.
    const uint32_t count = cir_component_array(context, &cir_player_start_component).count;
    for (uint32_t i = 0; i < count; i++) {
        const CirComponentArray all = cir_component_array(context, &cir_player_start_component);
        if (!((const CirPlayerStart *)all.items)[i].is_used) {
            start_world(context, cir_entity_world(context, all.entities[i]));
        }
    }
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    cir_player_start_worlds(context);
    cir_guests_follow_players(context);
}

const CirSystem cir_player_start_system = {.name = "player_starts", .tick = tick};

static CirEntity player_start(CirContext *context)
{
    const CirWorldId world = cir_world_current(context);
    if (!cir_entity_is_null(cir_player_start_best(context, world))) {
        start_world(context, world);
    }
    return cir_player_entity(context, 0);
}

CIR_API_DEFINE(cir_player_start_api, CIR_PLAYER_START_API);
