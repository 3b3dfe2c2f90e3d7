// The lists of commands that make up a frame. Each is kept, with its memory, for later frames.
#include "gpu/device.h"

bool cir_gpu_make_list(CirGpu *gpu, uint32_t index, CirError *error)
{
    if (gpu->lists[index] != NULL) {
        return true;
    }

    gpu->lists[index] = cir_heap_allocate(gpu->heap, gpu->backend->commands_size);
    if (gpu->lists[index] == NULL) {
        return cir_fail_memory(error);
    }
    gpu->lists[index]->gpu = gpu;
    return true;
}

CirGpuCommands *cir_gpu_start_list(CirGpu *gpu, CirError *error)
{
    CirGpuCommands *commands = gpu->lists[gpu->list_count];
    CirGpuMarks marks = commands->marks;
    marks.count = 0;

    *commands = (CirGpuCommands){
        .gpu = gpu,
        .index = gpu->list_count,
        .changes = {.cull = true, .depth_bias = true, .stencil_reference = true},
        .marks = marks,
    };
    if (!gpu->backend->begin(commands, error)) {
        return NULL;
    }

    commands->is_recording = true;
    gpu->list_count++;
    return commands;
}

CirGpuCommands *cir_gpu_add_commands(CirGpu *gpu, CirError *error)
{
    if (gpu->list_count == 0) {
        cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE, "there is no frame to add commands to");
        return NULL;
    }
    if (gpu->list_count == CIR_GPU_MAX_LISTS) {
        cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                 "a frame may have at most %d lists of commands", CIR_GPU_MAX_LISTS);
        return NULL;
    }
    return cir_gpu_make_list(gpu, gpu->list_count, error) ? cir_gpu_start_list(gpu, error) : NULL;
}

void cir_gpu_free_lists(CirGpu *gpu)
{
    for (uint32_t i = 0; i < CIR_GPU_MAX_LISTS && gpu->lists[i] != NULL; i++) {
        gpu->backend->free_commands(gpu->lists[i]);
        CIR_ARRAY_FREE(gpu->heap, gpu->lists[i]->marks);
        cir_heap_free(gpu->heap, gpu->lists[i]);
    }
}
