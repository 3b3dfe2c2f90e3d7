#include "render/device/technique.h"

#include "base/name.h"

#include <string.h>

enum {
    CANVAS_KINDS_CONSTANT = 120 // As canvas.glsl declares it.
};

void cir_ingredients_add(CirIngredients *ingredients, const CirDevice *device, CirName name)
{
    const CirResource *resource = name == 0 ? NULL : cir_assets_find(device->assets, name);
    const uint64_t identity[] = {name, resource == NULL ? 0 : cir_resource_version(resource)};
    ingredients->hash = cir_hash_more(ingredients->hash, identity, sizeof identity);
    ingredients->are_loading |=
        resource != NULL && cir_resource_state(resource) == CIR_RESOURCE_LOADING;
}

void cir_ingredients_add_pass(CirIngredients *ingredients, CirDevice *device,
                              const CirLinkSubject *subject)
{
    CirName programs[CIR_LINK_PROGRAM_COUNT];
    cir_link_program_names(subject, programs);
    for (uint32_t i = 0; i < CIR_COUNT(programs); i++) {
        if (programs[i] != 0) {
            cir_device_want_program(device, programs[i]);
            cir_ingredients_add(ingredients, device, programs[i]);
        }
    }

    ingredients->hash =
        cir_hash_more(ingredients->hash, &device->scene_features, sizeof device->scene_features);

    const CirPassInputList *inputs = subject->graph->passes[subject->pass]->inputs;
    for (uint32_t i = 0; i < inputs->count; i++) {
        cir_ingredients_add(ingredients, device, CIR_ITEMS(*inputs)[i].source.texture);
    }
}

static bool prepare_image(CirDevice *device, const CirLinkedSlot *slot, CirSamplerDesc *sampler,
                          CirGpuTexture *stand_in)
{
    static const char *const declarations[] = {
        [CIR_TEXTURE_2D] = "sampler2D",
        [CIR_TEXTURE_ARRAY] = "sampler2DArray",
        [CIR_TEXTURE_CUBE] = "samplerCube",
    };
    const CirName name = slot->image.texture;
    const CirTexture *texture =
        name == 0 ? NULL : cir_assets_data(device->assets, &cir_texture_resource, name);

    if (texture != NULL && texture->shape != slot->shape) {
        return cir_report(&device->diagnostics, CIR_ERROR_TYPE,
                          cir_declaration_position(&slot->declaration),
                          "\"%s\" is declared %s, but its image \"%s\" needs %s",
                          cir_name_text(slot->declaration.name), declarations[slot->shape],
                          cir_name_text(name), declarations[texture->shape]);
    }

    // A chequer in place of a normal map or of data would only spoil the shading.
    const bool shows_as_missing = name != 0 && slot->usage == CIR_TEXTURE_USAGE_COLOR;
    const CirStandIn kind = shows_as_missing ? CIR_STAND_IN_MISSING : (CirStandIn)slot->fallback;
    *stand_in = cir_device_stand_in(device, slot->shape, kind);
    *sampler = texture == NULL ? (CirSamplerDesc){CIR_FILTER_NEAREST, CIR_MIP_FILTER_NONE,
                                                  CIR_WRAP_REPEAT, CIR_WRAP_REPEAT}
                               : cir_material_sampler(&slot->image, texture);

    // A GPU blends two mip levels for nothing, so it goes on doing that.
    if (slot->is_filtered_quickly && cir_gpu_info(device->gpu)->is_cpu &&
        sampler->mip_filter == CIR_MIP_FILTER_LINEAR) {
        sampler->mip_filter = CIR_MIP_FILTER_NEAREST;
    }
    return stand_in->generation != 0;
}

static bool prepare_texture_slot(CirDevice *device, const CirGraph *graph, CirTechnique *technique,
                                 uint32_t number)
{
    const CirLinkedSlot *slot = &technique->link->slots[number];
    CirSamplerDesc sampler = slot->sampler;

    if (slot->resource == CIR_LINK_NO_RESOURCE) {
        if (!prepare_image(device, slot, &sampler, &technique->stand_ins[number])) {
            return false;
        }
    } else if (slot->resource == CIR_LINK_ABSENT || slot->resource == CIR_LINK_SKY ||
               slot->resource == CIR_LINK_BAKED) {
        technique->stand_ins[number] =
            cir_device_blank_texture(device, slot->shape, slot->pixel_class);
    } else if (!cir_link_is_of_canvas(slot->resource) && sampler.compare == CIR_COMPARE_NONE &&
               !cir_gpu_supports(device->gpu, graph->resources[slot->resource].desc->format,
                                 CIR_GPU_TEXTURE_FILTERED)) {
        // Vulkan filters comparisons even where it does not filter the depths themselves.
        sampler.filter = CIR_FILTER_NEAREST;
        sampler.mip_filter = CIR_MIP_FILTER_NEAREST;
    }

    CirError error;
    technique->samplers[number] = cir_gpu_sampler(device->gpu, &sampler, &error);
    return technique->samplers[number].generation != 0 ||
           cir_device_report(device, cir_declaration_position(&slot->declaration), &error);
}

static bool prepare_slots(CirDevice *device, const CirGraph *graph, CirTechnique *technique)
{
    const uint32_t largest_block = cir_gpu_info(device->gpu)->max_uniform_range;
    for (uint32_t i = 0; i < technique->link->slot_count; i++) {
        const CirLinkedSlot *slot = &technique->link->slots[i];
        if (slot->block.size > largest_block) {
            return cir_report(
                &device->diagnostics, CIR_ERROR_LIMIT, cir_declaration_position(&slot->declaration),
                "with \"%s\", the uniforms of this pass have %u bytes, but this device "
                "allows %u",
                cir_name_text(slot->declaration.name), slot->block.size, largest_block);
        }
        if (slot->resource == CIR_LINK_ABSENT && slot->kind != CIR_GPU_SLOT_TEXTURE &&
            cir_device_blank_buffer(device).generation == 0) {
            return false;
        }
        if (slot->kind == CIR_GPU_SLOT_TEXTURE &&
            !prepare_texture_slot(device, graph, technique, i)) {
            return false;
        }
    }
    return true;
}

static CirPosition position_of(const CirLinkSubject *subject)
{
    if (subject->shader_pass == NULL) {
        return cir_config_position(subject->graph->config,
                                   subject->graph->passes[subject->pass]->place);
    }
    return (CirPosition){cir_name_text(subject->shader_pass->path), subject->shader_pass->place};
}

static bool check_workgroup(CirDevice *device, const CirLinkSubject *subject,
                            const CirLinkage *link)
{
    const CirGpuInfo *info = cir_gpu_info(device->gpu);
    const uint32_t *size = link->workgroup_size;
    if (size[0] <= info->max_group_size[0] && size[1] <= info->max_group_size[1] &&
        size[2] <= info->max_group_size[2] &&
        (uint64_t)size[0] * size[1] * size[2] <= info->max_group_invocations) {
        return true;
    }
    return cir_report(
        &device->diagnostics, CIR_ERROR_LIMIT, position_of(subject),
        "%s has work groups of %ux%ux%u, but this device allows %ux%ux%u and %u in all",
        link->pipeline.name, size[0], size[1], size[2], info->max_group_size[0],
        info->max_group_size[1], info->max_group_size[2], info->max_group_invocations);
}

static bool build_marking_pipeline(CirDevice *device, const CirLinkSubject *subject,
                                   CirTechnique *technique, CirGpuPipelineDesc desc)
{
    const CirStencil *marking = subject->graph->passes[subject->pass]->marking;
    if (marking == NULL) {
        return true;
    }

    desc.fragment = (CirGpuShader){0};
    desc.depth_test = CIR_COMPARE_LESS;
    desc.stencil = cir_link_stencil(marking);
    for (uint32_t i = 0; i < desc.color_count; i++) {
        desc.colors[i].blend = CIR_GPU_BLEND_NONE;
        desc.colors[i].kept_channels = CIR_GPU_ALL_CHANNELS;
    }

    CirError error;
    CirGpuPipeline *pipeline = &technique->pipelines[CIR_MARKING_PIPELINE];
    uint64_t *key = &technique->pipeline_keys[CIR_MARKING_PIPELINE];
    *pipeline = cir_device_acquire_pipeline(device, &desc, key, &error);
    return pipeline->generation != 0 || cir_device_report(device, position_of(subject), &error);
}

static bool build_canvas_pipelines(CirDevice *device, const CirLinkSubject *subject,
                                   CirTechnique *technique, CirGpuPipelineDesc desc)
{
    static const uint32_t kinds[CIR_TECHNIQUE_PIPELINE_COUNT] = {
        [CIR_BOX_CANVAS_PIPELINE] = CIR_QUAD_BOX,
        [CIR_IMAGE_CANVAS_PIPELINE] = CIR_QUAD_IMAGE,
    };
    const uint32_t own_count = desc.fragment.constant_count;
    if (!subject->graph->passes[subject->pass]->draws_canvas ||
        !cir_gpu_info(device->gpu)->is_cpu || own_count == CIR_GPU_MAX_CONSTANTS) {
        return true;
    }

    CirGpuConstant constants[CIR_GPU_MAX_CONSTANTS];
    memcpy(constants, desc.fragment.constants, own_count * sizeof *constants);
    desc.fragment.constants = constants;
    desc.fragment.constant_count++;

    for (uint32_t i = CIR_PLAIN_CANVAS_PIPELINE; i < CIR_TECHNIQUE_PIPELINE_COUNT; i++) {
        CirError error;
        constants[own_count] = (CirGpuConstant){CANVAS_KINDS_CONSTANT, .natural = kinds[i]};
        technique->pipelines[i] =
            cir_device_acquire_pipeline(device, &desc, &technique->pipeline_keys[i], &error);
        if (technique->pipelines[i].generation == 0) {
            return cir_device_report(device, position_of(subject), &error);
        }
    }
    return true;
}

static bool build_pipelines(CirDevice *device, const CirLinkSubject *subject,
                            CirTechnique *technique)
{
    static const CirGpuTopology topologies[] = {
        [CIR_PRIMITIVE_TRIANGLES] = CIR_GPU_TRIANGLES,
        [CIR_PRIMITIVE_LINES] = CIR_GPU_LINES,
        [CIR_PRIMITIVE_POINTS] = CIR_GPU_POINTS,
    };
    CirGpuPipelineDesc desc = technique->link->pipeline;
    desc.samples = cir_gpu_sample_count(device->gpu, CIR_MAX(desc.samples, 1));
    desc.depth_clamp &= cir_gpu_info(device->gpu)->has_depth_clamp;
    for (uint32_t i = 0; i < desc.color_count; i++) {
        if (technique->link->color_resources[i] == CIR_GRAPH_BACK_BUFFER) {
            desc.colors[i].format = cir_gpu_info(device->gpu)->back_buffer_format;
        }
    }

    // Any material can be put on any model, so each is built for every mode that is in use.
    uint32_t modes = subject->shader_pass == NULL ? 1 : device->primitive_modes;
    if (!technique->link->draws_points) {
        modes &= ~(1u << CIR_PRIMITIVE_POINTS);
    }

    for (uint32_t mode = 0; mode < CIR_PRIMITIVE_MODE_COUNT; mode++) {
        if ((modes >> mode & 1) == 0) {
            continue;
        }

        // Triangles come first, and only they are tessellated.
        if (mode != CIR_PRIMITIVE_TRIANGLES || !cir_gpu_info(device->gpu)->has_tessellation) {
            desc.tessellation_control = (CirGpuShader){0};
            desc.tessellation_evaluation = (CirGpuShader){0};
        }

        CirError error;
        desc.topology = topologies[mode];
        technique->pipelines[mode] =
            cir_device_acquire_pipeline(device, &desc, &technique->pipeline_keys[mode], &error);
        if (technique->pipelines[mode].generation == 0) {
            return cir_device_report(device, position_of(subject), &error);
        }
    }
    return build_marking_pipeline(device, subject, technique, desc) &&
           build_canvas_pipelines(device, subject, technique, desc);
}

CirTechnique *cir_technique_create(CirDevice *device, const CirLinkSubject *subject)
{
    CirName names[CIR_LINK_PROGRAM_COUNT];
    const CirProgram *programs[CIR_LINK_PROGRAM_COUNT] = {NULL};
    cir_link_program_names(subject, names);
    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        if (names[i] == 0) {
            continue;
        }

        programs[i] = cir_assets_data(device->assets, &cir_program_resource, names[i]);
        if (programs[i] == NULL) {
            return NULL;
        }
    }

    CirTechnique *technique = cir_heap_allocate(device->heap, sizeof *technique);
    if (technique == NULL) {
        cir_report_memory(&device->diagnostics);
        return NULL;
    }

    technique->arena.heap = device->heap;
    CirLinkSubject in_scene = *subject;
    in_scene.scene_features = device->scene_features;
    technique->link = cir_link(&in_scene, programs, &technique->arena, &device->diagnostics);
    if (technique->link == NULL || !check_workgroup(device, subject, technique->link) ||
        !prepare_slots(device, subject->graph, technique) ||
        !build_pipelines(device, subject, technique)) {
        cir_technique_destroy(device, technique);
        return NULL;
    }
    return technique;
}

void cir_technique_destroy(CirDevice *device, CirTechnique *technique)
{
    if (technique == NULL) {
        return;
    }

    for (uint32_t i = 0; i < CIR_TECHNIQUE_PIPELINE_COUNT; i++) {
        cir_device_release_pipeline(device, technique->pipeline_keys[i]);
    }
    cir_arena_free(&technique->arena);
    cir_heap_free(device->heap, technique);
}
