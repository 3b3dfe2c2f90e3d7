// render/device/mips.h: fills the mip levels of an image that was made on the GPU.
#pragma once

#include "gpu/commands.h"

void cir_mip_change_state(CirGpuCommands *commands, CirGpuTexture texture, uint32_t mip,
                          CirGpuState before, CirGpuState after);

// From the first level, which is in `state`. Leaves them all in CIR_GPU_STATE_SAMPLED.
void cir_mips_fill(CirGpuCommands *commands, CirGpuTexture texture, uint32_t mip_count,
                   CirGpuState state);
