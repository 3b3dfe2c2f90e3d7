// render/link/prune.h: takes out of SPIR-V the calls that its constants have turned off.
//
// A driver would drop them too, but Mesa first inlines every one, in every run. That made each
// unused feature of the standard material cost a plain one time at start-up.
#pragma once

#include "base/heap.h"
#include "gpu/pipeline.h"

// `code` holds `word_count` words, and is rewritten in place for these values of its constants.
// Gives its new count. It stays as it is if it is damaged, or if memory runs out.
uint32_t cir_spirv_prune(CirHeap *heap, uint32_t *code, uint32_t word_count,
                         const CirGpuConstant *constants, uint32_t constant_count);
