#include "render/shadows/choice.h"

#define HOLDER_ADVANTAGE 1.5f

static CirShadowCandidate recall(const CirShadowChoice *before, uint64_t id)
{
    for (uint32_t i = 0; i < before->count; i++) {
        if (before->items[i].id == id) {
            CirShadowCandidate known = before->items[i];
            known.is_new = false;
            return known;
        }
    }
    return (CirShadowCandidate){.id = id, .is_new = true};
}

// The lights arrive nearly in order.
static void insert(CirShadowChoice *choice, CirShadowCandidate candidate)
{
    uint32_t place = choice->count++;
    for (; place > 0 && choice->items[place - 1].score < candidate.score; place--) {
        choice->items[place] = choice->items[place - 1];
    }
    choice->items[place] = candidate;
}

static void gather(CirShadowChoice *choice, const CirViewLights *lights)
{
    const CirShadowChoice before = *choice;
    choice->count = 0;

    for (uint32_t i = lights->directional_count; i < lights->ranked.count; i++) {
        const CirViewLight *light = &lights->ranked.items[i];
        if (!light->wants_shadows) {
            continue;
        }

        // The last places are for shadows that must fade out, however far their lights have sunk.
        CirShadowCandidate candidate = recall(&before, light->id);
        const uint32_t spare = candidate.strength > 0 ? 0 : CIR_MAX_SHADOWED_LIGHTS;
        if (choice->count + spare < CIR_SHADOW_MAX_CANDIDATES) {
            candidate.light = i;
            candidate.score = light->importance * (candidate.is_chosen ? HOLDER_ADVANTAGE : 1);
            insert(choice, candidate);
        }
    }
}

void cir_shadow_choose(CirShadowChoice *choice, const CirViewLights *lights, uint32_t budget,
                       bool settles)
{
    gather(choice, lights);

    uint32_t showing = 0;
    for (uint32_t i = 0; i < choice->count; i++) {
        CirShadowCandidate *candidate = &choice->items[i];
        candidate->is_chosen = i < budget;
        if (!candidate->is_chosen && candidate->strength > 0) {
            candidate->strength = settles ? 0 : candidate->strength - 1;
        }
        showing += candidate->strength > 0;
    }

    for (uint32_t i = 0; i < CIR_MIN(budget, choice->count); i++) {
        CirShadowCandidate *candidate = &choice->items[i];
        if (candidate->strength == 0 && showing == CIR_MAX_SHADOWED_LIGHTS) {
            continue;
        }

        const bool is_whole =
            settles || candidate->is_new || candidate->strength == CIR_SHADOW_FADE_FRAMES;
        showing += candidate->strength == 0;
        candidate->strength = is_whole ? CIR_SHADOW_FADE_FRAMES : candidate->strength + 1;
    }
}
