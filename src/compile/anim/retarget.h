// compile/anim/retarget.h: makes one skeleton move as another does.
//
// Each joint turns in the model's space as its partner does, so the two may have other axes and
// other joints between. Limbs point the same way whatever the rest poses are, and keep their own
// lengths. The hips travel in proportion to their height.
#pragma once

#include "compile/anim/draft.h"

// `partners` has, for each of our joints, one of theirs or CIR_MODEL_NONE. This pairs by name those
// that have none yet. False when memory runs out.
bool cir_retarget_pair_by_name(CirArena *arena, const CirSkeleton *theirs, const CirSkeleton *ours,
                               uint32_t *partners);

// `ours` holds the rest pose at first. Shapes go by name. False when memory runs out.
bool cir_retarget(const CirClipDraft *theirs, const uint32_t *partners, CirClipDraft *ours);
