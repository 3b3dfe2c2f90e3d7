// A program may use only what every Vulkan 1.3 device has, so that a game runs wherever it starts.
#include "compile/shader/reflect.h"

static const SpvCapability always_present[] = {
    SpvCapabilityShader,
    SpvCapabilityMatrix,
    SpvCapabilityImageQuery,
    SpvCapabilitySampledBuffer,
    SpvCapabilityDerivativeControl,
    SpvCapabilityStorageImageExtendedFormats,
    SpvCapabilityStorageImageWriteWithoutFormat,

    // Only its own stages declare this, and a device that lacks it draws without them.
    SpvCapabilityTessellation,

    // Resources of these kinds are refused by name, if they are used.
    SpvCapabilityInputAttachment,
    SpvCapabilitySampled1D,
    SpvCapabilityImage1D,
    SpvCapabilityImageBuffer,
};

typedef struct Optional {
    SpvCapability capability;
    const char *name;
    const char *prefixes; // Of the names in GLSL that bring it in, to find a line for the error.
} Optional;

static const Optional optional[] = {
    {SpvCapabilityFloat64, "doubles", "double dvec dmat float64_t f64"},
    {SpvCapabilityFloat16, "16-bit floats", "float16_t f16"},
    {SpvCapabilityInt64, "64-bit integers", "int64_t uint64_t i64 u64"},
    {SpvCapabilityInt16, "16-bit integers", "int16_t uint16_t i16 u16"},
    {SpvCapabilityInt8, "8-bit integers", "int8_t uint8_t i8vec u8vec"},
    {SpvCapabilityClipDistance, "clip distances", "gl_ClipDistance"},
    {SpvCapabilityCullDistance, "cull distances", "gl_CullDistance"},
    {SpvCapabilityGeometry, "gl_PrimitiveID and gl_Layer", "gl_PrimitiveID gl_Layer"},
    {SpvCapabilityDrawParameters, "draw parameters", "gl_DrawID gl_BaseVertex gl_BaseInstance"},
    {SpvCapabilitySampleRateShading, "shading by sample", "gl_SampleID gl_SamplePosition"},
    {SpvCapabilityInterpolationFunction, "interpolation functions", "interpolateAt"},
    {SpvCapabilityImageGatherExtended, "variable gather offsets", "textureGatherOffset"},
    {SpvCapabilitySampledCubeArray, "arrays of cube maps", "samplerCubeArray"},
    {SpvCapabilityImageCubeArray, "arrays of cube maps", "imageCubeArray"},
    {SpvCapabilityGroupNonUniform, "subgroup operations", "subgroup gl_Subgroup"},
    {SpvCapabilityShaderNonUniform, "non-uniform indexing", "nonuniformEXT"},
    {SpvCapabilityStorageImageReadWithoutFormat, "reading images of no format", "imageLoad"},
    {SpvCapabilityPhysicalStorageBufferAddresses, "buffer references", "buffer_reference"},
    {SpvCapabilityRayQueryKHR, "ray queries", "rayQuery"},
};

static bool is_among(SpvCapability capability, const SpvCapability *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (list[i] == capability) {
            return true;
        }
    }
    return false;
}

bool cir_reflect_capabilities(const CirReflection *reflection)
{
    CirDiagnostics *diagnostics = reflection->job->diagnostics;
    const SpvCapability *declared = NULL;
    size_t count = 0;
    spvc_compiler_get_declared_capabilities(reflection->compiler, &declared, &count);

    bool valid = true;
    for (uint32_t i = 0; i < CIR_COUNT(optional); i++) {
        if (is_among(optional[i].capability, declared, count)) {
            const CirGlslToken *use = cir_glsl_find_use(reflection->tokens, optional[i].prefixes);
            valid = cir_report(diagnostics, CIR_ERROR_UNSUPPORTED,
                               cir_glsl_token_position(reflection->tokens, use),
                               "a program cannot use %s, which not every Vulkan 1.3 device has",
                               optional[i].name);
        }
    }

    // One feature often declares several capabilities, so a bare number is the last resort.
    for (size_t i = 0; valid && i < count; i++) {
        if (!is_among(declared[i], always_present, CIR_COUNT(always_present))) {
            valid =
                cir_report(diagnostics, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(reflection->job->path),
                           "this needs SPIR-V capability %u, which not every Vulkan 1.3 device "
                           "has; do without the #extension that brings it in",
                           (uint32_t)declared[i]);
        }
    }
    return valid;
}
