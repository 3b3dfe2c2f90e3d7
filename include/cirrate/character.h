// cirrate/character.h: an upright capsule that walks, jumps, crouches, swims and climbs.
//
//     cir_character_walk(context, guard, (CirVec3){{0, 0, -2}}); // During this tick.
//
// A player who has the entity drives it in the same way. A game's own controller sets `manual`, and
// gives the whole velocity, gravity included, once a tick:
//
//     velocity.y -= 9.81f * seconds;
//     velocity = cir_character_move_and_slide(context, hero, velocity);
//
// The entity's origin is at the feet. Sizes are in metres, whatever the entity's scale and tilt.
#pragma once

#include "cirrate/component.h"
#include "cirrate/trigger.h"

typedef enum CirCharacterMode {
    CIR_CHARACTER_AIR,
    CIR_CHARACTER_GROUND,
    CIR_CHARACTER_SWIM,
    CIR_CHARACTER_CLIMB,
} CirCharacterMode;

typedef enum CirCharacterFacing {
    CIR_CHARACTER_FACES_MOVEMENT,
    CIR_CHARACTER_FACES_VIEW,
    CIR_CHARACTER_FACES_FREE,
} CirCharacterFacing;

// The reference describes each field.
typedef struct CirCharacter {
    CirName groups;
    CirName collides_with;
    float radius;
    float height;
    float crouch_height;
    float step_height;
    float max_slope; // In degrees.
    float speed;
    float sprint_speed;
    float crouch_speed;
    float swim_speed;
    float climb_speed;
    float acceleration;
    float air_acceleration;
    float jump_height;
    float jump_grace;
    float gravity_scale;
    float mass;
    float push_force;
    float turn_speed; // In degrees each second.
    uint32_t facing;  // CirCharacterFacing

    CirVec3 velocity; // On the ground, it is relative to that.

    // What the last move found. These are for reading.
    uint32_t mode; // CirCharacterMode
    CirEntity ground;
    CirVec3 ground_normal;
    CirVec3 ground_velocity;
    CirEntity wall;
    CirVec3 wall_normal;
    float immersion;

    // What it has been asked to do in its next tick.
    CirVec3 wish;
    CirVec3 stride;     // The velocity that root motion gives it,
    float stride_share; // and how much of its own wish that replaces.
    float jump_wish;    // The seconds for which a jump is still wanted.
    float grace;        // The seconds for which it may still jump, having left the ground.

    // How the ground is followed: where the feet were left, and how far it has taken them since.
    CirVec3 last_position;
    CirVec3 anchor;
    CirVec3 carried;
    CirVec4 ground_rotation;

    bool manual;
    bool disabled;
    bool crouch; // Wants to.
    bool is_crouching;
    bool hit_ceiling;
    bool has_wish;
    bool has_landed;
    bool is_held;
    uint8_t reserved[4];
} CirCharacter;

#define CIR_CHARACTER_DEFAULTS                                                                     \
    {                                                                                              \
        .radius = 0.35f, .height = 1.8f, .crouch_height = 1.1f, .step_height = 0.35f,              \
        .max_slope = 46, .speed = 4, .sprint_speed = 7, .crouch_speed = 2, .swim_speed = 2.5f,     \
        .climb_speed = 2.5f, .acceleration = 40, .air_acceleration = 10, .jump_height = 1.1f,      \
        .jump_grace = 0.1f, .gravity_scale = 1, .mass = 80, .push_force = 500, .turn_speed = 720,  \
    }

// A volume, which has a trigger's shapes.
typedef struct CirWater {
    CirName model;
    CirName cooked; // In place of a model: a hull that is part of a map.
    uint32_t shape; // CirVolumeShape
    CirVec3 size;
    CirVec3 offset;
    CirVec3 current; // Metres each second, in the world.
} CirWater;

// The same. It is climbed from its entity's +Z side.
typedef struct CirLadder {
    CirName model;
    CirName cooked; // In place of a model: a hull that is part of a map.
    uint32_t shape; // CirVolumeShape
    CirVec3 size;
    CirVec3 offset;
    uint32_t reserved;
} CirLadder;

extern const CirComponentType cir_character_component;
extern const CirComponentType cir_water_component;
extern const CirComponentType cir_ladder_component;

// clang-format off
#define CIR_CHARACTER_API(API)                                                                     \
    API(character, walk, WRITES, VOID,                                                             \
        "Asks a character to move during this tick. It overrides a player's stick.",               \
        (ENTITY, entity, "The character."),                                                        \
        (VEC3, velocity, "In the world. The Y counts only in water and on a ladder."))             \
    API(character, jump, WRITES, VOID,                                                             \
        "Asks a character to jump, if it can now or within its `jump_grace`.",                     \
        (ENTITY, entity, "The character."))                                                        \
    API(character, move_and_slide, WRITES, VEC3,                                                   \
        "Moves a character at once, for one tick, and gives what is left of the velocity.",        \
        (ENTITY, entity, "The character, which is usually `manual`."),                             \
        (VEC3, velocity, "Gravity included. It keeps to the ground unless the Y is above 0."))     \
    API(character, is_on_ground, READS, BOOL, "Whether a character stands on something.",          \
        (ENTITY, entity, "The character."))
// clang-format on

CIR_CHARACTER_API(CIR_API_DECLARE)

// From the feet to the top of the head, as it stands or crouches now.
static inline float cir_character_height(const CirCharacter *character)
{
    const float crouched = CIR_MAX(character->crouch_height, 2 * character->radius);
    return character->is_crouching ? CIR_MIN(crouched, character->height) : character->height;
}
