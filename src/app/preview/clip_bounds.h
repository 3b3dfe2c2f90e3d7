// app/preview/clip_bounds.h: the room that a model takes as a clip plays, for framing it.
#pragma once

#include "anim/clip.h"
#include "asset/model.h"
#include "base/heap.h"

// The model's bounds, grown to hold its parts at some moments of the clip. It gives
// just the first if the skeleton is not the model's, or if memory runs out.
CirBounds cir_clip_bounds(CirHeap *heap, const CirModel *model, const CirSkeleton *skeleton,
                          const CirAnimationClip *clip);
