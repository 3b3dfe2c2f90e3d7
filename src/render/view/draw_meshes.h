// render/view/draw_meshes.h: what a view's own meshes and those of its sub-views are drawn by.
#pragma once

#include "render/view/recorder.h"

// Inside a GPU pass. `is_mirrored` turns front faces into back ones.
void cir_recorder_draw_batches(CirRecorder *recorder, const CirBatches *batches, uint32_t pass,
                               bool is_mirrored);
