// Copies the living particles into the scenes of their worlds, a page at a time in jobs.
#include "fx/particles/particles.h"

#include "base/math.h"
#include "fx/particles/appearance.h"
#include "world/state.h"

#include <cglm/struct.h>

enum {
    PAGES_IN_A_RANGE = 16
};

typedef struct Extraction {
    CirContext *context;
    CirParticles *particles;
    CirScene *scene; // Of one world.
    float fraction;
    uint32_t first_mesh; // Of the scene's meshes, the first that is a particle.
    uint32_t first_slot; // That one's.
} Extraction;

static CirAppearance appearance_of(const Extraction *extraction, const CirPlaying *playing,
                                   uint32_t system)
{
    const CirWorld *world = extraction->context->world;
    const bool is_carried =
        playing->is_local && cir_entities_contain(&world->entities, playing->entity);
    const CirAffine *transform =
        is_carried ? cir_transforms_drawn(&world->transforms, playing->entity.index)
                   : &playing->transform;

    const float rate = cir_partition_rate(&world->partitions.items[playing->world_slot]);
    const float lag = (1 - extraction->fraction) * rate * (float)cir_world_tick_seconds(world);
    return cir_appearance_of(playing, &playing->effect->systems[system], transform, lag);
}

static void put_mesh(const Extraction *extraction, const CirAppearance *appearance,
                     const CirSceneParticle *particle, uint32_t seed, uint32_t place)
{
    extraction->scene->meshes.items[place] = (CirSceneMesh){
        .transform = cir_appearance_mesh(appearance, particle, seed),
        .model = appearance->look->model,
        .material = appearance->look->material,
        .tint = particle->color,
        .custom = {{particle->life, particle->variety}},
        .entity = {0, seed}, // It is no entity, but this tells it from the last in its slot.
        .slot = extraction->first_slot + place - extraction->first_mesh,
        .lod_bias = 1,
        .light_sets = 1,
        .casts_shadows = appearance->look->cast_shadows,
    };
}

static void copy_page(const Extraction *extraction, CirPageCopy *copy)
{
    const CirAppearance appearance = appearance_of(extraction, copy->playing, copy->system);
    const CirPage *page = copy->page;
    const float now = cir_page_now(page, copy->playing);
    uint32_t place = copy->place;
    CirBounds bounds = CIR_BOUNDS_EMPTY;

    for (uint32_t i = 0; i < page->count; i++) {
        if (!(page->arrays->death[i] > now)) {
            continue;
        }

        CirSceneParticle particle;
        cir_appearance_particle(&appearance, page, i, &particle);
        if (appearance.system->shape == CIR_PARTICLE_MESH) {
            put_mesh(extraction, &appearance, &particle, page->arrays->seed[i], place++);
            continue;
        }

        const float reach = cir_appearance_reach(&appearance, &particle);
        bounds.min = glms_vec3_minv(glms_vec3_subs(particle.position, reach), bounds.min);
        bounds.max = glms_vec3_maxv(glms_vec3_adds(particle.position, reach), bounds.max);
        particle.batch = (float)copy->batch;
        extraction->scene->particles.items.items[place++] = particle;
    }
    copy->bounds = bounds;
}

static void copy_pages(void *context, uint32_t begin, uint32_t end)
{
    const Extraction *extraction = context;
    for (uint32_t i = begin; i < end; i++) {
        copy_page(extraction, &extraction->particles->copies.items[i]);
    }
}

static CirParticleForm form_of(const CirAppearance *appearance)
{
    if (appearance->system->shape != CIR_PARTICLE_BILLBOARD) {
        return appearance->system->shape == CIR_PARTICLE_SPARK ? CIR_FORM_SPARK : CIR_FORM_RIBBON;
    }
    if (appearance->align == NULL) {
        return CIR_FORM_FACING;
    }
    return appearance->align->to == CIR_ALIGN_PLANE ? CIR_FORM_FLAT : CIR_FORM_UPRIGHT;
}

static bool add_batch(CirScene *scene, const CirAppearance *appearance, uint32_t count)
{
    CirSceneParticles *all = &scene->particles;
    const bool has_room = CIR_ARRAY_RESERVE(scene->heap, all->items, all->items.count + count);
    CirParticleBatch *batch = has_room ? CIR_ARRAY_PUSH(scene->heap, all->batches) : NULL;
    if (batch == NULL) {
        return false;
    }

    const CirParticleLook *look = appearance->look;
    *batch = (CirParticleBatch){
        .first = all->items.count,
        .count = count,
        .bounds = CIR_BOUNDS_EMPTY,
        .form = form_of(appearance),
        .texture = look->texture,
        .sprite = look->sprite,
        .columns = look->columns,
        .rows = look->rows,
        .pivot = {{appearance->pivot.x, appearance->pivot.y}},
        .additive = look->additive,
        .soft = look->soft * appearance->scale,
        .is_lit = look->lit,
        .is_sorted = look->sort,
    };
    all->items.count += count;
    return true;
}

// Makes room in the scene, and lists the pages that are to fill it.
static bool plan_system(const Extraction *extraction, const CirPlaying *playing, uint32_t system)
{
    CirScene *scene = extraction->scene;
    CirParticles *particles = extraction->particles;
    const CirPageList *list = &playing->lists[system];
    const CirAppearance appearance = appearance_of(extraction, playing, system);
    const bool is_mesh = appearance.system->shape == CIR_PARTICLE_MESH;

    CirPageCopy copy = {playing, .system = system, .batch = scene->particles.batches.count};
    copy.place = is_mesh ? scene->meshes.count : scene->particles.items.count;
    if (is_mesh ? !CIR_ARRAY_RESIZE(scene->heap, scene->meshes, copy.place + list->alive)
                : !add_batch(scene, &appearance, list->alive)) {
        return false;
    }

    for (uint32_t number = list->first; number != 0; number = copy.page->next) {
        copy.page = &particles->swarm.pages.all.items[number];
        particles->copies.items[particles->copies.count++] = copy;
        copy.place += copy.page->alive;
    }
    return true;
}

static bool plan_world(const Extraction *extraction)
{
    const CirSwarm *swarm = &extraction->particles->swarm;
    extraction->particles->copies.count = 0;
    for (uint32_t i = 0; i < swarm->playing.count; i++) {
        const CirPlaying *playing = &swarm->playing.items[i];
        const bool is_here =
            playing->world_slot == extraction->scene->world_slot && playing->effect->file != NULL;
        for (uint32_t system = 0; is_here && system < playing->effect->system_count; system++) {
            if (playing->lists[system].alive > 0 && !plan_system(extraction, playing, system)) {
                return false;
            }
        }
    }
    return true;
}

// Each point runs from the one before it to the one after, so that segments meet with no gap.
static void join_ribbon(CirSceneParticle *points, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const CirVec3 before = points[i == 0 ? 0 : i - 1].position;
        const CirVec3 after = points[CIR_MIN(i + 1, count - 1)].position;
        points[i].axis = glms_vec3_sub(after, before);
    }
}

static void finish_batches(const Extraction *extraction)
{
    CirSceneParticles *all = &extraction->scene->particles;
    for (uint32_t i = 0; i < extraction->particles->copies.count; i++) {
        const CirPageCopy *copy = &extraction->particles->copies.items[i];
        if (!cir_bounds_is_empty(copy->bounds)) {
            CirBounds *bounds = &all->batches.items[copy->batch].bounds;
            *bounds = cir_bounds_join(*bounds, copy->bounds);
        }
    }

    for (uint32_t i = 0; i < all->batches.count; i++) {
        const CirParticleBatch *batch = &all->batches.items[i];
        if (batch->form == CIR_FORM_RIBBON) {
            join_ribbon(&all->items.items[batch->first], batch->count);
        }
    }
}

static bool extract_world(Extraction *extraction)
{
    CirScene *scene = extraction->scene;
    extraction->first_mesh = scene->meshes.count;
    if (!plan_world(extraction)) {
        scene->meshes.count = extraction->first_mesh;
        scene->particles.batches.count = 0;
        return false;
    }

    CirJobs *jobs = extraction->context->jobs;
    const CirTaskDesc task = {copy_pages, extraction, extraction->particles->copies.count,
                              PAGES_IN_A_RANGE, .name = "extract particles"};
    cir_jobs_wait(jobs, cir_jobs_add(jobs, &task));
    finish_batches(extraction);

    if (scene->meshes.count > extraction->first_mesh) {
        extraction->first_slot += scene->meshes.count - extraction->first_mesh;
        scene->slot_count = extraction->first_slot;
    }
    return true;
}

bool cir_particles_extract(CirContext *context, CirScene *scene, float fraction, CirError *error)
{
    CirParticles *particles = cir_particles_of(context);
    if (particles == NULL) {
        return true;
    }
    cir_particles_follow(context, particles, false);
    if (particles->swarm.playing.count == 0) {
        return true;
    }

    Extraction extraction = {context, particles, .fraction = fminf(fmaxf(fraction, 0), 1),
                             .first_slot = cir_scene_first_free_slot(scene)};
    scene->particles.are_expected = true;
    bool has_room =
        CIR_ARRAY_RESERVE(context->heap, particles->copies, particles->swarm.pages.all.count);
    for (uint32_t i = 0; has_room && i <= scene->other_count; i++) {
        extraction.scene = i == 0 ? scene : &scene->others.items[i - 1];
        has_room = extract_world(&extraction);
    }
    return has_room || cir_fail_memory(error);
}
