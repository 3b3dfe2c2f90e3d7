// cirrate/player.h: joins a player's input to an entity, which a controller then moves.
//
//     CirIntent intent;
//     if (cir_player_intent(context, entity, &intent)) { // In a controller's tick.
//         walk(entity, glms_vec3_scale(intent.direction, speed));
//     }
//
//     cir_player_control(context, car, 0); // Input and the view go to the car.
//
// In each world, a player has the entity that has had a `player` component of its index the
// longest. So a level may hold several units that all say `player = {}`: the first is played.
#pragma once

#include "cirrate/component.h"
#include "cirrate/input.h"
#include "cirrate/world.h"

typedef struct CirPlayer {
    uint32_t index;
    float look_speed; // Degrees each second, for an axis `look` of length 1.
    float yaw;        // Where the player looks in the world, in degrees.
    float pitch;
    CirVec2 turned;  // The pitch and yaw that the axis `look` added in the latest tick.
    CirEntity rider; // What the player had before player.enter, which rides along.
    bool is_aimed;   // Until then, a `yaw` of 0 stands for the entity's heading.
    bool frozen;     // Gives no input, as in a cut scene.
    uint8_t reserved[2];
} CirPlayer;

// What a player wants during this tick. Zero is a player who does nothing.
typedef struct CirIntent {
    CirVec2 move;      // As the stick has it: x right, y forward. No longer than 1.
    CirVec3 direction; // The same in the world: level, and turned to where the player looks.
    CirVec3 look;      // Where the player looks in the world, of length 1.
    bool jump_pressed; // Went down during this tick.
    bool jump;         // These are held, or were tapped within the tick.
    bool crouch;
    bool sprint;
    bool brake;
} CirIntent;

#define CIR_PLAYER_DEFAULTS                                                                        \
    {                                                                                              \
        .look_speed = 180                                                                          \
    }

extern const CirComponentType cir_player_component;

// False, with an intent of zero, unless a player has the entity.
bool cir_player_intent(CirContext *context, CirEntity entity, CirIntent *intent);

// Gives how many players have an entity in a world, and lists those in the order of the players.
uint32_t cir_player_entities(CirContext *context, CirWorldId world,
                             CirEntity entities[CIR_MAX_PLAYERS]);

// Turns the view of whoever has the entity about the world's Y, as a turning platform does.
// Does nothing if no player has it.
void cir_player_turn(CirContext *context, CirEntity entity, float radians);

// clang-format off
#define CIR_PLAYER_API(API)                                                                        \
    API(player, entity, READS, ENTITY,                                                             \
        "Gives the entity that a player has in the current world, or none.", CIR_PLAYER_PARAMETER) \
    API(player, control, WRITES, VOID,                                                             \
        "Moves a player's input and view to an entity. What it had stays where it is.",            \
        (ENTITY, entity, "Such as a character or a vehicle."), CIR_PLAYER_PARAMETER)              \
    API(player, enter, WRITES, VOID,                                                               \
        "As `player.control`, but the player's character rides along, at the socket `seat`.",      \
        (ENTITY, vehicle, "What to get into."), CIR_PLAYER_PARAMETER)                              \
    API(player, leave, WRITES, BOOL,                                                               \
        "Puts the rider beside the vehicle, and has the player control it again. False if there "  \
        "is no rider, or no room for it.", CIR_PLAYER_PARAMETER)                                   \
    API(player, camera, READS, ENTITY,                                                             \
        "Gives the camera rig of a player's entity, or none.", CIR_PLAYER_PARAMETER)
// clang-format on

CIR_PLAYER_API(CIR_API_DECLARE)
