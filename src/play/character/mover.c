#include "play/character/mover.h"

#include "base/math.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "play/character/capsule.h"

#include <math.h>

// The shallower the approach, the farther back along it a skin's gap lies. This bounds how far.
#define LEAST_APPROACH 0.1f

// Less than this short of a surface, it stays exactly where it is: the rest is rounding.
#define LEAST_TRAVEL 2e-4f

// So that a slope of exactly `max_slope` is not decided by rounding.
#define SLOPE_SLACK_DEGREES 0.1f

CirMover cir_mover_begin(CirContext *context, CirEntity entity, CirCharacter *character)
{
    return (CirMover){
        .context = context,
        .entity = entity,
        .character = character,
        .seconds = cir_time_delta_for(context, entity),
        .least_floor = cosf((character->max_slope + SLOPE_SLACK_DEGREES) * CIR_DEGREES),
        .filter = cir_capsule_filter(context, entity, character),
        .ignored = {entity},
        .feet = cir_entity_position(context, entity),
    };
}

void cir_mover_end(const CirMover *mover)
{
    // One that stands still reports no move, so what lies against it can sleep.
    if (!glms_vec3_eqv(mover->feet, cir_entity_position(mover->context, mover->entity))) {
        cir_entity_set_position(mover->context, mover->entity, mover->feet);
    }
}

static CirQueryFilter filter_of(const CirMover *mover)
{
    CirQueryFilter filter = mover->filter;
    filter.ignore = mover->ignored;
    filter.ignore_count = cir_entity_is_null(mover->ignored[1]) ? 1 : 2;
    return filter;
}

static CirQueryShape shape_of(const CirMover *mover, float shrink)
{
    return (CirQueryShape){
        .kind = CIR_QUERY_CAPSULE,
        .radius = mover->character->radius - shrink,
        .height = cir_character_height(mover->character) - 2 * shrink,
    };
}

static CirVec3 middle_of(const CirMover *mover, CirVec3 feet)
{
    return glms_vec3_muladds(CIR_UP, cir_character_height(mover->character) / 2, feet);
}

bool cir_mover_advance(CirMover *mover, CirVec3 movement, CirHit *hit)
{
    const float length = glms_vec3_norm(movement);
    if (length < 1e-6f) {
        return false;
    }

    const CirVec3 direction = glms_vec3_divs(movement, length);
    const CirVec3 from = middle_of(mover, mover->feet);
    const CirVec3 to = glms_vec3_muladds(direction, length + CIR_SKIN / LEAST_APPROACH, from);
    const CirQueryShape shape = shape_of(mover, CIR_SKIN);
    const CirQueryFilter filter = filter_of(mover);

    float travel = length;
    if (cir_query_sweep(mover->context, &shape, from, to, &filter, hit)) {
        const float approach = -glms_vec3_dot(direction, hit->normal);
        travel = hit->distance - CIR_SKIN / CIR_MAX(approach, LEAST_APPROACH);
    }
    if (travel >= length) {
        mover->feet = glms_vec3_add(mover->feet, movement);
        return false;
    }

    travel = travel < LEAST_TRAVEL ? 0 : travel;
    mover->feet = glms_vec3_muladds(direction, travel, mover->feet);
    hit->fraction = travel / length;
    return true;
}

bool cir_mover_ray(const CirMover *mover, CirVec3 from, CirVec3 to, CirHit *hit)
{
    const CirQueryFilter filter = filter_of(mover);
    return cir_query_ray(mover->context, from, to, &filter, hit);
}

bool cir_mover_finds(const CirMover *mover, CirQueryKind kind, CirVec3 from, CirVec3 to)
{
    const CirQueryFilter filter = filter_of(mover);
    CirHit hit;
    return cir_query_run(mover->context, &(CirQuery){kind, NULL, from, to, &filter}, &hit, 1) > 0;
}

uint32_t cir_mover_overlap(const CirMover *mover, CirVec3 feet, CirHit *hits, uint32_t capacity)
{
    const CirQueryShape shape = shape_of(mover, 0);
    const CirQueryFilter filter = filter_of(mover);
    const CirVec3 middle = middle_of(mover, feet);
    return cir_query_overlap(mover->context, &shape, middle, &filter, hits, capacity);
}

void cir_mover_note_touch(CirMover *mover, const CirHit *hit)
{
    if (mover->touch_count < CIR_MOST_TOUCHES) {
        mover->touches[mover->touch_count++] = *hit;
    }
}
