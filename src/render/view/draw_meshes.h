// render/view/draw_meshes.h: what a view's own meshes and those of its sub-views are drawn by.
#pragma once

#include "render/view/recorder.h"

// Inside a GPU pass. `range` is of the batches' order. `is_mirrored` turns front faces into back
// ones.
void cir_recorder_draw_batches(CirRecorder *recorder, const CirBatches *batches, CirItemRange range,
                               bool is_mirrored);
