#include "play/character/controller.h"

#include "base/math.h"
#include "cirrate/events.h"
#include "cirrate/physics.h"
#include "cirrate/player.h"
#include "cirrate/transform.h"
#include "play/character/riding.h"
#include "play/character/volumes.h"

#include <math.h>

// Shares of its height that are under water: where it stops wading, and where it floats.
#define SWIM_IMMERSION 0.6f
#define FLOAT_IMMERSION 0.75f

// Each second, it floats up this many times the way that it has to go.
#define BUOYANCY 2.0f

// Each second, water takes this many times the difference between its velocity and the one wanted.
#define WATER_DRAG 5.0f

// It leaves the top of a ladder no faster than this: a hop that clears a ledge a little higher.
#define LADDER_HOP_SPEED 1.5f

#define TERMINAL_SPEED 55.0f

// Slower than this, meeting the ground is no landing.
#define LEAST_LANDING_SPEED 1.0f

// What one tick's decisions go by.
typedef struct Control {
    CirMover *mover;
    CirCharacter *character;
    CirIntent intent; // Zero without a player.
    bool has_player;
    float gravity; // Downwards.
    CirVec3 current;
    CirVec3 ladder_outward;
} Control;

void cir_controller_ask_jump(CirCharacter *character)
{
    character->jump_wish = CIR_MAX(character->jump_grace, 1e-6f);
}

// The velocity that is wanted, if a stick pushed all the way means `speed`.
static CirVec3 wish_at(const Control *control, float speed)
{
    const CirCharacter *character = control->character;
    return character->has_wish ? character->wish
                               : glms_vec3_scale(control->intent.direction, speed);
}

static CirVec3 walking_wish(const Control *control)
{
    const CirCharacter *character = control->character;
    const float upright = control->intent.sprint ? character->sprint_speed : character->speed;
    const float speed = character->is_crouching ? character->crouch_speed : upright;
    return cir_level_part(wish_at(control, speed));
}

static CirVec3 limited(CirVec3 vector, float most)
{
    const float length = glms_vec3_norm(vector);
    return length > most ? glms_vec3_scale(vector, most / length) : vector;
}

static CirVec3 approach(CirVec3 from, CirVec3 to, float most)
{
    const CirVec3 way = glms_vec3_sub(to, from);
    return glms_vec3_norm(way) <= most ? to : glms_vec3_add(from, limited(way, most));
}

static void raise_event(const Control *control, const char *name, float speed)
{
    const CirMover *mover = control->mover;
    const CirCharacter *character = control->character;
    const CirEntityEvent event = {cir_name(name),           mover->entity,
                                  character->ground,        mover->feet,
                                  character->ground_normal, speed};
    cir_event_raise(mover->context, &event);
}

// Uses up the wish, and gives the speed that rises by `height`.
static float jump(const Control *control, float height)
{
    const float speed = sqrtf(2 * CIR_MAX(control->gravity, 0) * height);
    control->character->jump_wish = 0;
    control->character->grace = 0;
    raise_event(control, "jump", speed);
    return speed;
}

// It shrinks from the top, and grows again only where there is room.
static void set_crouch(CirMover *mover, bool wants_to)
{
    CirCharacter *character = mover->character;
    if (wants_to || !character->is_crouching) {
        character->is_crouching = wants_to;
        return;
    }

    const float growth = character->height - cir_character_height(character);
    CirMover probe = *mover;
    CirHit hit;
    character->is_crouching = cir_mover_advance(&probe, glms_vec3_scale(CIR_UP, growth), &hit) &&
                              growth * (1 - hit.fraction) > CIR_SKIN / 2;
}

// Half of the tick's gravity comes before the move and half after, which makes a jump's height
// exact at any tick rate.
static void move_and_fall(const Control *control, CirVec3 velocity)
{
    CirCharacter *character = control->character;
    const bool was_in_air = character->mode == CIR_CHARACTER_AIR;
    const float half_fall = control->gravity * control->mover->seconds / 2;

    velocity.y = CIR_MAX(velocity.y - half_fall, -TERMINAL_SPEED);
    cir_mover_move(control->mover, velocity);

    if (character->mode == CIR_CHARACTER_AIR) {
        character->velocity.y -= half_fall;
        return;
    }

    character->grace = character->jump_grace;
    if (was_in_air && -velocity.y >= LEAST_LANDING_SPEED) {
        raise_event(control, "land", -velocity.y);
    }
}

static CirVec3 steer_in_air(const Control *control, CirVec3 level, CirVec3 wish)
{
    // With no wish it keeps its momentum, as when it is thrown.
    const CirCharacter *character = control->character;
    if (glms_vec3_norm2(wish) == 0) {
        return level;
    }

    const CirVec3 target = glms_vec3_add(wish, cir_level_part(character->ground_velocity));
    const float most = character->air_acceleration * control->mover->seconds;
    const CirVec3 change = glms_vec3_sub(approach(level, target, most), level);

    // It may not hold itself against a steep slope.
    CirMover probe = *control->mover;
    CirHit hit;
    if (!cir_mover_advance(&probe, glms_vec3_scale_as(change, 2 * CIR_SKIN), &hit) ||
        hit.normal.y < 0.02f || cir_mover_is_floor(&probe, hit.normal)) {
        return glms_vec3_add(level, change);
    }

    const CirVec3 downhill = cir_level_direction(hit.normal);
    const float against = CIR_MAX(-glms_vec3_dot(change, downhill), 0);
    return glms_vec3_add(level, glms_vec3_muladds(downhill, against, change));
}

// Root motion is not eased, or the feet would slide.
static CirVec3 steer_on_ground(const Control *control, CirVec3 level, CirVec3 wish)
{
    const CirCharacter *character = control->character;
    if (character->stride_share > 0) {
        return glms_vec3_muladds(wish, 1 - character->stride_share, character->stride);
    }
    return approach(level, wish, character->acceleration * control->mover->seconds);
}

static void walk(const Control *control)
{
    CirCharacter *character = control->character;
    const bool is_on_ground = character->mode == CIR_CHARACTER_GROUND;
    const CirVec3 wish = walking_wish(control);
    const CirVec3 level = cir_level_part(character->velocity);

    CirVec3 velocity =
        is_on_ground ? steer_on_ground(control, level, wish) : steer_in_air(control, level, wish);
    velocity.y = character->velocity.y;
    if (character->mode == CIR_CHARACTER_CLIMB) {
        velocity.y = CIR_MIN(velocity.y, LADDER_HOP_SPEED);
    }

    const bool can_jump = (is_on_ground || character->grace > 0) && character->jump_height > 0;
    if (character->jump_wish > 0 && can_jump) {
        // Running up a ramp, it is rising already.
        const CirVec3 floor = is_on_ground ? character->ground_normal : CIR_UP;
        const float rise = -glms_vec3_dot(level, floor) / CIR_MAX(floor.y, 0.5f);
        velocity.y = jump(control, character->jump_height) + CIR_MAX(rise, 0);
    }
    move_and_fall(control, velocity);
}

// A player swims where they look; `jump` rises and `crouch` dives.
static CirVec3 swimming_wish(const Control *control)
{
    const CirCharacter *character = control->character;
    if (character->has_wish) {
        return limited(character->wish, character->swim_speed);
    }

    const CirIntent *intent = &control->intent;
    const CirVec3 flattened = glms_vec3_sub(cir_level_direction(intent->look), intent->look);
    CirVec3 way = glms_vec3_muladds(flattened, -intent->move.y, intent->direction);
    way.y += (intent->jump ? 1.0f : 0.0f) - (intent->crouch ? 1.0f : 0.0f);
    return glms_vec3_scale(limited(way, 1), character->swim_speed);
}

static void swim(const Control *control)
{
    CirCharacter *character = control->character;
    const bool is_at_surface = character->immersion < 1;

    // Against the side, it can heave itself out.
    const bool wants_out = character->jump_wish > 0 || control->intent.jump;
    if (wants_out && is_at_surface && !cir_entity_is_null(character->wall)) {
        const float depth = character->immersion * character->height;
        CirVec3 velocity = character->velocity;
        velocity.y = jump(control, depth + character->jump_height / 2);
        move_and_fall(control, velocity);
        return;
    }

    CirVec3 target = swimming_wish(control);
    if (is_at_surface || glms_vec3_norm2(target) == 0) {
        const float rise = (character->immersion - FLOAT_IMMERSION) * character->height * BUOYANCY;
        target.y = rise + CIR_MIN(target.y, 0);
    }
    target = glms_vec3_add(target, control->current);

    const float share = CIR_MIN(WATER_DRAG * control->mover->seconds, 1);
    cir_mover_move(control->mover, glms_vec3_lerp(character->velocity, target, share));
    character->mode = CIR_CHARACTER_SWIM;
}

// Going at a ladder climbs it, and backing away from it descends.
static float climbing_rise(const Control *control)
{
    const float speed = control->character->climb_speed;
    const CirVec3 wish = wish_at(control, speed);
    return glm_clamp(wish.y - glms_vec3_dot(wish, control->ladder_outward), -speed, speed);
}

static void climb(const Control *control)
{
    CirCharacter *character = control->character;
    const CirVec3 outward = control->ladder_outward;
    if (character->jump_wish > 0) {
        CirVec3 velocity = glms_vec3_scale(outward, character->speed);
        velocity.y = jump(control, character->jump_height / 2);
        move_and_fall(control, velocity);
        return;
    }

    // It presses on towards the ladder, which takes it over the top, but does not back off it.
    CirVec3 velocity =
        limited(cir_level_part(wish_at(control, character->climb_speed)), character->climb_speed);
    velocity = glms_vec3_muladds(outward, -CIR_MAX(glms_vec3_dot(velocity, outward), 0), velocity);
    velocity.y = climbing_rise(control);

    cir_mover_move(control->mover, velocity);
    if (character->mode == CIR_CHARACTER_AIR) {
        character->mode = CIR_CHARACTER_CLIMB;
        character->ground_velocity = (CirVec3){0};
    }
}

static bool holds_ladder(Control *control)
{
    const CirCharacter *character = control->character;
    if (character->climb_speed == 0 ||
        !cir_volumes_find_ladder(control->mover, &control->ladder_outward)) {
        return false;
    }

    // In the air it catches hold, unless it has just jumped off.
    if (character->mode == CIR_CHARACTER_AIR) {
        const bool is_leaving = glms_vec3_dot(character->velocity, control->ladder_outward) > 0;
        return !is_leaving || character->velocity.y <= 0;
    }

    // Passing along its foot is not taking hold.
    const float sideways = glms_vec3_norm(wish_at(control, character->climb_speed)) / 2;
    return character->mode == CIR_CHARACTER_CLIMB || climbing_rise(control) > sideways;
}

static void face(const Control *control)
{
    const CirCharacter *character = control->character;
    const bool faces_view = character->facing == CIR_CHARACTER_FACES_VIEW && control->has_player;
    const bool is_climbing = character->mode == CIR_CHARACTER_CLIMB;
    const CirVec3 movement =
        is_climbing ? glms_vec3_negate(control->ladder_outward) : wish_at(control, 1);
    const CirVec3 target = cir_level_direction(faces_view ? control->intent.look : movement);
    if (character->facing == CIR_CHARACTER_FACES_FREE || glms_vec3_norm2(target) == 0) {
        return;
    }

    const CirMover *mover = control->mover;
    const CirVec3 forward = cir_entity_forward(mover->context, mover->entity);
    const float angle = atan2f(glms_vec3_cross(forward, target).y, glms_vec3_dot(forward, target));
    const float most = faces_view ? CIR_PI : character->turn_speed * CIR_DEGREES * mover->seconds;
    if (fabsf(angle) > 1e-5f) {
        cir_riding_turn(mover, glm_clamp(angle, -most, most));
    }
}

void cir_controller_run(CirMover *mover)
{
    CirCharacter *character = mover->character;
    Control control = {
        .mover = mover,
        .character = character,
        .gravity = -cir_physics_gravity(mover->context).y * character->gravity_scale,
    };

    cir_riding_follow(mover);
    cir_riding_measure(mover);
    control.has_player = cir_player_intent(mover->context, mover->entity, &control.intent);
    if (control.intent.jump_pressed) {
        cir_controller_ask_jump(character);
    }

    // A leap out of the water carries on through it.
    character->immersion = cir_volumes_immersion(mover, &control.current);
    const bool is_leaping = character->mode == CIR_CHARACTER_AIR && character->velocity.y > 0;
    const bool is_swimming = character->immersion > SWIM_IMMERSION && !is_leaping;

    set_crouch(mover, character->crouch || (control.intent.crouch && !is_swimming));
    if (holds_ladder(&control)) {
        climb(&control);
    } else if (is_swimming) {
        swim(&control);
    } else {
        walk(&control);
    }
    face(&control);

    character->wish = (CirVec3){0};
    character->has_wish = false;
    character->jump_wish = CIR_MAX(character->jump_wish - mover->seconds, 0);
    if (character->mode != CIR_CHARACTER_GROUND) {
        character->grace = CIR_MAX(character->grace - mover->seconds, 0);
    }
}

void cir_controller_run_manually(CirMover *mover, CirVec3 velocity)
{
    cir_riding_follow(mover);
    cir_riding_measure(mover);
    set_crouch(mover, mover->character->crouch);
    cir_mover_move(mover, velocity);

    CirVec3 current;
    mover->character->immersion = cir_volumes_immersion(mover, &current);
}
