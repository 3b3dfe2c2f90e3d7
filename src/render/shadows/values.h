// render/shadows/values.h: describes shadows to core/shaders/shadows.glsl.
#pragma once

#include "render/shadows/cascades.h"
#include "render/shadows/store.h"

// `taps` are those on a side of the filter, and `bias` scales both biases. The camera's values must
// have been filled.
void cir_shadow_fill_sampling(CirViewValues *values, CirVec2 atlas_size, float taps, float bias);

// Each shadow must have been drawn. Fill the cascades in order.
void cir_shadow_fill_cascade(CirViewValues *values, const CirCascades *cascades, uint32_t index,
                             const CirShadow *shadow);

// `index` is the light's `shadow_index`, and `strength` runs from 0 to 1.
void cir_shadow_fill_light(CirViewValues *values, uint32_t index, const CirShadow *shadow,
                           float strength);
