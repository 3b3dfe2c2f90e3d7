// Movement on the ground. It is worked out from above, in two dimensions, and then lifted onto the
// floor: so a ramp changes neither the heading nor the pace, and no wall can lift a character.
#include "play/character/mover.h"
#include "play/character/planes.h"
#include "play/character/pushing.h"

#include <math.h>

// Heights that are typed as equal come out a little apart.
#define STEP_SLACK 0.005f

enum {
    MOST_SLIDES = 6,
    MOST_STRIDES = 32,
};

// What is left of one stride.
typedef struct Stride {
    CirVec3 wanted; // Level, and not yet turned by any wall.
    CirVec3 floor;
    CirPlanes walls;
    uint32_t slide_count;
} Stride;

// Each wall as the line in which it meets the floor.
static CirVec3 clip_to_walls(const Stride *stride, CirVec3 level)
{
    const CirVec3 floor = stride->floor;
    CirPlanes lines = {0};
    for (uint32_t i = 0; i < stride->walls.count; i++) {
        const CirVec3 wall = stride->walls.normals[i];
        const CirVec3 across = glms_vec3_muladds(floor, -wall.y / floor.y, wall);
        cir_planes_add(&lines, cir_level_direction(across), 0);
    }
    return cir_planes_clip(&lines, level);
}

// Goes on over floors. True if a wall stopped it; false once the stride is over.
static bool go_to_wall(CirMover *mover, Stride *stride, CirHit *hit)
{
    while (stride->slide_count++ < MOST_SLIDES) {
        CirVec3 movement = clip_to_walls(stride, stride->wanted);
        movement.y = -glms_vec3_dot(movement, stride->floor) / stride->floor.y;
        if (!cir_mover_advance(mover, movement, hit)) {
            return false;
        }

        stride->wanted = glms_vec3_scale(stride->wanted, 1 - hit->fraction);
        if (!cir_mover_is_floor(mover, hit->normal)) {
            return true;
        }
        stride->floor = hit->normal;
    }
    return false;
}

static void add_wall(CirMover *mover, Stride *stride, const CirHit *hit)
{
    cir_planes_add(&stride->walls, hit->normal, 0);
    cir_mover_note_touch(mover, hit);
}

static bool is_within_step(const CirMover *mover, const CirFooting *lower, CirVec3 point)
{
    return cir_footing_height_of(lower, point) <= mover->character->step_height + STEP_SLACK;
}

// Up, on and down again. `mover` and `stride` are copies, which are kept only if this is true.
static bool step_over(CirMover *mover, Stride *stride, const CirHit *riser)
{
    const CirFooting ground = mover->ground;
    const CirVec3 start = mover->feet;
    const CirVec3 inward = glms_vec3_negate(cir_level_direction(riser->normal));

    // On the edge of one step, its feet hang below that.
    const float hang = CIR_MAX(ground.position.y - start.y, 0);
    CirHit hit;
    cir_mover_advance(mover, glms_vec3_scale(CIR_UP, hang + mover->character->step_height), &hit);

    // However slowly it walks, it must get far enough over an upright riser to come down on that.
    const float lacking = 3 * CIR_SKIN - glms_vec3_dot(stride->wanted, inward);
    if (riser->normal.y < 0.3f && lacking > 0) {
        stride->wanted = glms_vec3_muladds(inward, lacking, stride->wanted);
    }

    stride->floor = CIR_UP;
    stride->slide_count = 0;
    while (go_to_wall(mover, stride, &hit)) {
        add_wall(mover, stride, &hit);
    }

    const float progress = glms_vec3_dot(glms_vec3_sub(mover->feet, start), inward);
    if (progress < 1e-4f || !cir_mover_settle(mover, mover->feet.y - start.y + 2 * CIR_SKIN)) {
        return false;
    }

    // If it slipped back down to where it was, that was no step.
    const float kept = glms_vec3_dot(glms_vec3_sub(mover->feet, start), inward);
    return kept > progress / 2 && is_within_step(mover, &ground, mover->ground.position);
}

static bool try_step(CirMover *mover, Stride *stride, const CirHit *riser)
{
    if (!is_within_step(mover, &mover->ground, riser->position) ||
        cir_pushing_is_light(mover, riser->entity)) {
        return false;
    }

    CirMover stepper = *mover;
    Stride rest = *stride;
    if (!step_over(&stepper, &rest, riser)) {
        return false;
    }

    *mover = stepper;
    *stride = rest;
    return true;
}

// Keeps it on the ground down a ramp or a step, but not down anything higher.
static void follow_ground(CirMover *mover, float stride_length)
{
    const CirFooting upper = mover->ground;
    const CirVec3 start = mover->feet;

    // It may have left a slope that rises for one that falls.
    const float cosine = mover->least_floor;
    const float steepest_drop = stride_length * sqrtf(1 - cosine * cosine) / cosine;
    const float reach = mover->character->step_height + 2 * steepest_drop + 2 * CIR_SKIN;
    if (!cir_mover_settle(mover, reach)) {
        return;
    }

    const CirVec3 offset = glms_vec3_sub(mover->ground.position, upper.position);
    const float below_upper = -glms_vec3_dot(offset, upper.face_normal) / upper.face_normal.y;
    const float drop = CIR_MIN(below_upper, cir_footing_height_of(&mover->ground, upper.position));
    if (drop > mover->character->step_height + 2 * CIR_SKIN) {
        mover->feet = start;
        mover->ground = (CirFooting){0};
    }
}

static CirVec3 take_stride(CirMover *mover, CirVec3 velocity, float seconds)
{
    Stride stride = {.wanted = glms_vec3_scale(velocity, seconds), .floor = mover->ground.normal};
    const float length = glms_vec3_norm(stride.wanted);

    CirHit hit;
    while (go_to_wall(mover, &stride, &hit)) {
        if (try_step(mover, &stride, &hit)) {
            return clip_to_walls(&stride, velocity);
        }
        add_wall(mover, &stride, &hit);
    }

    follow_ground(mover, length);
    return clip_to_walls(&stride, velocity);
}

CirVec3 cir_mover_walk(CirMover *mover, CirVec3 velocity, float seconds)
{
    // Strides are short enough to tread on every stair.
    const float length = glms_vec3_norm(velocity) * seconds;
    const float stride_count = ceilf(length / (mover->character->radius / 2));
    const uint32_t count = (uint32_t)CIR_MIN(stride_count, (float)MOST_STRIDES);

    for (uint32_t i = 0; i < count; i++) {
        const float share = seconds / (float)count;
        if (!cir_mover_is_grounded(mover)) {
            cir_mover_slide(mover, glms_vec3_scale(velocity, share * (float)(count - i)));
            break;
        }
        velocity = take_stride(mover, velocity, share);
    }
    return velocity;
}
