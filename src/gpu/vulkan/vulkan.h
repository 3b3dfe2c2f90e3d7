// gpu/vulkan/vulkan.h: the state of the Vulkan 1.3 back end, and what its files offer each other.
//
// One queue does graphics, compute, copies and presentation, so nothing changes owner, and a fence
// covers all that was submitted before it.
#pragma once

#include "gpu/device.h"
#include "gpu/range_allocator.h"
#include "gpu/vulkan/functions.h"

#define CIR_VK_TYPE(name) .sType = VK_STRUCTURE_TYPE_##name

// One allocation from the driver.
typedef struct CirVulkanBlock {
    struct CirVulkanBlock *next;
    VkDeviceMemory memory;
    uint8_t *mapped; // NULL unless the CPU can see this type of memory.
    uint64_t size;
    uint32_t type;
    bool holds_images; // Images and buffers never share one, so granularity cannot matter.
    bool is_dedicated;
    CirRangeAllocator ranges;
} CirVulkanBlock;

typedef struct CirVulkanAllocation {
    CirVulkanBlock *block;
    CirRange range;
} CirVulkanAllocation;

typedef struct CirVulkanTexture {
    CirGpuTextureObject base;
    VkImage image;
    VkImageAspectFlags aspects;
    CirVulkanAllocation allocation;
} CirVulkanTexture;

typedef struct CirVulkanView {
    CirGpuView base;
    VkImageView view;
} CirVulkanView;

typedef struct CirVulkanHeap {
    CirGpuHeapObject base;
    CirVulkanAllocation allocation;
} CirVulkanHeap;

typedef struct CirVulkanSampler {
    CirGpuObject base;
    VkSampler sampler;
} CirVulkanSampler;

typedef struct CirVulkanBuffer {
    CirGpuBufferObject base;
    VkBuffer buffer;
    CirVulkanAllocation allocation;
} CirVulkanBuffer;

typedef struct CirVulkanPipeline {
    CirGpuPipelineObject base;
    VkPipeline pipeline;
    VkPipelineLayout layout; // Shared; the device owns it.
} CirVulkanPipeline;

typedef struct CirVulkanLayout {
    VkDescriptorSetLayout set;
    VkPipelineLayout pipeline;
} CirVulkanLayout;

// A command buffer that is recorded, submitted and waited for, again and again.
typedef struct CirVulkanBatch {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence done;
    bool is_submitted;
} CirVulkanBatch;

// A texel buffer's range is most often new in each frame, so its view lasts only that long.
typedef struct CirVulkanTexels {
    CirGpuBinding binding;
    VkBufferView view;
} CirVulkanTexels;

// What a list of commands has in each lane. The first list's fence stands for the whole frame.
typedef struct CirVulkanRecording {
    CirVulkanBatch batch;
    CIR_ARRAY(CirVulkanTexels) texels;
    uint32_t label_depth;
} CirVulkanRecording;

typedef struct CirVulkanCommands {
    CirGpuCommands base;
    CirVulkanRecording lanes[CIR_GPU_FRAMES_IN_FLIGHT];
} CirVulkanCommands;

typedef struct CirVulkanLane {
    VkSemaphore acquired;
    VkQueryPool timestamps;
} CirVulkanLane;

typedef struct CirVulkanUpload {
    CirVulkanBatch batch;
    CirVulkanBuffer staging;
    size_t used;
    bool is_open;
} CirVulkanUpload;

typedef struct CirVulkanWindowImage {
    CirVulkanTexture texture;
    VkSemaphore drawn; // One for each image: only acquiring it again shows that presenting is done.
} CirVulkanWindowImage;

typedef struct CirVulkanSwapchain {
    VkSwapchainKHR swapchain;
    CIR_ARRAY(CirVulkanWindowImage) images;
    CirWindowSize requested_size;
    bool vsync;
    bool is_stale;
    CirVulkanWindowImage *acquired;
} CirVulkanSwapchain;

typedef struct CirVulkan {
    CirGpu gpu;
    CirVulkanFunctions api;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkSurfaceKHR surface;

    VkPhysicalDevice adapter;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features; // Those that are enabled.
    VkPhysicalDeviceMemoryProperties memory_types;
    VkFormat formats[CIR_PIXEL_FORMAT_COUNT];
    uint32_t queue_family;
    uint32_t timestamp_bits;

    VkDevice device;
    VkQueue queue;
    CirVulkanBlock *blocks;
    uint64_t used_bytes;

    CirMap layouts; // From CirGpuPipelineObject.layout to a CirVulkanLayout.
    VkPipelineCache pipeline_cache;
    char *pipeline_cache_path;
    size_t pipeline_cache_saved_size;

    CirVulkanLane lanes[CIR_GPU_FRAMES_IN_FLIGHT];
    CirVulkanUpload uploads[2]; // The CPU fills one while the device copies from the other.
    uint32_t upload_index;
    CirVulkanSwapchain swapchain;
} CirVulkan;

static inline CirVulkan *cir_vulkan_of(CirGpu *gpu)
{
    return (CirVulkan *)gpu;
}

static inline const CirVulkanFunctions *cir_vulkan_api(CirGpuCommands *commands)
{
    return &cir_vulkan_of(commands->gpu)->api;
}

static inline CirVulkanRecording *cir_vulkan_recording(CirGpuCommands *commands)
{
    return &((CirVulkanCommands *)commands)->lanes[cir_gpu_lane(commands->gpu)];
}

// Of a CirGpuBufferObject, or its CirGpuObject.
static inline VkBuffer cir_vulkan_buffer(const void *buffer)
{
    return ((const CirVulkanBuffer *)buffer)->buffer;
}

static inline VkImageSubresourceRange cir_vulkan_range(VkImageAspectFlags aspects, CirGpuPart part)
{
    return (VkImageSubresourceRange){aspects, part.mip, part.mip_count, part.layer,
                                     part.layer_count};
}

// instance.c

// True for any kind of success. Otherwise fails with "cannot `action`", and the reason.
bool cir_vulkan_check(VkResult result, const char *action, CirError *error);

bool cir_vulkan_open_instance(CirVulkan *vulkan, bool validate, CirError *error);
void cir_vulkan_close_instance(CirVulkan *vulkan);

// Names an object for validation messages and debuggers.
void cir_vulkan_name(CirVulkan *vulkan, VkObjectType type, uint64_t handle, const char *name);

// adapter.c

// Chooses a physical device, makes the logical one, and fills in CirGpuInfo.
bool cir_vulkan_open_device(CirVulkan *vulkan, CirError *error);

// formats.c

void cir_vulkan_find_formats(CirVulkan *vulkan);
VkCompareOp cir_vulkan_compare(CirCompare compare);

// memory.c

// Each finds memory for the resource and binds it.
bool cir_vulkan_place_texture(CirVulkan *vulkan, CirVulkanTexture *texture, CirError *error);
bool cir_vulkan_place_buffer(CirVulkan *vulkan, CirVulkanBuffer *buffer, CirError *error);

bool cir_vulkan_create_heap(CirGpu *gpu, CirGpuHeapObject *base, CirError *error);

// Accepts a zeroed allocation.
void cir_vulkan_release(CirVulkan *vulkan, CirVulkanAllocation allocation);

// Where the CPU may write with no flush; NULL if it may not.
uint8_t *cir_vulkan_writable(const CirVulkan *vulkan, CirVulkanAllocation allocation);

// Lets the CPU see what the device wrote.
bool cir_vulkan_invalidate(CirVulkan *vulkan, CirVulkanAllocation allocation, CirError *error);

void cir_vulkan_measure_memory(const CirGpu *gpu, CirGpuStats *stats);
void cir_vulkan_free_memory(CirVulkan *vulkan);

// batch.c

bool cir_vulkan_batch_wait(CirVulkan *vulkan, CirVulkanBatch *batch, CirError *error);

// Waits for the batch's last use, or makes its objects on the first.
bool cir_vulkan_batch_begin(CirVulkan *vulkan, CirVulkanBatch *batch, CirError *error);

// Ends and submits the batches in order, with the first one's fence. Drawing waits for `acquired`,
// and `drawn` is signalled at the end: pass both or neither.
bool cir_vulkan_batch_submit(CirVulkan *vulkan, CirVulkanBatch *const *batches, uint32_t count,
                             VkSemaphore acquired, VkSemaphore drawn, CirError *error);

void cir_vulkan_batch_free(CirVulkan *vulkan, CirVulkanBatch *batch);

// upload.c

bool cir_vulkan_upload_texture(CirVulkan *vulkan, CirVulkanTexture *texture, const uint8_t *data,
                               CirError *error);
bool cir_vulkan_upload_buffer(CirVulkan *vulkan, CirVulkanBuffer *buffer, const uint8_t *data,
                              CirError *error);

// Submits what has been staged, so that later submissions see it.
bool cir_vulkan_flush_uploads(CirVulkan *vulkan, CirError *error);

void cir_vulkan_free_uploads(CirVulkan *vulkan);

// resources.c

bool cir_vulkan_create_view(CirGpu *gpu, CirGpuView *base, CirError *error);
CirGpuNeeds cir_vulkan_texture_needs(CirGpu *gpu, const CirGpuTextureObject *texture);
bool cir_vulkan_create_texture(CirGpu *gpu, CirGpuTextureObject *base, const void *data,
                               CirError *error);
bool cir_vulkan_create_sampler(CirGpu *gpu, CirGpuObject *base, const CirSamplerDesc *desc,
                               CirError *error);
bool cir_vulkan_create_buffer(CirGpu *gpu, CirGpuBufferObject *base, const void *data,
                              CirError *error);
void cir_vulkan_destroy(CirGpu *gpu, CirGpuObject *object);

// layout.c

VkDescriptorType cir_vulkan_descriptor_type(CirGpuSlotKind kind);
bool cir_vulkan_find_layout(CirVulkan *vulkan, CirVulkanPipeline *pipeline, CirError *error);
void cir_vulkan_free_layouts(CirVulkan *vulkan);

// pipeline.c

bool cir_vulkan_create_pipeline(CirGpu *gpu, CirGpuPipelineObject *base,
                                const CirGpuPipelineDesc *desc, CirError *error);

// pipeline_cache.c

bool cir_vulkan_open_pipeline_cache(CirVulkan *vulkan, const char *path, CirError *error);
bool cir_vulkan_save_pipeline_cache(CirGpu *gpu, CirError *error);

// swapchain.c

// The back buffer's format on this adapter; CIR_PIXEL_NONE if the window offers no 8-bit sRGB.
CirPixelFormat cir_vulkan_surface_format(CirVulkan *vulkan, VkPhysicalDevice adapter);

bool cir_vulkan_acquire(CirGpu *gpu, CirWindowSize size, CirGpuTextureObject **image,
                        CirError *error);
bool cir_vulkan_present(CirVulkan *vulkan, CirError *error);
void cir_vulkan_free_swapchain(CirVulkan *vulkan);

// frame.c

bool cir_vulkan_open_lanes(CirVulkan *vulkan, CirError *error);
void cir_vulkan_free_lanes(CirVulkan *vulkan);
bool cir_vulkan_wait_for_lane(CirGpu *gpu, CirError *error);
bool cir_vulkan_wait_idle(CirGpu *gpu, CirError *error);
bool cir_vulkan_begin(CirGpuCommands *commands, CirError *error);
bool cir_vulkan_submit(CirGpu *gpu, CirError *error);
void cir_vulkan_free_commands(CirGpuCommands *commands);
void cir_vulkan_begin_scope(CirGpuCommands *commands, const char *name, uint32_t timestamp);
void cir_vulkan_end_scope(CirGpuCommands *commands, uint32_t timestamp);
void cir_vulkan_read_timings(CirGpu *gpu, uint32_t lane, CirGpuTimings *timings);

// barriers.c

// One side of a barrier.
typedef struct CirVulkanUse {
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 access;
    VkImageLayout layout;
} CirVulkanUse;

CirVulkanUse cir_vulkan_use(CirGpuState state);

// As the state's own, except that a depth target has one layout for all reading.
VkImageLayout cir_vulkan_layout(const CirGpuTextureObject *texture, CirGpuState state);

void cir_vulkan_image_barrier(CirVulkan *vulkan, VkCommandBuffer commands,
                              const CirVulkanTexture *texture, CirVulkanUse before,
                              CirVulkanUse after);
void cir_vulkan_memory_barrier(CirVulkan *vulkan, VkCommandBuffer commands, CirVulkanUse before,
                               CirVulkanUse after);
void cir_vulkan_barriers(CirGpuCommands *commands, const CirGpuTransition *transitions,
                         uint32_t count);

// pass.c

VkClearValue cir_vulkan_clear_value(CirPixelFormat format, CirVec4 value);
void cir_vulkan_begin_pass(CirGpuCommands *commands, const CirGpuPass *pass);
void cir_vulkan_end_pass(CirGpuCommands *commands);
void cir_vulkan_set_viewport(CirGpuCommands *commands, CirGpuArea area);
void cir_vulkan_set_scissor(CirGpuCommands *commands, CirGpuArea area);
void cir_vulkan_clear_area(CirGpuCommands *commands, const CirGpuAreaClear *clear);

// copy.c

void cir_vulkan_clear(CirGpuCommands *commands, CirGpuObject *object, CirGpuPart part,
                      CirVec4 value);
void cir_vulkan_copy(CirGpuCommands *commands, const CirGpuCopy *copy);

// commands.c

bool cir_vulkan_bind(CirGpuCommands *commands, const CirGpuBound *bound, CirGpuChanges changes);
void cir_vulkan_draw(CirGpuCommands *commands, const CirGpuDraw *draw, bool is_indexed);
void cir_vulkan_dispatch(CirGpuCommands *commands, uint32_t x, uint32_t y, uint32_t z);

// readback.c

void cir_vulkan_read_texture(CirGpuCommands *commands, CirGpuTextureObject *texture, uint32_t mip,
                             uint32_t layer, CirGpuBufferObject *target);
void cir_vulkan_read_buffer(CirGpuCommands *commands, CirGpuBufferObject *buffer, size_t offset,
                            CirGpuBufferObject *target);
bool cir_vulkan_finish_read(CirGpu *gpu, CirGpuBufferObject *target, CirPixelFormat format,
                            CirError *error);
