// render/lights/texels.h: lights as shaders read them. core/shaders/light_texels.glsl is the other
// half.
#pragma once

#include "render/modifier.h"
#include "render/view/lights.h"

typedef struct CirLightTexels {
    CirVec4 position; // Or the direction towards it. w: 1 / range squared; 0 if directional.
    CirVec4 color;    // w: its light sets, plus 256 times one more than its shadow index.
    CirVec4 cone;     // Dotted with (direction towards it, 1), gives a spot's fade.
} CirLightTexels;

CirLightTexels cir_light_texels(const CirViewLight *light, float fade);

// Declares that a pass fills a texel buffer, and reports one of another format or of fewer bytes.
void cir_lights_use_buffer(CirGraphBuilder *builder, CirGraphPass *pass, const CirWord *buffer,
                           CirPixelFormat format, size_t least_size);

// The lights of a view, other than its sun, that a budget has room for.
typedef struct CirChosenLights {
    const CirViewLight *items; // Most important first.
    uint32_t count;
    uint32_t offered_count; // Before the budget was applied.
} CirChosenLights;

// The budget is the setting `max_lights`, or as many as `buffer` holds if that is fewer. This also
// notes that the view's lights are drawn by something.
CirChosenLights cir_lights_choose(const CirViewCall *call, const CirWord *buffer);

// The texels of one of them, dimmed if it is near the end of the budget.
static inline CirLightTexels cir_chosen_light_texels(const CirChosenLights *chosen, uint32_t index)
{
    const float fade = cir_budget_fade(index, chosen->offered_count, chosen->count);
    return cir_light_texels(&chosen->items[index], fade);
}

// A setting's whole value, up to `limit`. One that is missing or below 1 gives the limit.
uint32_t cir_lights_budget(const CirViewCall *call, const char *setting, uint32_t limit);
