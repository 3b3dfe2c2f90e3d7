#include "render/device/mips.h"

void cir_mip_change_state(CirGpuCommands *commands, CirGpuTexture texture, uint32_t mip,
                          CirGpuState before, CirGpuState after)
{
    const CirGpuBarrier barrier = {texture, .before = before, .after = after,
                                   .part = {.mip = mip, .mip_count = 1}};
    cir_gpu_barriers(commands, &barrier, 1);
}

void cir_mips_fill(CirGpuCommands *commands, CirGpuTexture texture, uint32_t mip_count,
                   CirGpuState state)
{
    cir_mip_change_state(commands, texture, 0, state, CIR_GPU_STATE_COPY_SOURCE);
    for (uint32_t mip = 1; mip < mip_count; mip++) {
        cir_mip_change_state(commands, texture, mip, CIR_GPU_STATE_NONE, CIR_GPU_STATE_COPY_TARGET);
        cir_gpu_blit(commands, (CirGpuRegion){texture, mip - 1}, (CirGpuRegion){texture, mip},
                     CIR_FILTER_LINEAR);
        cir_mip_change_state(commands, texture, mip, CIR_GPU_STATE_COPY_TARGET,
                             CIR_GPU_STATE_COPY_SOURCE);
    }

    const CirGpuBarrier sampled = {texture, .before = CIR_GPU_STATE_COPY_SOURCE,
                                   .after = CIR_GPU_STATE_SAMPLED};
    cir_gpu_barriers(commands, &sampled, 1);
}
