// play/character/mover.h: one character's capsule while it is being moved through the colliders.
//
// What is swept is a capsule that is smaller by a skin all round, and it stops a skin short of what
// it hits. So the character touches a floor or a wall, yet no sweep along one meets its seams.
//
// A mover lasts for one move. All that outlasts it is in the component.
#pragma once

#include "cirrate/character.h"
#include "physics/query/query.h"

#include <cglm/struct.h>

#define CIR_SKIN 0.01f
#define CIR_UP ((CirVec3){{0, 1, 0}})

// An overlap as shallow as this is rounding. Acting on it would make a still character tremble.
#define CIR_LEAST_DEPTH 1e-3f

// Metres each second along each axis. It keeps every sum finite, whatever a script asks for.
#define CIR_MOST_SPEED 1000.0f

enum {
    CIR_MOST_TOUCHES = 8
};

// What is stood on.
typedef struct CirFooting {
    CirEntity entity; // Null in the air.
    CirEntity collider;
    CirVec3 position;
    CirVec3 normal;      // Of the plane to walk along.
    CirVec3 face_normal; // Differs on an edge, which is rounded off by the capsule.
} CirFooting;

typedef struct CirMover {
    CirContext *context;
    CirEntity entity;
    CirCharacter *character;
    float seconds;
    float least_floor; // The Y of the steepest normal that it can stand on.

    CirQueryFilter filter; // Lacks the list below, so that a mover can be copied.
    CirEntity ignored[2];  // Itself; and its ground, while that carries it.

    CirVec3 feet;
    CirFooting ground;
    CirHit touches[CIR_MOST_TOUCHES]; // The walls and ceilings that have been in its way.
    uint32_t touch_count;
} CirMover;

// mover.c

CirMover cir_mover_begin(CirContext *context, CirEntity entity, CirCharacter *character);

// Gives the entity its new position.
void cir_mover_end(const CirMover *mover);

// Goes as far as it can in a straight line. True if something stopped it, with the share of
// `movement` that it made as the hit's `fraction`.
bool cir_mover_advance(CirMover *mover, CirVec3 movement, CirHit *hit);

bool cir_mover_ray(const CirMover *mover, CirVec3 from, CirVec3 to, CirHit *hit);

// Whether a query of a kind that takes a line finds anything.
bool cir_mover_finds(const CirMover *mover, CirQueryKind kind, CirVec3 from, CirVec3 to);

// What the full capsule would overlap at `feet`, deepest first.
uint32_t cir_mover_overlap(const CirMover *mover, CirVec3 feet, CirHit *hits, uint32_t capacity);

void cir_mover_note_touch(CirMover *mover, const CirHit *hit);

// burial.c

// If it is within a map's brushes, moves it to the nearest place in the map that has room for it.
void cir_mover_unbury(CirMover *mover);

// escape.c

// Moves it out of whatever it overlaps, if there is a way.
void cir_mover_escape(CirMover *mover);

// ground.c

// Whether it could stand on what it has hit.
bool cir_mover_find_footing(const CirMover *mover, const CirHit *hit, CirFooting *footing);

// Lowers it by up to `distance` onto something to stand on. With none, it stays, and has no ground.
bool cir_mover_settle(CirMover *mover, float distance);

// How far a point is above the ground: above its level or its slope, whichever is less.
float cir_footing_height_of(const CirFooting *footing, CirVec3 point);

// walk.c

// Moves it along its ground, over steps and along walls, and may leave it with none. Gives what the
// walls leave of `velocity`, which is level.
CirVec3 cir_mover_walk(CirMover *mover, CirVec3 velocity, float seconds);

// slide.c

// Moves it along whatever it meets, with no thought of standing.
void cir_mover_slide(CirMover *mover, CirVec3 movement);

// A whole tick's move, on the ground or off it. It leaves what it found in the component, with what
// remains of the velocity.
void cir_mover_move(CirMover *mover, CirVec3 velocity);

static inline bool cir_mover_is_grounded(const CirMover *mover)
{
    return !cir_entity_is_null(mover->ground.entity);
}

// The middle of the ball at the top of the capsule.
static inline CirVec3 cir_mover_head(const CirMover *mover, CirVec3 feet)
{
    const float height = cir_character_height(mover->character) - mover->character->radius;
    return glms_vec3_muladds(CIR_UP, height, feet);
}

// The middle of the one at the bottom.
static inline CirVec3 cir_mover_heel(const CirMover *mover, CirVec3 feet)
{
    return glms_vec3_muladds(CIR_UP, mover->character->radius, feet);
}

static inline bool cir_mover_is_floor(const CirMover *mover, CirVec3 normal)
{
    return normal.y >= mover->least_floor;
}

static inline CirVec3 cir_level_part(CirVec3 vector)
{
    return (CirVec3){{vector.x, 0, vector.z}};
}

// Of length 1; or zero, for a vector that is upright.
static inline CirVec3 cir_level_direction(CirVec3 vector)
{
    const CirVec3 level = cir_level_part(vector);
    const float length = glms_vec3_norm(level);
    return length > 1e-5f ? glms_vec3_divs(level, length) : (CirVec3){0};
}
