// gpu/adapters.h: the machine's GPUs and their drivers, without opening any.
#pragma once

#include "base/heap.h"
#include "cirrate/error.h"

enum {
    CIR_GPU_MAX_ADAPTERS = 32
};

typedef struct CirGpuAdapter {
    char name[256];
    char driver[256];           // Its version, in its own words. Empty before Vulkan 1.2.
    uint32_t vulkan_version[2]; // Major and minor.
    bool is_cpu;
    const char *lack; // What keeps the engine from using it, or NULL.
} CirGpuAdapter;

typedef struct CirGpuAdapters {
    CirGpuAdapter items[CIR_GPU_MAX_ADAPTERS];
    uint32_t count;
    uint32_t best; // The one that cir_gpu_create tries, when there is no window.
} CirGpuAdapters;

// Fails, and names the package to install, if there is none; or, with `validate`, if there is no
// validation layer.
bool cir_gpu_list_adapters(CirHeap *heap, bool validate, CirGpuAdapters *list, CirError *error);
