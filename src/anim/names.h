// anim/names.h: finds clips, weight sets, joints and shapes by name.
#pragma once

#include "anim/function.h"
#include "base/suggest.h"

// A list of structs, each with a name somewhere in it.
typedef struct CirNames {
    const uint8_t *first;
    size_t stride;
    uint32_t count;
} CirNames;

#define CIR_NAMES_OF(list)                                                                         \
    ((CirNames){(list).count == 0 ? NULL : (const uint8_t *)&CIR_ITEMS(list)->name,                \
                sizeof *CIR_ITEMS(list), (list).count})

CirName cir_names_at(CirNames names, uint32_t index);

// The first that has the name, or CIR_MODEL_NONE.
uint32_t cir_names_find(CirNames names, CirName name);

void cir_names_offer(CirNames names, CirSuggestion *suggestion);

// Each gives an index, or CIR_MODEL_NONE after filling `error` with what may have been meant.
typedef uint32_t CirNameSearch(const CirAnimationSet *set, const char *name, CirError *error);
uint32_t cir_find_clip(const CirAnimationSet *set, const char *name, CirError *error);
uint32_t cir_find_weight_set(const CirAnimationSet *set, const char *name, CirError *error);
uint32_t cir_find_joint(const CirAnimationSet *set, const char *name, CirError *error);
uint32_t cir_find_shape(const CirAnimationSet *set, const char *name, CirError *error);

// The same, but it fails the call. A NULL set means that the call has failed already.
uint32_t cir_require_name(CirContext *context, const CirAnimationSet *set, CirNameSearch *search,
                          const char *name);

typedef struct CirNamedStep {
    CirPoseStep step;
    CirName clip;
    CirName weight_set;
    float speed;     // Of its time.
    float fade_rate; // Of a played clip's weight, each second.
} CirNamedStep;

// Finds a step's indices from its names. False if the set lacks either.
bool cir_step_bind(CirNamedStep *step, const CirAnimationSet *set);

// The reverse.
CirNamedStep cir_step_named(const CirPoseStep *step, const CirAnimationSet *set);
