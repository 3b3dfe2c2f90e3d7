// compile/anim/root_motion.h: takes a clip's travel over the ground out of its poses.
#pragma once

#include "compile/anim/draft.h"
#include "compile/anim/source.h"

// The first joint whose position changes, or with `may_turn` the first that turns if there is none.
// CIR_MODEL_NONE: the clip does not travel.
uint32_t cir_draft_find_root(const CirClipDraft *draft, bool may_turn);

// Fills the clip's `speed`, and if the options extract the motion, its root keys, which live in
// `arena`. False when memory runs out.
bool cir_draft_take_out_travel(CirClipDraft *draft, uint32_t root, const CirClipOptions *options,
                               CirArena *arena, CirAnimationClip *clip);
