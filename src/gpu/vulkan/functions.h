// gpu/vulkan/functions.h: the Vulkan functions that the back end calls, looked up at run time.
//
// Those of the surface and swapchain extensions are NULL when there is no window.
#pragma once

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#define CIR_VULKAN_INSTANCE_FUNCTIONS(FUNCTION)                                                    \
    FUNCTION(CmdBeginDebugUtilsLabelEXT)                                                           \
    FUNCTION(CmdEndDebugUtilsLabelEXT)                                                             \
    FUNCTION(CreateDebugUtilsMessengerEXT)                                                         \
    FUNCTION(CreateDevice)                                                                         \
    FUNCTION(DestroyDebugUtilsMessengerEXT)                                                        \
    FUNCTION(DestroyInstance)                                                                      \
    FUNCTION(DestroySurfaceKHR)                                                                    \
    FUNCTION(EnumerateDeviceExtensionProperties)                                                   \
    FUNCTION(EnumeratePhysicalDevices)                                                             \
    FUNCTION(GetDeviceProcAddr)                                                                    \
    FUNCTION(GetPhysicalDeviceFeatures)                                                            \
    FUNCTION(GetPhysicalDeviceFormatProperties)                                                    \
    FUNCTION(GetPhysicalDeviceMemoryProperties)                                                    \
    FUNCTION(GetPhysicalDeviceProperties)                                                          \
    FUNCTION(GetPhysicalDeviceProperties2)                                                         \
    FUNCTION(GetPhysicalDeviceQueueFamilyProperties)                                               \
    FUNCTION(GetPhysicalDeviceSurfaceCapabilitiesKHR)                                              \
    FUNCTION(GetPhysicalDeviceSurfaceFormatsKHR)                                                   \
    FUNCTION(GetPhysicalDeviceSurfacePresentModesKHR)                                              \
    FUNCTION(GetPhysicalDeviceSurfaceSupportKHR)                                                   \
    FUNCTION(SetDebugUtilsObjectNameEXT)

// Looked up on the device, so that a call goes straight to the driver.
#define CIR_VULKAN_DEVICE_FUNCTIONS(FUNCTION)                                                      \
    FUNCTION(AcquireNextImageKHR)                                                                  \
    FUNCTION(AllocateCommandBuffers)                                                               \
    FUNCTION(AllocateMemory)                                                                       \
    FUNCTION(BeginCommandBuffer)                                                                   \
    FUNCTION(BindBufferMemory)                                                                     \
    FUNCTION(BindImageMemory)                                                                      \
    FUNCTION(CmdBeginRendering)                                                                    \
    FUNCTION(CmdBindIndexBuffer)                                                                   \
    FUNCTION(CmdBindPipeline)                                                                      \
    FUNCTION(CmdBindVertexBuffers2)                                                                \
    FUNCTION(CmdBlitImage)                                                                         \
    FUNCTION(CmdClearAttachments)                                                                  \
    FUNCTION(CmdClearColorImage)                                                                   \
    FUNCTION(CmdClearDepthStencilImage)                                                            \
    FUNCTION(CmdCopyBuffer)                                                                        \
    FUNCTION(CmdCopyBufferToImage)                                                                 \
    FUNCTION(CmdCopyImage)                                                                         \
    FUNCTION(CmdCopyImageToBuffer)                                                                 \
    FUNCTION(CmdDispatch)                                                                          \
    FUNCTION(CmdDraw)                                                                              \
    FUNCTION(CmdDrawIndexed)                                                                       \
    FUNCTION(CmdEndRendering)                                                                      \
    FUNCTION(CmdFillBuffer)                                                                        \
    FUNCTION(CmdPipelineBarrier2)                                                                  \
    FUNCTION(CmdPushDescriptorSetKHR)                                                              \
    FUNCTION(CmdResetQueryPool)                                                                    \
    FUNCTION(CmdSetCullMode)                                                                       \
    FUNCTION(CmdSetDepthBias)                                                                      \
    FUNCTION(CmdSetDepthBiasEnable)                                                                \
    FUNCTION(CmdSetFrontFace)                                                                      \
    FUNCTION(CmdSetScissor)                                                                        \
    FUNCTION(CmdSetStencilReference)                                                               \
    FUNCTION(CmdSetViewport)                                                                       \
    FUNCTION(CmdWriteTimestamp2)                                                                   \
    FUNCTION(CreateBuffer)                                                                         \
    FUNCTION(CreateBufferView)                                                                     \
    FUNCTION(CreateCommandPool)                                                                    \
    FUNCTION(CreateComputePipelines)                                                               \
    FUNCTION(CreateDescriptorSetLayout)                                                            \
    FUNCTION(CreateFence)                                                                          \
    FUNCTION(CreateGraphicsPipelines)                                                              \
    FUNCTION(CreateImage)                                                                          \
    FUNCTION(CreateImageView)                                                                      \
    FUNCTION(CreatePipelineCache)                                                                  \
    FUNCTION(CreatePipelineLayout)                                                                 \
    FUNCTION(CreateQueryPool)                                                                      \
    FUNCTION(CreateSampler)                                                                        \
    FUNCTION(CreateSemaphore)                                                                      \
    FUNCTION(CreateShaderModule)                                                                   \
    FUNCTION(CreateSwapchainKHR)                                                                   \
    FUNCTION(DestroyBuffer)                                                                        \
    FUNCTION(DestroyBufferView)                                                                    \
    FUNCTION(DestroyCommandPool)                                                                   \
    FUNCTION(DestroyDescriptorSetLayout)                                                           \
    FUNCTION(DestroyDevice)                                                                        \
    FUNCTION(DestroyFence)                                                                         \
    FUNCTION(DestroyImage)                                                                         \
    FUNCTION(DestroyImageView)                                                                     \
    FUNCTION(DestroyPipeline)                                                                      \
    FUNCTION(DestroyPipelineCache)                                                                 \
    FUNCTION(DestroyPipelineLayout)                                                                \
    FUNCTION(DestroyQueryPool)                                                                     \
    FUNCTION(DestroySampler)                                                                       \
    FUNCTION(DestroySemaphore)                                                                     \
    FUNCTION(DestroyShaderModule)                                                                  \
    FUNCTION(DestroySwapchainKHR)                                                                  \
    FUNCTION(DeviceWaitIdle)                                                                       \
    FUNCTION(EndCommandBuffer)                                                                     \
    FUNCTION(FreeMemory)                                                                           \
    FUNCTION(GetBufferMemoryRequirements)                                                          \
    FUNCTION(GetDeviceImageMemoryRequirements)                                                     \
    FUNCTION(GetDeviceQueue)                                                                       \
    FUNCTION(GetImageMemoryRequirements2)                                                          \
    FUNCTION(GetPipelineCacheData)                                                                 \
    FUNCTION(GetQueryPoolResults)                                                                  \
    FUNCTION(GetSwapchainImagesKHR)                                                                \
    FUNCTION(InvalidateMappedMemoryRanges)                                                         \
    FUNCTION(MapMemory)                                                                            \
    FUNCTION(QueuePresentKHR)                                                                      \
    FUNCTION(QueueSubmit2)                                                                         \
    FUNCTION(ResetCommandPool)                                                                     \
    FUNCTION(ResetFences)                                                                          \
    FUNCTION(WaitForFences)

#define CIR_VULKAN_MEMBER(name) PFN_vk##name name;

typedef struct CirVulkanFunctions {
    CIR_VULKAN_INSTANCE_FUNCTIONS(CIR_VULKAN_MEMBER)
    CIR_VULKAN_DEVICE_FUNCTIONS(CIR_VULKAN_MEMBER)
} CirVulkanFunctions;
