#include "play/player/rider.h"

#include <cglm/struct.h>

#include "base/math.h"
#include "cirrate/character.h"
#include "cirrate/physics.h"
#include "cirrate/physics_query.h"
#include "cirrate/sockets.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"

#define SEAT "seat"

// Places are tried this many metres apart, for as far as half of a bus.
#define EXIT_STEP 0.25f
enum {
    EXIT_STEP_COUNT = 32
};

static CirCharacter character_of(CirContext *context, CirEntity rider)
{
    return *(const CirCharacter *)cir_component_get(context, &cir_character_component, rider);
}

bool cir_rider_is_seated(CirContext *context, CirEntity rider)
{
    return cir_entity_exists(context, rider) &&
           cir_component_get(context, &cir_character_component, rider) != NULL &&
           character_of(context, rider).disabled;
}

static void set_disabled(CirContext *context, CirEntity rider, bool is_disabled)
{
    CirCharacter character = character_of(context, rider);
    character.disabled = is_disabled;
    character.velocity = (CirVec3){0};
    cir_component_set(context, &cir_character_component, rider, &character);
    cir_entity_jump(context, rider);
}

void cir_rider_get_in(CirContext *context, CirEntity rider, CirEntity vehicle)
{
    const CirVec3 scale = cir_entity_scale(context, rider);
    if (cir_entity_has_socket(context, vehicle, SEAT)) {
        cir_entity_attach(context, rider, vehicle, SEAT);
    } else {
        cir_entity_set_parent(context, rider, vehicle, false);
        cir_entity_set_local_position(context, rider, (CirVec3){0});
        cir_entity_set_local_rotation(context, rider, CIR_QUAT_IDENTITY);
    }

    // It keeps its size in a vehicle that is a stretched cube.
    const CirVec3 around = cir_entity_scale(context, cir_entity_parent(context, rider));
    if (around.x * around.y * around.z != 0) {
        cir_entity_set_local_scale(context, rider, glms_vec3_div(scale, around));
    }
    set_disabled(context, rider, true);
}

static CirQuat upright_rotation(CirContext *context, CirEntity entity)
{
    const CirVec3 forward = cir_entity_forward(context, entity);
    return cir_quat_from_angles((CirVec3){{0, atan2f(-forward.x, -forward.z), 0}});
}

void cir_rider_get_out(CirContext *context, CirEntity rider, CirVec3 feet)
{
    const CirQuat rotation = upright_rotation(context, rider);
    const CirVec3 scale = cir_entity_scale(context, rider);
    cir_entity_set_parent(context, rider, CIR_NO_ENTITY, true);
    cir_entity_set_local_pose(context, rider, feet, rotation, scale);
    set_disabled(context, rider, false);
}

typedef struct Search {
    CirContext *context;
    CirQueryShape capsule;
    CirQueryFilter all;
    CirQueryFilter others; // Than the vehicle.
    CirVec3 start;         // The capsule's middle, as it would stand on the seat.
} Search;

// Goes out through the vehicle, but through nothing else.
static bool find_room(const Search *search, CirVec3 way, CirVec3 *middle)
{
    CirHit hit;
    for (uint32_t i = 1; i <= EXIT_STEP_COUNT; i++) {
        *middle = glms_vec3_add(search->start, glms_vec3_scale(way, (float)i * EXIT_STEP));
        if (cir_query_ray(search->context, search->start, *middle, &search->others, &hit)) {
            return false;
        }
        if (cir_query_overlap(search->context, &search->capsule, *middle, &search->all, &hit, 1) ==
            0) {
            return true;
        }
    }
    return false;
}

bool cir_rider_find_exit(CirContext *context, CirEntity rider, CirEntity vehicle, CirVec3 *feet)
{
    const CirCharacter character = character_of(context, rider);
    const CirVec3 half_height = {{0, character.height / 2, 0}};
    const CirWorldId world = cir_entity_world(context, vehicle);
    const uint32_t groups = CIR_GROUP_COLLISION | CIR_GROUP_PLAYER;
    *feet = cir_entity_position(context, rider);

    const Search search = {
        .context = context,
        .capsule = {CIR_QUERY_CAPSULE, character.radius, character.height},
        .all = {world, groups, .ignore = &rider, .ignore_count = 1},
        .others = {world, groups, .ignore = &vehicle, .ignore_count = 1},
        .start = glms_vec3_add(*feet, half_height),
    };
    static const CirVec3 ways[] = {
        {{-1, 0, 0}}, {{1, 0, 0}}, {{0, 0, 1}}, {{0, 0, -1}}, {{0, 1, 0}}};
    const CirQuat heading = upright_rotation(context, vehicle);

    for (uint32_t i = 0; i < CIR_COUNT(ways); i++) {
        CirVec3 middle;
        if (find_room(&search, glms_quat_rotatev(heading, ways[i]), &middle)) {
            *feet = glms_vec3_sub(middle, half_height);
            return true;
        }
    }
    return false;
}
