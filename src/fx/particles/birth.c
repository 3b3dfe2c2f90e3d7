// Gives each new particle its place, velocity and life.
#include "fx/particles/swarm.h"

#include "fx/particles/chance.h"

#include <cglm/struct.h>

// In the effect's own space.
typedef struct Newborn {
    CirVec3 position;
    CirVec3 outward; // Of length 1.
    CirVec3 velocity;
    float inherit;
} Newborn;

static const CirVec3 up = {{0, 1, 0}};

static void place(Newborn *newborn, CirVec3 center, CirVec3 offset, CirVec3 outward)
{
    newborn->position = glms_vec3_add(newborn->position, glms_vec3_add(center, offset));
    newborn->outward = outward;
}

static CirVec3 unit_or_up(CirVec3 direction)
{
    const float length = glms_vec3_norm(direction);
    return isnormal(length) ? glms_vec3_divs(direction, length) : up;
}

static void place_in_box(Newborn *newborn, const CirBoxController *box, CirChance *chance)
{
    CirVec3 offset;
    for (int axis = 0; axis < 3; axis++) {
        offset.raw[axis] = (cir_chance_share(chance) - 0.5f) * box->size.raw[axis];
    }
    place(newborn, box->center, offset, unit_or_up(offset));
}

static void place_in_sphere(Newborn *newborn, const CirSphereController *sphere, CirChance *chance)
{
    // The largest of three shares is spread as the cube root of one is, which fills a ball evenly.
    float share = sphere->hollow ? 1 : 0;
    for (int i = 0; i < 3; i++) {
        const float other = cir_chance_share(chance);
        share = CIR_MAX(share, other);
    }

    const CirVec3 outward = cir_chance_direction(chance, -1);
    place(newborn, sphere->center, glms_vec3_scale(outward, sphere->radius * share), outward);
}

static const CirVec3 *pick_triangle(const CirSurfaceTriangle *triangles, uint32_t count,
                                    float share)
{
    const double area = triangles[count - 1].area_so_far * share;
    uint32_t low = 0;
    uint32_t high = count - 1;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (triangles[middle].area_so_far <= area) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return triangles[low].corners;
}

static void place_on_mesh(Newborn *newborn, const CirRun *run, uint32_t index, CirChance *chance)
{
    const CirMeshController *mesh = run->system->stack.items[index].values;
    const CirSurface surface = run->system->surfaces[index];
    if (surface.count == 0) {
        return;
    }

    const CirVec3 *corners = pick_triangle(run->playing->effect->triangles.items + surface.first,
                                           surface.count, cir_chance_share(chance));
    const CirVec3 first_edge = glms_vec3_sub(corners[1], corners[0]);
    const CirVec3 second_edge = glms_vec3_sub(corners[2], corners[0]);

    // A point of the edges' parallelogram, whose far half is folded back.
    const float first = cir_chance_share(chance);
    const float second = cir_chance_share(chance);
    const bool is_beyond = first + second > 1;
    CirVec3 point = glms_vec3_muladds(first_edge, is_beyond ? 1 - first : first, corners[0]);
    point = glms_vec3_muladds(second_edge, is_beyond ? 1 - second : second, point);

    place(newborn, glms_vec3_zero(), glms_vec3_scale(point, mesh->scale),
          unit_or_up(glms_vec3_cross(first_edge, second_edge)));
}

static void push(Newborn *newborn, const CirRun *run, uint32_t index, CirChance *chance)
{
    const CirVelocityController *velocity = run->system->stack.items[index].values;
    const CirAffine axes =
        cir_axes_around(velocity->outward ? newborn->outward : unit_or_up(velocity->direction));
    const CirVec3 stray = cir_chance_direction(chance, run->system->spread_cosines[index]);
    const float speed = cir_range_at(velocity->speed, cir_chance_share(chance));

    newborn->velocity =
        glms_vec3_muladds(cir_affine_direction(&axes, stray), speed, newborn->velocity);
    newborn->inherit += velocity->inherit;
}

static Newborn run_controllers(const CirRun *run, uint32_t seed)
{
    const CirStack *stack = &run->system->stack;
    Newborn newborn = {.outward = up};
    for (uint32_t i = 0; i < stack->count; i++) {
        CirChance chance = cir_chance_for(seed, CIR_CHANCE_CONTROLLERS + i);
        switch (stack->items[i].kind) {
        case CIR_CONTROLLER_BOX:
            place_in_box(&newborn, stack->items[i].values, &chance);
            break;
        case CIR_CONTROLLER_SPHERE:
            place_in_sphere(&newborn, stack->items[i].values, &chance);
            break;
        case CIR_CONTROLLER_MESH:
            place_on_mesh(&newborn, run, i, &chance);
            break;
        case CIR_CONTROLLER_VELOCITY:
            push(&newborn, run, i, &chance);
            break;
        default:
            break;
        }
    }
    return newborn;
}

// It starts from where the effect was at its birth, so a fast one leaves an even trail.
static void put_in_world(Newborn *newborn, const CirPlaying *playing, float age)
{
    const CirVec3 position = cir_affine_point(&playing->transform, newborn->position);
    CirVec3 carried = glms_vec3_zero();
    if (playing->moved_seconds >= CIR_INSTANT) {
        const CirVec3 before = cir_affine_point(&playing->previous_transform, newborn->position);
        carried = glms_vec3_divs(glms_vec3_sub(position, before), (float)playing->moved_seconds);
    }

    const float seconds_ago = age + (float)(playing->target - playing->age);
    const CirVec3 velocity = cir_affine_direction(&playing->transform, newborn->velocity);
    newborn->position = glms_vec3_muladds(carried, -seconds_ago, position);
    newborn->velocity = glms_vec3_muladds(carried, newborn->inherit, velocity);
}

static void start_newborn(const CirRun *run, CirPage *page, uint32_t index)
{
    CirParticleArrays *arrays = page->arrays;
    CirChance chance = cir_chance_for(arrays->seed[index], CIR_CHANCE_LIFE);
    const float life = cir_range_at(run->system->values->life, cir_chance_share(&chance));
    arrays->death[index] = arrays->birth[index] + life;
    page->first_death = CIR_MIN(page->first_death, arrays->death[index]);
    arrays->rest[index] = INFINITY;

    const float age = cir_page_now(page, run->playing) - arrays->birth[index];
    Newborn newborn = run_controllers(run, arrays->seed[index]);
    if (!run->playing->is_local) {
        put_in_world(&newborn, run->playing, age);
    }
    if (run->colliders == NULL) {
        newborn.position = glms_vec3_muladds(newborn.velocity, age, newborn.position);
    }
    cir_page_put(arrays, index, newborn.position, newborn.velocity);
}

void cir_run_start_newborns(const CirRun *run)
{
    for (uint32_t i = 0; i < run->page_count; i++) {
        CirPage *page = run->pages[i];
        for (uint32_t index = page->first_newborn; index < page->count; index++) {
            start_newborn(run, page, index);
        }
    }

    if (run->colliders != NULL) {
        cir_run_collide(run, true);
    }
    for (uint32_t i = 0; i < run->page_count; i++) {
        run->pages[i]->first_newborn = run->pages[i]->count;
    }
}
