// Gives each player after the first a unit at a start, for as long as they are present.
#include "cirrate/level.h"
#include "cirrate/physics.h"
#include "cirrate/physics_query.h"
#include "cirrate/player.h"
#include "cirrate/transform.h"
#include "map/gameplay.h"
#include "play/player/player.h"

#include <cglm/struct/vec3.h>
#include <math.h>

// In metres.
#define ELBOW_ROOM 1.0f
#define WAIST_HEIGHT 0.9f
#define BODY_RADIUS 0.5f

static const CirField guest_fields[] = {
    {CIR_FIELD(CirGuestMark, player, &cir_type_uint), .min = 0, .max = CIR_MAX_PLAYERS - 1,
     .doc = "Whose it is."},
};

static const CirType guest_type = {
    CIR_STRUCT("guest", CirGuestMark, guest_fields),
    .doc = "Marks what a `player_start` has spawned for a player who joined. It is destroyed when "
           "they leave.",
    .shorthand = "player",
};

const CirComponentType cir_guest_component = {.type = &guest_type};

static bool is_in(CirContext *context, CirEntity entity, CirWorldId world)
{
    return cir_entity_equals(cir_entity_world(context, entity), world);
}

static CirEntity find_played(CirContext *context, CirWorldId world, uint32_t player)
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

static CirEntity find_guest(CirContext *context, CirWorldId world, uint32_t player)
{
    const CirComponentArray all = cir_component_array(context, &cir_guest_component);
    const CirGuestMark *guests = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        if (guests[i].player == player && is_in(context, all.entities[i], world)) {
            return all.entities[i];
        }
    }
    return CIR_NO_ENTITY;
}

// Finding a place

static bool is_taken(CirContext *context, CirWorldId world, CirVec3 feet, CirEntity newcomer)
{
    CirEntity players[CIR_MAX_PLAYERS];
    const uint32_t count = cir_player_entities(context, world, players);
    for (uint32_t i = 0; i < count; i++) {
        if (!cir_entity_equals(players[i], newcomer) &&
            glms_vec3_distance(cir_entity_position(context, players[i]), feet) < ELBOW_ROOM) {
            return true;
        }
    }
    return false;
}

// The best on which no player stands, or else the best.
static CirEntity choose_start(CirContext *context, CirWorldId world, CirEntity newcomer)
{
    const CirComponentArray all = cir_component_array(context, &cir_player_start_component);
    const CirPlayerStart *starts = all.items;

    uint32_t best = all.count;
    for (uint32_t i = 0; i < all.count; i++) {
        if (is_in(context, all.entities[i], world) &&
            (best == all.count || starts[i].priority > starts[best].priority) &&
            !is_taken(context, world, cir_entity_position(context, all.entities[i]), newcomer)) {
            best = i;
        }
    }
    return best == all.count ? cir_player_start_best(context, world) : all.entities[best];
}

static bool is_scenery(void *context, CirEntity entity, CirEntity collider)
{
    (void)collider;
    return cir_player_of(context, entity) == NULL;
}

// Whether the way is clear, and there is a floor at its end.
static bool can_walk(CirContext *context, CirWorldId world, CirVec3 from, CirVec3 to)
{
    const CirQueryShape body = {.kind = CIR_QUERY_SPHERE, .radius = BODY_RADIUS};
    const CirQueryFilter filter = {
        .world = world, .groups = CIR_GROUP_COLLISION, .accept = is_scenery, .user = context};
    const CirVec3 up = {{0, WAIST_HEIGHT, 0}};
    const CirVec3 waist = glms_vec3_add(to, up);

    CirHit hit;
    return !cir_query_sweep(context, &body, glms_vec3_add(from, up), waist, &filter, &hit) &&
           cir_query_ray(context, waist, glms_vec3_sub(to, up), &filter, &hit);
}

// Tries rings about the start, from the inside out. With no room, characters push each other apart.
static CirVec3 find_room(CirContext *context, CirEntity start, CirEntity newcomer)
{
    enum {
        RINGS = 3,
        PLACES_IN_A_RING = 6,
    };

    const CirWorldId world = cir_entity_world(context, start);
    const CirVec3 centre = cir_entity_position(context, start);
    const bool is_free = !is_taken(context, world, centre, newcomer);
    for (uint32_t i = 0; !is_free && i < RINGS * PLACES_IN_A_RING; i++) {
        const uint32_t ring = i / PLACES_IN_A_RING + 1;
        const float radius = (float)ring * 1.2f * ELBOW_ROOM;
        const float angle = (float)i * 2 * GLM_PIf / PLACES_IN_A_RING;
        const CirVec3 feet =
            glms_vec3_muladds((CirVec3){{cosf(angle), 0, sinf(angle)}}, radius, centre);
        if (!is_taken(context, world, feet, newcomer) && can_walk(context, world, centre, feet)) {
            return feet;
        }
    }
    return centre;
}

// Coming and going

static CirEntity spawn_guest(CirContext *context, CirEntity start, uint32_t player)
{
    const CirPlayerStart *settings = cir_component_get(context, &cir_player_start_component, start);
    const CirEntity made =
        settings->unit == 0
            ? CIR_NO_ENTITY
            : cir_entity_spawn(context, cir_name_text(settings->unit), NULL, CIR_NO_ENTITY);
    if (cir_entity_is_null(made)) {
        return made;
    }

    const CirPlayer *own = cir_component_get(context, &cir_player_component, made);
    CirPlayer values = own != NULL ? *own : (CirPlayer)CIR_PLAYER_DEFAULTS;
    values.index = player;
    cir_entity_set_world(context, made, cir_entity_world(context, start));
    cir_component_set(context, &cir_player_component, made, &values);
    cir_component_set(context, &cir_guest_component, made, &(CirGuestMark){player});
    return made;
}

// A guest of the map before goes on to this one. One whom the game has given an entity is left be.
static void welcome(CirContext *context, CirWorldId world, uint32_t player)
{
    CirEntity entity = find_played(context, world, player);
    const CirEntity start = choose_start(context, world, entity);
    if (cir_entity_is_null(entity)) {
        entity = spawn_guest(context, start, player);
    }

    if (!cir_entity_is_null(entity) &&
        cir_component_get(context, &cir_guest_component, entity) != NULL) {
        cir_player_start_place(context, entity, start, find_room(context, start, entity));
    }
}

// What the guest has taken over, such as a vehicle, stays for others.
static void see_off(CirContext *context, CirWorldId world, uint32_t player)
{
    const CirEntity guest = find_guest(context, world, player);
    if (cir_entity_is_null(guest)) {
        return;
    }

    const CirEntity played = find_played(context, world, player);
    if (!cir_entity_is_null(played)) {
        cir_component_remove(context, &cir_player_component, played);
    }
    cir_entity_destroy(context, guest);
}

// Gives whom the world's starts had seen before.
static uint32_t note_seen(CirContext *context, CirWorldId world, uint32_t present)
{
    const CirComponentArray all = cir_component_array(context, &cir_player_start_component);
    CirPlayerStart *starts = all.items;

    uint32_t seen = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        if (is_in(context, all.entities[i], world)) {
            seen |= starts[i].seen_players;
            starts[i].seen_players = present;
        }
    }
    return seen;
}

// A world that nobody plays, such as one that is only seen through a camera, takes no guests.
static void follow_world(CirContext *context, CirWorldId world, uint32_t present)
{
    CirEntity players[CIR_MAX_PLAYERS];
    if (cir_player_entities(context, world, players) == 0) {
        return;
    }

    const uint32_t seen = note_seen(context, world, present);
    for (uint32_t player = 1; player < CIR_MAX_PLAYERS; player++) {
        if ((present & ~seen) >> player & 1) {
            welcome(context, world, player);
        } else if ((present >> player & 1) == 0) {
            see_off(context, world, player);
        }
    }
}

void cir_guests_follow_players(CirContext *context)
{
    uint32_t present = 0;
    for (uint32_t player = 1; player < CIR_MAX_PLAYERS; player++) {
        const bool is_present = cir_input_record(context, player)->flags & CIR_INPUT_IS_PRESENT;
        present |= (uint32_t)is_present << player;
    }

    // What is spawned or destroyed may have a start of its own, and so move the array.
    for (uint32_t i = 0; i < cir_component_array(context, &cir_player_start_component).count; i++) {
        const CirComponentArray all = cir_component_array(context, &cir_player_start_component);
        if (((const CirPlayerStart *)all.items)[i].seen_players != present) {
            follow_world(context, cir_entity_world(context, all.entities[i]), present);
        }
    }
}
