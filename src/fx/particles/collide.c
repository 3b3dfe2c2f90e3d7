// Casts each particle's step as a ray. It only reads the physics, so nothing there can tell.
#include "fx/particles/swarm.h"

#include "base/math.h"
#include "physics/cooked.h"

#include <cglm/struct.h>

#define SKIN 0.002f     // A particle stays this far from a surface, so its next ray starts outside.
#define REST_SPEED 0.3f // It stops spinning once it leaves a surface slower than this.
#define FARTHEST 1e9f

typedef struct Ray {
    CirPoint from;
    CirPoint motion;
    const CirSolid *solid; // The nearest so far, or NULL.
    CirTouch touch;
} Ray;

typedef struct Mover {
    CirVec3 position;
    CirVec3 velocity;
} Mover;

static float visit(void *user, void *item)
{
    Ray *ray = user;
    const CirSolid *solid = item;
    if ((solid->groups & CIR_GROUP_EFFECTS) == 0) {
        return (float)ray->touch.fraction;
    }

    // The tree offers them in no fixed order, so a tie goes by the entity.
    const CirFigure figure = cir_solid_figure(solid);
    CirFigureHit hit = {0};
    if (cir_figure_ray(&figure, ray->from, ray->motion, &hit) &&
        (ray->solid == NULL || hit.touch.fraction < ray->touch.fraction ||
         (hit.touch.fraction == ray->touch.fraction &&
          solid->entity.index < ray->solid->entity.index))) {
        ray->solid = solid;
        ray->touch = hit.touch;
    }
    return (float)ray->touch.fraction;
}

// True if it has hit something.
static bool move(const CirRun *run, Mover *mover, float seconds)
{
    const CirCollideController *collide = run->system->collide;
    const CirVec3 from = mover->position;
    const float speed = glms_vec3_norm(mover->velocity);
    mover->position = glms_vec3_muladds(mover->velocity, seconds, from);
    if (!(speed > 1e-6f && speed * seconds < FARTHEST && glms_vec3_norm(from) < FARTHEST)) {
        return false;
    }

    const float clearance = collide->radius + SKIN;
    const CirVec3 motion = glms_vec3_scale(mover->velocity, seconds + clearance / speed);
    const CirBounds start = {glms_vec3_subs(from, SKIN), glms_vec3_adds(from, SKIN)};
    Ray ray = {cir_point(from), cir_point(motion), .touch.fraction = 1};
    cir_tree_visit_along(run->colliders, start, motion, visit, &ray);
    if (ray.solid == NULL) {
        return false;
    }

    const CirVec3 normal = cir_point_round(ray.touch.normal);
    const float approach = glms_vec3_dot(mover->velocity, normal);
    const CirVec3 sliding = glms_vec3_scale(glms_vec3_muladds(normal, -approach, mover->velocity),
                                            1 - collide->friction);
    mover->position = glms_vec3_muladds(normal, clearance, cir_point_round(ray.touch.position));
    mover->velocity = glms_vec3_muladds(normal, -approach * collide->bounce, sliding);
    return true;
}

static Mover transformed(const CirAffine *transform, Mover mover)
{
    return (Mover){cir_affine_point(transform, mover.position),
                   cir_affine_direction(transform, mover.velocity)};
}

static void collide_one(const CirRun *run, const CirPage *page, uint32_t index,
                        const CirAffine *from_world)
{
    const CirPlaying *playing = run->playing;
    CirParticleArrays *arrays = page->arrays;
    const float now = cir_page_now(page, playing);
    if (arrays->death[index] <= now) {
        return;
    }

    Mover mover = {cir_page_position(arrays, index), cir_page_velocity(arrays, index)};
    mover = playing->is_local ? transformed(&playing->transform, mover) : mover;
    const float seconds = fminf((float)playing->step_seconds, now - arrays->birth[index]);
    const bool has_hit = move(run, &mover, fmaxf(seconds, 0));
    if (has_hit && run->system->collide->kill) {
        arrays->death[index] = now;
    } else if (has_hit && glms_vec3_norm(mover.velocity) < REST_SPEED) {
        arrays->rest[index] = fminf(arrays->rest[index], now);
    }

    mover = playing->is_local ? transformed(from_world, mover) : mover;
    cir_page_put(arrays, index, mover.position, mover.velocity);
}

void cir_run_collide(const CirRun *run, bool is_for_newborns)
{
    const CirAffine from_world = cir_affine_inverse(&run->playing->transform);
    for (uint32_t i = 0; i < run->page_count; i++) {
        const CirPage *page = run->pages[i];
        const uint32_t end = is_for_newborns ? page->count : page->first_newborn;
        for (uint32_t index = is_for_newborns ? page->first_newborn : 0; index < end; index++) {
            collide_one(run, page, index, &from_world);
        }
    }
}
