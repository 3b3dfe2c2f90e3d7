// The schemas of the components in cirrate/character.h.
#include "cirrate/physics.h"
#include "play/character/mover.h"
#include "play/volume.h"

#define SETTING(member, least, most)                                                               \
    CIR_FIELD(CirCharacter, member, &cir_type_float), .min = (least), .max = (most)
#define KEPT(member, type) CIR_FIELD(CirCharacter, member, type), .derived = true

static const CirType facing_type = {CIR_ENUM("character_facing", "movement", "view", "free")};
static const CirType mode_type = {CIR_ENUM("character_mode", "air", "ground", "swim", "climb")};

static const CirField character_fields[] = {
    {SETTING(radius, 0.05, 50), .doc = "Of its capsule, in metres."},
    {SETTING(height, 0.1, 100), .doc = "From its feet to the top of its head."},
    {SETTING(crouch_height, 0.1, 100),
     .doc = "The same while it crouches. It is kept between twice the radius and `height`."},
    {SETTING(step_height, 0, 100), .doc = "The highest step that it walks up or down."},
    {SETTING(max_slope, 0, 85), .doc = "The steepest ground that it stands on, in degrees."},
    {SETTING(speed, 0, CIR_MOST_SPEED), .doc = "How fast a player walks it, in metres a second."},
    {SETTING(sprint_speed, 0, CIR_MOST_SPEED), .doc = "The same while `sprint` is held."},
    {SETTING(crouch_speed, 0, CIR_MOST_SPEED), .doc = "The same while it crouches."},
    {SETTING(swim_speed, 0, CIR_MOST_SPEED), .doc = "The fastest that it swims."},
    {SETTING(climb_speed, 0, CIR_MOST_SPEED),
     .doc = "The fastest that it climbs a ladder. With 0, it takes no hold of one."},
    {SETTING(acceleration, 0, 1e6),
     .doc = "How fast it starts and stops on the ground, in metres a second squared."},
    {SETTING(air_acceleration, 0, 1e6), .doc = "How well it steers in the air."},
    {SETTING(jump_height, 0, 1000), .doc = "How far a jump lifts it, in metres."},
    {SETTING(jump_grace, 0, 10),
     .doc = "The seconds by which a jump may be early for a landing, or late for an edge."},
    {SETTING(gravity_scale, 0, 1000), .doc = "Multiplies the Y of `physics.gravity`."},
    {SETTING(mass, 0.001, 1e9), .doc = "What it weighs on a body, in kilograms."},
    {SETTING(push_force, 0, 1e9), .doc = "The hardest that it pushes a body, in newtons."},
    {SETTING(turn_speed, 0, 1e6), .doc = "How fast it turns to its movement, in degrees a second."},
    {CIR_FIELD(CirCharacter, facing, &facing_type),
     .doc = "What its entity's -Z turns to: where it goes, where its player looks, or nothing."},
    {CIR_FIELD(CirCharacter, groups, &cir_type_groups),
     .doc = "The groups that it is in. Left out: all that are built in."},
    {CIR_FIELD(CirCharacter, collides_with, &cir_type_groups),
     .doc = "The groups that stop it. Left out: `collision` and `player`."},
    {CIR_FIELD(CirCharacter, manual, &cir_type_bool),
     .doc = "Only `character.move_and_slide` and its ground move it."},
    {CIR_FIELD(CirCharacter, disabled, &cir_type_bool),
     .doc = "Nothing moves it and it has no collider, as for a passenger."},
    {CIR_FIELD(CirCharacter, crouch, &cir_type_bool), .doc = "Makes it crouch."},
    {CIR_FIELD(CirCharacter, velocity, &cir_type_vec3), .min = -1e6, .max = 1e6,
     .doc = "Set it to throw the character. On the ground it is level, and relative to that."},

    {KEPT(mode, &mode_type), .doc = "How it is moving."},
    {KEPT(is_crouching, &cir_type_bool), .doc = "Whether it is down, if only for lack of room."},
    {KEPT(ground, &cir_type_entity), .doc = "The collider that it stands on, or none."},
    {KEPT(ground_normal, &cir_type_vec3), .doc = "Zero in the air."},
    {KEPT(ground_velocity, &cir_type_vec3), .doc = "That of what it last stood on."},
    {KEPT(wall, &cir_type_entity), .doc = "The first collider in its way, or none."},
    {KEPT(wall_normal, &cir_type_vec3), .doc = "Out of that, or zero."},
    {KEPT(hit_ceiling, &cir_type_bool), .doc = "Whether it bumped its head in its last move."},
    {KEPT(immersion, &cir_type_float), .doc = "The share of its height that is under water."},
    {KEPT(wish, &cir_type_vec3), .doc = "What `character.walk` has asked of its next tick."},
    {KEPT(has_wish, &cir_type_bool), .doc = "Whether that has been called."},
    {KEPT(stride, &cir_type_vec3), .doc = "The velocity that root motion asks of its next tick."},
    {KEPT(stride_share, &cir_type_float), .doc = "How much of its own wish that replaces."},
    {KEPT(jump_wish, &cir_type_float), .doc = "The seconds for which a jump is still wanted."},
    {KEPT(grace, &cir_type_float), .doc = "The seconds for which it may still jump in the air."},
    {KEPT(last_position, &cir_type_vec3), .doc = "Where it was left on its ground."},
    {KEPT(anchor, &cir_type_vec3), .doc = "The same in the ground's space."},
    {KEPT(carried, &cir_type_vec3), .doc = "How far that has taken it since its last move."},
    {KEPT(has_landed, &cir_type_bool), .doc = "Whether it has yet to feel how its ground moves."},
    {KEPT(is_held, &cir_type_bool), .doc = "Whether an agent has it on a link in this tick."},
    {KEPT(ground_rotation, &cir_type_vec4), .doc = "The ground's quaternion at that time."},
};

static bool check_character(const void *value, CirError *error)
{
    const CirCharacter *character = value;
    if (character->height < 2 * character->radius) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"height\" is %g, but must be at least twice \"radius\", which is %g",
                        character->height, character->radius);
    }
    return true;
}

static const CirType character_type = {
    CIR_STRUCT("character", CirCharacter, character_fields),
    .doc = "A capsule that walks, jumps, crouches, swims and climbs, with its feet at the origin.",
    .defaults = &(const CirCharacter)CIR_CHARACTER_DEFAULTS,
    .check = check_character,
};

static const CirField water_fields[] = {
    CIR_VOLUME_FIELDS(CirWater),
    {CIR_FIELD(CirWater, current, &cir_type_vec3), .min = -CIR_MOST_SPEED, .max = CIR_MOST_SPEED,
     .doc = "The velocity at which it carries a swimmer, in the world."},
};

static const CirType water_type = {
    CIR_STRUCT("water", CirWater, water_fields),
    .doc = "A volume in which characters swim.",
    .defaults = &(const CirWater){.size = {{1, 1, 1}}},
};

static const CirField ladder_fields[] = {
    CIR_VOLUME_FIELDS(CirLadder),
};

static const CirType ladder_type = {
    CIR_STRUCT("ladder", CirLadder, ladder_fields),
    .doc = "A volume that characters climb, from its +Z side.",
    .defaults = &(const CirLadder){.size = {{1, 1, 1}}},
};

const CirComponentType cir_character_component = {.type = &character_type, .reports_changes = true};
const CirComponentType cir_water_component = {.type = &water_type};
const CirComponentType cir_ladder_component = {.type = &ladder_type};
