// Movement off the ground, and the whole of a move.
#include "play/character/mover.h"
#include "play/character/planes.h"
#include "play/character/pushing.h"
#include "play/character/riding.h"
#include "play/character/shoving.h"

// Ground this near is stood on.
#define GROUND_REACH (2 * CIR_SKIN)

enum {
    MOST_SLIDES = 6
};

// Running into a steep slope must not turn into height, so that stops it as a wall would. What is
// left of the movement can then only go down the slope.
static CirVec3 clip_in_air(const CirPlanes *planes, CirVec3 wanted)
{
    CirPlanes walls = {0};
    for (uint32_t i = 0; i < planes->count; i++) {
        if (planes->normals[i].y > 0) {
            cir_planes_add(&walls, cir_level_direction(planes->normals[i]), 0);
        }
    }

    CirVec3 held = cir_planes_clip(&walls, cir_level_part(wanted));
    held.y = wanted.y;
    return cir_planes_clip(planes, held);
}

void cir_mover_slide(CirMover *mover, CirVec3 movement)
{
    CirPlanes planes = {0};
    CirHit hit;
    while (planes.count < MOST_SLIDES &&
           cir_mover_advance(mover, clip_in_air(&planes, movement), &hit)) {
        movement = glms_vec3_scale(movement, 1 - hit.fraction);
        cir_planes_add(&planes, hit.normal, 0);
    }
}

// Gives what is left of the velocity.
static CirVec3 fly(CirMover *mover, CirVec3 velocity)
{
    CirPlanes planes = {0};
    float seconds = mover->seconds;

    CirHit hit;
    while (
        planes.count < MOST_SLIDES &&
        cir_mover_advance(mover, glms_vec3_scale(clip_in_air(&planes, velocity), seconds), &hit)) {
        seconds *= 1 - hit.fraction;

        // On the way up, it passes the edges of steps.
        const bool may_land = velocity.y <= 0 || cir_mover_is_floor(mover, hit.normal);
        if (may_land && cir_mover_find_footing(mover, &hit, &mover->ground)) {
            const CirVec3 level = cir_level_part(clip_in_air(&planes, velocity));
            return cir_mover_walk(mover, level, seconds);
        }

        cir_planes_add(&planes, hit.normal, 0);
        cir_mover_note_touch(mover, &hit);
    }

    // Two steep faces may bear it together.
    const bool is_wedged =
        planes.count > 1 && velocity.y <= 0 && cir_mover_settle(mover, GROUND_REACH);
    velocity = clip_in_air(&planes, velocity);
    return is_wedged ? cir_level_part(velocity) : velocity;
}

static void record_touches(const CirMover *mover)
{
    CirCharacter *character = mover->character;
    character->wall = CIR_NO_ENTITY;
    character->wall_normal = (CirVec3){0};
    character->hit_ceiling = false;

    for (uint32_t i = 0; i < mover->touch_count; i++) {
        const CirHit *touch = &mover->touches[i];
        if (touch->normal.y < -0.7f) {
            character->hit_ceiling = true;
        } else if (cir_entity_is_null(character->wall)) {
            character->wall = touch->collider;
            character->wall_normal = touch->normal;
        }
    }
}

void cir_mover_move(CirMover *mover, CirVec3 velocity)
{
    CirCharacter *character = mover->character;
    velocity = glms_vec3_clamp(velocity, -CIR_MOST_SPEED, CIR_MOST_SPEED);

    cir_mover_unbury(mover);
    cir_mover_escape(mover);
    if (velocity.y <= 0) {
        cir_mover_settle(mover, GROUND_REACH);
    }
    velocity = cir_riding_change_frame(mover, velocity);

    const CirVec3 start = mover->feet;
    CirVec3 left = cir_mover_is_grounded(mover)
                       ? cir_mover_walk(mover, cir_level_part(velocity), mover->seconds)
                       : fly(mover, velocity);

    // A glancing sweep can end within the skin. Mending that now keeps it from showing.
    if (!glms_vec3_eqv(start, mover->feet)) {
        cir_mover_escape(mover);
    }

    left = cir_shoving_give_way(mover, cir_pushing_push(mover, velocity, left));
    character->velocity = cir_riding_change_frame(mover, left);
    character->mode = cir_mover_is_grounded(mover) ? CIR_CHARACTER_GROUND : CIR_CHARACTER_AIR;
    character->ground_normal = mover->ground.normal;
    cir_riding_take_hold(mover);
    record_touches(mover);
}
