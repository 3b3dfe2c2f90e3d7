// Takes large blocks of memory from the driver, and shares them out among resources.
//
// A driver may allow as few as 4,096 allocations, and each is slow.
#include <stdio.h>

#include "gpu/vulkan/vulkan.h"

enum {
    MIN_BLOCK_SIZE = 16 << 20, // A resource larger than this has a block to itself.
    MAX_BLOCK_SIZE = 256 << 20,

    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VISIBLE | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VISIBLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
    ORDINARY = LOCAL | COHERENT | CACHED, // Any other property needs a feature or a special usage.
};

// The properties to look for: the best, and then those that Vulkan promises. Writes by the CPU
// always go to coherent memory, so that nothing needs flushing.
static const VkMemoryPropertyFlags choices[][2] = {
    [CIR_GPU_MEMORY_DEVICE] = {LOCAL, 0},
    [CIR_GPU_MEMORY_TRANSIENT] = {LOCAL | COHERENT, COHERENT},
    [CIR_GPU_MEMORY_STAGING] = {COHERENT, COHERENT},
    [CIR_GPU_MEMORY_READBACK] = {CACHED, COHERENT},
};

typedef struct Request {
    VkMemoryRequirements needs;
    VkMemoryDedicatedAllocateInfo owner; // The image or the buffer; neither for a heap.
    bool wants_own_block;
    CirGpuMemory memory;
} Request;

static VkMemoryPropertyFlags flags_of(const CirVulkan *vulkan, uint32_t type)
{
    return vulkan->memory_types.memoryTypes[type].propertyFlags;
}

// Blocks

static void free_block(CirVulkan *vulkan, CirVulkanBlock *block)
{
    CirVulkanBlock **link = &vulkan->blocks;
    while (*link != block) {
        link = &(*link)->next;
    }
    *link = block->next;

    vulkan->api.FreeMemory(vulkan->device, block->memory, NULL);
    cir_range_allocator_free(&block->ranges);
    cir_heap_free(vulkan->gpu.heap, block);
}

static VkResult fill_block(CirVulkan *vulkan, const Request *request, CirVulkanBlock *block)
{
    const VkMemoryAllocateInfo info = {
        CIR_VK_TYPE(MEMORY_ALLOCATE_INFO),
        .pNext = block->is_dedicated ? &request->owner : NULL,
        .allocationSize = block->size,
        .memoryTypeIndex = block->type,
    };
    if (!cir_range_allocator_init(&block->ranges, vulkan->gpu.heap, block->size)) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }

    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkResult result = vulkan->api.AllocateMemory(vulkan->device, &info, NULL, &memory);
    if (result != VK_SUCCESS) {
        return result;
    }
    block->memory = memory;

    if (!block->holds_images && (flags_of(vulkan, block->type) & VISIBLE) != 0) {
        void *mapped = NULL;
        result = vulkan->api.MapMemory(vulkan->device, memory, 0, VK_WHOLE_SIZE, 0, &mapped);
        block->mapped = mapped;
    }
    return result;
}

static bool are_alike(const CirVulkanBlock *a, const CirVulkanBlock *b)
{
    return a->type == b->type && a->holds_images == b->holds_images && !a->is_dedicated &&
           !b->is_dedicated;
}

static uint64_t heap_size(const CirVulkan *vulkan, uint32_t type)
{
    const VkPhysicalDeviceMemoryProperties *types = &vulkan->memory_types;
    return types->memoryHeaps[types->memoryTypes[type].heapIndex].size;
}

// As large as all its like together, so a small game stays small and a large one has few blocks.
static uint64_t next_block_size(const CirVulkan *vulkan, const CirVulkanBlock *model)
{
    uint64_t total = 0;
    for (const CirVulkanBlock *block = vulkan->blocks; block != NULL; block = block->next) {
        total += are_alike(block, model) ? block->size : 0;
    }

    const uint64_t most = CIR_MIN(heap_size(vulkan, model->type) / 8, MAX_BLOCK_SIZE);
    return CIR_MAX(CIR_MIN(total, most), MIN_BLOCK_SIZE);
}

// Allocations

static VkResult take_from(CirVulkan *vulkan, CirVulkanBlock *block, const Request *request,
                          CirVulkanAllocation *allocation)
{
    // Memory that is not coherent is invalidated in whole atoms, which neighbours must not share.
    uint64_t size = request->needs.size;
    uint64_t alignment = request->needs.alignment;
    if ((flags_of(vulkan, block->type) & COHERENT) == VISIBLE) {
        const uint64_t atom = vulkan->properties.limits.nonCoherentAtomSize;
        size = block->is_dedicated ? size : cir_gpu_align(size, atom);
        alignment = CIR_MAX(alignment, atom);
    }

    CirRange range;
    const CirErrorCode code = cir_range_take(&block->ranges, size, alignment, &range);
    if (code != CIR_OK) {
        return code == CIR_ERROR_LIMIT ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                       : VK_ERROR_OUT_OF_HOST_MEMORY;
    }

    *allocation = (CirVulkanAllocation){block, range};
    vulkan->used_bytes += range.size;
    return VK_SUCCESS;
}

static VkResult take_from_new(CirVulkan *vulkan, CirVulkanBlock model, const Request *request,
                              CirVulkanAllocation *allocation)
{
    model.size = model.is_dedicated ? request->needs.size : next_block_size(vulkan, &model);
    if (model.size > heap_size(vulkan, model.type)) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }

    CirVulkanBlock *block = cir_heap_allocate(vulkan->gpu.heap, sizeof *block);
    if (block == NULL) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    *block = model;
    block->next = vulkan->blocks;
    vulkan->blocks = block;

    VkResult result = fill_block(vulkan, request, block);
    if (result == VK_SUCCESS) {
        result = take_from(vulkan, block, request, allocation);
    }
    if (result != VK_SUCCESS) {
        free_block(vulkan, block);
    }
    return result;
}

// VK_ERROR_OUT_OF_DEVICE_MEMORY means that another type is worth trying.
static VkResult allocate_of_type(CirVulkan *vulkan, uint32_t type, const Request *request,
                                 CirVulkanAllocation *allocation)
{
    CirVulkanBlock model = {
        .type = type,
        .holds_images = request->owner.buffer == VK_NULL_HANDLE,
        .is_dedicated = request->wants_own_block || request->needs.size > MIN_BLOCK_SIZE,
    };

    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (CirVulkanBlock *block = vulkan->blocks; block != NULL; block = block->next) {
        if (are_alike(block, &model)) {
            result = take_from(vulkan, block, request, allocation);
        }
        if (result != VK_ERROR_OUT_OF_DEVICE_MEMORY) {
            return result;
        }
    }

    // A heap with no room for a whole block may still have room for the resource alone.
    result = take_from_new(vulkan, model, request, allocation);
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY && !model.is_dedicated) {
        model.is_dedicated = true;
        result = take_from_new(vulkan, model, request, allocation);
    }
    return result;
}

// Vulkan lists types with fewer properties first, so the first that fits wastes no scarce kind.
static VkResult allocate(CirVulkan *vulkan, const Request *request, CirVulkanAllocation *allocation)
{
    uint32_t untried = request->needs.memoryTypeBits;
    for (uint32_t choice = 0; choice < CIR_COUNT(choices[0]); choice++) {
        const VkMemoryPropertyFlags wanted = choices[request->memory][choice];

        for (uint32_t types = untried; types != 0;) {
            const uint32_t type = cir_gpu_take_bit(&types);
            const VkMemoryPropertyFlags flags = flags_of(vulkan, type);
            if ((flags & wanted) != wanted || (flags & ~ORDINARY) != 0) {
                continue;
            }

            untried &= ~(1U << type);
            const VkResult result = allocate_of_type(vulkan, type, request, allocation);
            if (result != VK_ERROR_OUT_OF_DEVICE_MEMORY) {
                return result;
            }
        }
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

static bool check_placed(VkResult result, const CirGpuObject *object, CirError *error)
{
    char action[CIR_GPU_NAME_SIZE + 32];
    snprintf(action, sizeof action, "make room for '%s'", object->name);
    return cir_vulkan_check(result, action, error);
}

bool cir_vulkan_create_heap(CirGpu *gpu, CirGpuHeapObject *base, CirError *error)
{
    const Request request = {
        .needs = {base->needs.size, base->needs.alignment, base->needs.memory_kinds},
        .owner = {CIR_VK_TYPE(MEMORY_DEDICATED_ALLOCATE_INFO)},
        .wants_own_block = true,
    };
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    CirVulkanAllocation *allocation = &((CirVulkanHeap *)base)->allocation;
    if (!check_placed(allocate(vulkan, &request, allocation), &base->object, error)) {
        return false;
    }

    cir_vulkan_name(vulkan, VK_OBJECT_TYPE_DEVICE_MEMORY, (uint64_t)allocation->block->memory,
                    base->object.name);
    return true;
}

static bool place_in_heap(CirVulkan *vulkan, CirVulkanTexture *texture, CirError *error)
{
    const CirVulkanAllocation *shared = &((CirVulkanHeap *)texture->base.heap)->allocation;
    const VkResult result =
        vulkan->api.BindImageMemory(vulkan->device, texture->image, shared->block->memory,
                                    shared->range.offset + texture->base.heap_offset);
    return check_placed(result, &texture->base.object, error);
}

bool cir_vulkan_place_texture(CirVulkan *vulkan, CirVulkanTexture *texture, CirError *error)
{
    if (texture->base.heap != NULL) {
        return place_in_heap(vulkan, texture, error);
    }

    const VkImageMemoryRequirementsInfo2 info = {CIR_VK_TYPE(IMAGE_MEMORY_REQUIREMENTS_INFO_2),
                                                 .image = texture->image};
    VkMemoryDedicatedRequirements dedicated = {CIR_VK_TYPE(MEMORY_DEDICATED_REQUIREMENTS)};
    VkMemoryRequirements2 needs = {CIR_VK_TYPE(MEMORY_REQUIREMENTS_2), .pNext = &dedicated};
    vulkan->api.GetImageMemoryRequirements2(vulkan->device, &info, &needs);

    const Request request = {
        .needs = needs.memoryRequirements,
        .owner = {CIR_VK_TYPE(MEMORY_DEDICATED_ALLOCATE_INFO), .image = texture->image},
        .wants_own_block =
            dedicated.requiresDedicatedAllocation || dedicated.prefersDedicatedAllocation,
    };
    CirVulkanAllocation *allocation = &texture->allocation;
    VkResult result = allocate(vulkan, &request, allocation);
    if (result == VK_SUCCESS) {
        result = vulkan->api.BindImageMemory(vulkan->device, texture->image,
                                             allocation->block->memory, allocation->range.offset);
    }
    return check_placed(result, &texture->base.object, error);
}

bool cir_vulkan_place_buffer(CirVulkan *vulkan, CirVulkanBuffer *buffer, CirError *error)
{
    // Only memory shared with another program can require a buffer to have a block to itself.
    Request request = {
        .owner = {CIR_VK_TYPE(MEMORY_DEDICATED_ALLOCATE_INFO), .buffer = buffer->buffer},
        .memory = buffer->base.memory,
    };
    vulkan->api.GetBufferMemoryRequirements(vulkan->device, buffer->buffer, &request.needs);

    CirVulkanAllocation *allocation = &buffer->allocation;
    VkResult result = allocate(vulkan, &request, allocation);
    if (result == VK_SUCCESS) {
        result = vulkan->api.BindBufferMemory(vulkan->device, buffer->buffer,
                                              allocation->block->memory, allocation->range.offset);
    }
    return check_placed(result, &buffer->base.object, error);
}

static bool has_empty_twin(const CirVulkan *vulkan, const CirVulkanBlock *block)
{
    for (const CirVulkanBlock *other = vulkan->blocks; other != NULL; other = other->next) {
        if (other != block && are_alike(other, block) && other->ranges.taken_count == 0) {
            return true;
        }
    }
    return false;
}

void cir_vulkan_release(CirVulkan *vulkan, CirVulkanAllocation allocation)
{
    CirVulkanBlock *block = allocation.block;
    if (block == NULL) {
        return;
    }
    cir_range_give_back(&block->ranges, allocation.range);
    vulkan->used_bytes -= allocation.range.size;

    // One empty block of each kind stays, so that a resource that comes and goes costs little.
    if (block->ranges.taken_count == 0 && (block->is_dedicated || has_empty_twin(vulkan, block))) {
        free_block(vulkan, block);
    }
}

uint8_t *cir_vulkan_writable(const CirVulkan *vulkan, CirVulkanAllocation allocation)
{
    const bool is_coherent = (flags_of(vulkan, allocation.block->type) & COHERENT) == COHERENT;
    return is_coherent ? allocation.block->mapped + allocation.range.offset : NULL;
}

bool cir_vulkan_invalidate(CirVulkan *vulkan, CirVulkanAllocation allocation, CirError *error)
{
    if ((flags_of(vulkan, allocation.block->type) & COHERENT) == COHERENT) {
        return true;
    }

    const VkMappedMemoryRange range = {
        CIR_VK_TYPE(MAPPED_MEMORY_RANGE),
        .memory = allocation.block->memory,
        .offset = allocation.range.offset,
        .size = allocation.range.size,
    };
    const VkResult result = vulkan->api.InvalidateMappedMemoryRanges(vulkan->device, 1, &range);
    return cir_vulkan_check(result, "read from the GPU", error);
}

void cir_vulkan_measure_memory(const CirGpu *gpu, CirGpuStats *stats)
{
    const CirVulkan *vulkan = (const CirVulkan *)gpu;
    stats->used_bytes = vulkan->used_bytes;
    for (const CirVulkanBlock *block = vulkan->blocks; block != NULL; block = block->next) {
        stats->memory_blocks++;
        stats->reserved_bytes += block->size;
    }
}

void cir_vulkan_free_memory(CirVulkan *vulkan)
{
    while (vulkan->blocks != NULL) {
        free_block(vulkan, vulkan->blocks);
    }
}
