// Sends what Recast and Detour allocate to the engine's heaps and arenas.
#include "nav/recast/detour.hpp"

#include <recastnavigation/RecastAlloc.h>

namespace
{

// The libraries free a block with no word of where it came from.
struct alignas(16) Header {
    CirHeap *heap; // Null for an arena's.
};

thread_local CirRecastMemory *current;

// For a shim that allocates with no CirRecastMemory.
CirHeap process_heap;

void release(void *block)
{
    Header *header = static_cast<Header *>(block) - 1;
    if (header->heap != nullptr) {
        cir_heap_free(header->heap, header);
    }
}

// The hooks are global, so they are set before any thread or any block exists.
__attribute__((constructor)) void install_hooks()
{
    rcAllocSetCustom([](size_t size, rcAllocHint) { return CirRecastMemory::allocate(size); },
                     release);
    dtAllocSetCustom([](size_t size, dtAllocHint) { return CirRecastMemory::allocate(size); },
                     release);
}

} // namespace

CirRecastMemory::CirRecastMemory(CirHeap *heap, CirArena *arena)
    : heap_(heap), arena_(arena), outer_(current)
{
    current = this;
}

CirRecastMemory::CirRecastMemory(CirHeap *heap) : CirRecastMemory(heap, nullptr)
{
}

CirRecastMemory::CirRecastMemory(CirArena *arena) : CirRecastMemory(nullptr, arena)
{
}

CirRecastMemory::~CirRecastMemory()
{
    current = outer_;
}

// Always zeroed, so that no result can depend on what was there before.
void *CirRecastMemory::allocate(size_t size)
{
    CirHeap *heap = current == nullptr ? &process_heap : current->heap_;
    void *block = heap != nullptr ? cir_heap_allocate(heap, sizeof(Header) + size)
                                  : cir_arena_push(current->arena_, sizeof(Header) + size);
    if (block == nullptr) {
        return nullptr;
    }

    Header *header = static_cast<Header *>(block);
    header->heap = heap;
    return header + 1;
}
