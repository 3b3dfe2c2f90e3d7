// compile/anim/compress.h: turns a draft's curves into the strands of anim/clip.h.
#pragma once

#include "compile/anim/draft.h"

// Fills the clip's constants, strands and `turned`, in `arena`. False when memory runs out.
bool cir_clip_compress(const CirClipDraft *draft, CirArena *arena, CirAnimationClip *clip);
