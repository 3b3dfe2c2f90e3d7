// Finds how large an effect is and how long it lasts, by playing it.
#include "fx/particles/particles.h"

#include "base/math.h"
#include "fx/particles/appearance.h"

#include <cglm/struct.h>

enum {
    MOMENT_COUNT = 24,
    MOST_PAGES = 256,
};

// Of the positions and sizes seen so far, each weighted by its alpha.
typedef struct Spread {
    double weight;
    double sums[3];
    double sums_of_squares[3];
    double size_sum;
} Spread;

static void add_page(Spread *spread, const CirAppearance *appearance, const CirPage *page)
{
    for (uint32_t i = 0; i < page->count; i++) {
        CirSceneParticle particle;
        cir_appearance_particle(appearance, page, i, &particle);
        const bool counts = page->arrays->death[i] > cir_page_now(page, appearance->playing) &&
                            isfinite(glms_vec3_norm(particle.position) + particle.size);
        if (!counts || (appearance->system->collide != NULL && particle.position.y < 0)) {
            continue;
        }

        const double weight = fminf(particle.color.w, 1) + 1e-3;
        spread->weight += weight;
        spread->size_sum += weight * particle.size;
        for (int axis = 0; axis < 3; axis++) {
            const double place = particle.position.raw[axis];
            spread->sums[axis] += weight * place;
            spread->sums_of_squares[axis] += weight * place * place;
        }
    }
}

// Two standard deviations each way, since a few strays would make the rest look small.
static CirBounds add_spread(CirBounds bounds, const Spread *spread)
{
    CirBounds own;
    for (int axis = 0; axis < 3; axis++) {
        const double mean = spread->sums[axis] / spread->weight;
        const double variance = spread->sums_of_squares[axis] / spread->weight - mean * mean;
        const double reach = 2 * sqrt(fmax(variance, 0)) + spread->size_sum / spread->weight / 2;
        own.min.raw[axis] = (float)(mean - reach);
        own.max.raw[axis] = (float)(mean + reach);
    }
    return cir_bounds_join(bounds, own);
}

static void play_through(CirSwarm *swarm, CirPlaying *playing, CirEffectExtent *extent)
{
    const CirLoadedEffect *effect = playing->effect;
    extent->seconds = cir_effect_last_birth(effect, true) + effect->longest_life;
    const double span = isinf(extent->seconds) ? 2 * effect->longest_life : extent->seconds;

    Spread spreads[CIR_EFFECT_MAX_SYSTEMS] = {0};
    for (uint32_t moment = 1; moment <= MOMENT_COUNT; moment++) {
        playing->target = span * moment / MOMENT_COUNT;
        cir_swarm_advance(swarm, NULL);

        for (uint32_t i = 0; i < effect->system_count; i++) {
            const CirAppearance appearance =
                cir_appearance_of(playing, &effect->systems[i], &playing->transform, 0);
            const CirPage *pages = swarm->pages.all.items;
            for (uint32_t page = playing->lists[i].first; page != 0; page = pages[page].next) {
                add_page(&spreads[i], &appearance, &pages[page]);
            }
        }
    }

    bool collides = false;
    for (uint32_t i = 0; i < effect->system_count; i++) {
        collides |= effect->systems[i].collide != NULL;
        if (spreads[i].weight > 0) {
            extent->bounds = add_spread(extent->bounds, &spreads[i]);
        }
    }
    extent->bounds.min.y = collides ? 0 : extent->bounds.min.y;
}

CirEffectExtent cir_effect_measure(CirContext *context, CirName file)
{
    CirEffectExtent extent = {{{{-0.05f, 0, -0.05f}}, {{0.05f, 0.1f, 0.05f}}}, INFINITY};
    CirSwarm swarm = cir_swarm_make(context);
    swarm.pages.budget = MOST_PAGES;
    swarm.tick_seconds = 1.0 / 30;

    CirPlaying *playing = cir_swarm_add(&swarm, file);
    cir_library_refresh(&swarm.library);
    if (playing != NULL && playing->effect->file != NULL) {
        playing->is_standing = true;
        playing->previous_transform = playing->transform;
        play_through(&swarm, playing, &extent);
    }
    cir_swarm_free(&swarm);
    return extent;
}
