#include "render/device/device.h"

typedef struct HeldProgram {
    CirResource *resource;
    bool is_wanted;
} HeldProgram;

const CirResource *cir_device_want_program(CirDevice *device, CirName name)
{
    HeldProgram *held = cir_map_pointer(&device->programs, name);
    if (held == NULL) {
        held = cir_heap_allocate(device->heap, sizeof *held);
        if (held == NULL || !cir_map_put(&device->programs, name, (CirMapValue){.pointer = held})) {
            cir_heap_free(device->heap, held);
            cir_report_memory(&device->diagnostics);
            return NULL;
        }
        held->resource = cir_assets_acquire(device->assets, &cir_program_resource, name);
    }

    held->is_wanted = true;
    return held->resource;
}

void cir_device_wait_for_programs(CirDevice *device)
{
    for (uint32_t i = 0; i < device->programs.capacity; i++) {
        const HeldProgram *held = device->programs.slots[i].value.pointer;
        if (held != NULL) {
            cir_assets_wait(device->assets, held->resource);
        }
    }
}

bool cir_device_sweep_programs(CirDevice *device)
{
    // Removing an entry may move another into its slot.
    const CirMap *programs = &device->programs;
    for (uint32_t i = 0; i < programs->capacity; i++) {
        const CirMapSlot *slot = &programs->slots[i];
        while (slot->key != 0 && !((HeldProgram *)slot->value.pointer)->is_wanted) {
            HeldProgram *held = slot->value.pointer;
            cir_map_remove(&device->programs, slot->key);
            cir_assets_release(device->assets, held->resource);
            cir_heap_free(device->heap, held);
        }
    }

    bool any_is_loading = false;
    for (uint32_t i = 0; i < programs->capacity; i++) {
        HeldProgram *held = programs->slots[i].value.pointer;
        if (held != NULL) {
            held->is_wanted = false;
            any_is_loading |= held->resource != NULL &&
                              cir_resource_state(held->resource) == CIR_RESOURCE_LOADING;
        }
    }
    return any_is_loading;
}
