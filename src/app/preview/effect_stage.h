// app/preview/effect_stage.h: plays the effect that is being viewed, over a floor that it can hit.
//
// One that has no end stands on an entity. Any other is played again each time that it is over.
#pragma once

#include "app/preview/subject.h"

typedef struct CirEffectStage {
    CirEntity floor;
    float seconds_left; // Until it is played again.
} CirEffectStage;

// Both do nothing for a subject that is no effect.
void cir_effect_stage_arrange(CirEffectStage *stage, CirContext *context, const CirSubject *subject,
                              CirEntity stand);
void cir_effect_stage_tick(CirEffectStage *stage, CirContext *context, const CirSubject *subject,
                           float seconds);

// Around all that is to be seen. Particles stray beyond the bounds that frame them.
CirBounds cir_effect_stage_reach(const CirSubject *subject);
