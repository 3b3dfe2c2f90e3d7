#include "physics/touch/choice.h"

// A point that adds less than this to the width of a contact, in metres, is not worth its place.
#define LEAST_SPREAD 5e-4

// An old point whose two sides have slid further apart than this, in metres, no longer holds.
#define MOST_SLIP 0.002

// Between points that are about as good, the last step's are kept, since a change jolts a stack.
#define OLD_POINT_WEIGHT 1.3

static CirPoint point_on_first(const CirTouchChoice *choice, const CirTouch *touch)
{
    const CirPoint point = cir_point_add_scaled(touch->position, touch->normal, touch->gap);
    return cir_basis_move_in(&choice->first, point);
}

// A point that slides or rolls stays near to where it was on one of the two shapes.
static double distance_from_old(const CirContactPoint *old, CirPoint on_first, CirPoint on_second)
{
    const CirPoint first = cir_point_sub(on_first, cir_point(old->on_first));
    const CirPoint second = cir_point_sub(on_second, cir_point(old->on_second));
    return sqrt(CIR_MIN(cir_point_dot(first, first), cir_point_dot(second, second)));
}

// Deeper is better, and any near touch comes before one that is not.
static double weigh(const CirTouchChoice *choice, const CirTouch *touch)
{
    if (touch->gap > choice->reach) {
        return 1e-12;
    }

    const double weight = 1.1 * choice->reach - touch->gap;
    const CirPoint on_first = point_on_first(choice, touch);
    for (uint32_t i = 0; i < choice->old->count; i++) {
        if (distance_from_old(&choice->old->points[i], on_first, touch->position) < choice->reach) {
            return weight * OLD_POINT_WEIGHT;
        }
    }
    return weight;
}

// How far a point is outside what the chosen ones span. With none, that is the shape's middle.
static double spread(const CirTouchChoice *choice, uint32_t chosen_count, CirPoint point)
{
    const CirTouch *chosen = choice->touches;
    if (chosen_count < 2) {
        const CirPoint from = chosen_count == 0 ? choice->first.origin : chosen[0].position;
        return cir_point_length(cir_point_sub(point, from)) + (chosen_count == 0) * LEAST_SPREAD;
    }
    if (chosen_count == 2) {
        const CirPoint line = cir_point_unit(cir_point_sub(chosen[1].position, chosen[0].position));
        return cir_point_length(cir_point_cross(line, cir_point_sub(point, chosen[0].position)));
    }

    const CirPoint corners[3] = {chosen[0].position, chosen[1].position, chosen[2].position};
    const CirPoint normal = cir_triangle_normal(corners);
    double furthest = fabs(cir_point_dot(normal, cir_point_sub(point, corners[0])));
    for (int i = 0; i < 3; i++) {
        const CirPoint edge = cir_point_unit(cir_point_sub(corners[(i + 1) % 3], corners[i]));
        const CirPoint outward = cir_point_cross(edge, normal);
        furthest = CIR_MAX(furthest, cir_point_dot(outward, cir_point_sub(point, corners[i])));
    }
    return furthest;
}

// A floor and a wall of one mesh must each have a point, however close together those are.
static bool is_of_new_surface(const CirTouchChoice *choice, uint32_t chosen_count,
                              const CirTouch *touch)
{
    bool is_new = chosen_count > 0 && touch->gap <= choice->reach;
    for (uint32_t i = 0; is_new && i < chosen_count; i++) {
        is_new = cir_point_dot(touch->normal, choice->touches[i].normal) < CIR_SAME_NORMAL_COSINE;
    }
    return is_new;
}

// Gives the index of the best touch that is not yet chosen, or the count if none is of use.
static uint32_t find_best(const CirTouchChoice *choice, uint32_t chosen_count,
                          const double *weights)
{
    uint32_t best = choice->count;
    double best_score = 0;
    for (uint32_t i = chosen_count; i < choice->count; i++) {
        const CirTouch *touch = &choice->touches[i];
        const double gain = is_of_new_surface(choice, chosen_count, touch)
                                ? 1e9
                                : spread(choice, chosen_count, touch->position);
        if (gain >= LEAST_SPREAD && gain * weights[i] > best_score) {
            best_score = gain * weights[i];
            best = i;
        }
    }
    return best;
}

static void narrow(CirTouchChoice *choice)
{
    double weights[CIR_COUNT(choice->touches)];
    for (uint32_t i = 0; i < choice->count; i++) {
        weights[i] = weigh(choice, &choice->touches[i]);
    }

    uint32_t count = 0;
    for (; count < CIR_MANIFOLD_POINTS; count++) {
        const uint32_t best = find_best(choice, count, weights);
        if (best == choice->count) {
            break;
        }

        const CirTouch touch = choice->touches[best];
        choice->touches[best] = choice->touches[count];
        weights[best] = weights[count];
        choice->touches[count] = touch;
    }
    choice->count = count;
}

void cir_touch_choice_offer(CirTouchChoice *choice, CirTouch touch)
{
    if (choice->count == CIR_COUNT(choice->touches)) {
        narrow(choice);
    }

    // Degenerate shapes can give what is no number, which must stay out of the state.
    if (isfinite(touch.gap + cir_point_dot(touch.position, touch.normal))) {
        choice->touches[choice->count++] = touch;
    }
}

void cir_touch_choice_offer_old(CirTouchChoice *choice, const CirTouch *nearest)
{
    for (uint32_t i = 0; i < choice->old->count; i++) {
        const CirContactPoint *old = &choice->old->points[i];
        const CirPoint on_first = cir_basis_move_out(&choice->first, cir_point(old->on_first));
        const CirPoint between = cir_point_sub(on_first, cir_point(old->on_second));
        const double gap = cir_point_dot(between, nearest->normal);
        const double slip = cir_point_length(cir_point_add_scaled(between, nearest->normal, -gap));
        if (gap <= choice->reach && slip <= MOST_SLIP) {
            const CirTouch touch = {cir_point(old->on_second), nearest->normal,
                                    CIR_MAX(gap, nearest->gap)};
            cir_touch_choice_offer(choice, touch);
        }
    }
}

// The load goes to the nearest point of the same surface, so that none is lost when points change.
static void hand_on(const CirContactPoint *old, double reach, CirManifold *manifold)
{
    CirContactPoint *heir = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; i < manifold->count; i++) {
        CirContactPoint *point = &manifold->points[i];
        const double likeness = cir_point_dot(cir_point(point->normal), cir_point(old->normal));
        const double distance =
            distance_from_old(old, cir_point(point->on_first), cir_point(point->on_second));
        if (point->distance <= reach && likeness >= CIR_SAME_NORMAL_COSINE && distance < least) {
            least = distance;
            heir = point;
        }
    }

    if (heir != NULL) {
        heir->impulse += old->impulse;
        heir->friction.x += old->friction.x;
        heir->friction.y += old->friction.y;
    }
}

CirManifold cir_touch_choice_finish(CirTouchChoice *choice, const CirBasis *second)
{
    CirManifold manifold = {0};
    narrow(choice);
    if (choice->count == 0 || choice->touches[0].gap > choice->reach) {
        return manifold;
    }

    manifold.count = choice->count;
    for (uint32_t i = 0; i < choice->count; i++) {
        const CirTouch *touch = &choice->touches[i];
        manifold.points[i] = (CirContactPoint){
            .on_first = cir_point_round(point_on_first(choice, touch)),
            .on_second = cir_point_round(touch->position),
            .normal = cir_point_round(cir_basis_turn_out(second, touch->normal)),
            .distance = (float)touch->gap,
        };
    }
    for (uint32_t i = 0; i < choice->old->count; i++) {
        hand_on(&choice->old->points[i], choice->reach, &manifold);
    }
    return manifold;
}
