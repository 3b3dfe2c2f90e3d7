#include "render/device/bake.h"

#include "render/device/mips.h"

enum {
    MOST_TARGETS = 3
};

// In the order of the fragment stage's outputs.
typedef struct Targets {
    CirTexturePart parts[MOST_TARGETS];
    uint32_t count;
} Targets;

static const Targets targets_of[CIR_RECIPE_STEP_COUNT] = {
    [CIR_RECIPE_PAINT] = {{CIR_TEXTURE_PART_COLOR, CIR_TEXTURE_PART_DATA, CIR_TEXTURE_PART_HEIGHT},
                          3},
    [CIR_RECIPE_RELIEF] = {{CIR_TEXTURE_PART_NORMAL, CIR_TEXTURE_PART_DATA}, 2},
};

// The relief's occlusion multiplies the pattern's own.
static bool multiplies(CirRecipeStep step, CirTexturePart part)
{
    return step == CIR_RECIPE_RELIEF && part == CIR_TEXTURE_PART_DATA;
}

static bool init_pass(CirBakePass *pass, CirDevice *device, const char *name,
                      const CirRecipe *recipe, CirRecipeStep step, CirError *error)
{
    const CirRecipePass *source = &CIR_ITEMS(recipe->passes)[step];
    CirGpuPipelineDesc desc = {
        .name = name,
        .vertex = {CIR_ITEMS(recipe->vertex), recipe->vertex.count},
        .fragment = {CIR_ITEMS(source->fragment), source->fragment.count},
        .color_count = targets_of[step].count,
    };
    for (uint32_t i = 0; i < desc.color_count; i++) {
        const CirTexturePart part = targets_of[step].parts[i];
        desc.colors[i].format = cir_recipe_format(part);
        desc.colors[i].blend = multiplies(step, part) ? CIR_GPU_BLEND_MULTIPLY : CIR_GPU_BLEND_NONE;
    }

    pass->binding_count = source->bindings.count;
    for (uint32_t i = 0; i < pass->binding_count; i++) {
        const CirRecipeBinding *binding = &CIR_ITEMS(source->bindings)[i];
        if (binding->block.count == 0) {
            desc.slots[i] = CIR_GPU_SLOT_TEXTURE;
            continue;
        }

        const CirGpuBufferDesc block = {name, binding->block.count, CIR_GPU_BUFFER_UNIFORM,
                                        CIR_ITEMS(binding->block)};
        desc.slots[i] = CIR_GPU_SLOT_UNIFORM_BUFFER;
        pass->blocks[i] = cir_gpu_create_buffer(device->gpu, &block, error);
        if (pass->blocks[i].generation == 0) {
            return false;
        }
    }

    pass->pipeline = cir_device_acquire_pipeline(device, &desc, &pass->pipeline_key, error);
    return pass->pipeline.generation != 0;
}

bool cir_bake_init(CirBake *bake, CirDevice *device, const char *name, const CirRecipe *recipe,
                   CirError *error)
{
    *bake = (CirBake){.size = recipe->size};
    for (uint32_t step = 0; step < CIR_RECIPE_STEP_COUNT; step++) {
        if (!init_pass(&bake->passes[step], device, name, recipe, step, error)) {
            return false;
        }
    }

    for (uint32_t part = CIR_TEXTURE_PART_COLOR; part < CIR_TEXTURE_PART_COUNT; part++) {
        const CirGpuTextureDesc desc = {
            .name = name,
            .format = cir_recipe_format(part),
            .width = recipe->size,
            .height = recipe->size,
            .mip_count = cir_mip_count(recipe->size, recipe->size),
            .usage = CIR_GPU_TEXTURE_SAMPLED | CIR_GPU_TEXTURE_COLOR_TARGET,
        };
        bake->images[part] = cir_gpu_create_texture(device->gpu, &desc, error);
        if (bake->images[part].generation == 0) {
            return false;
        }
    }

    // It repeats, so that the slopes along an edge come from the texels beyond it.
    const CirSamplerDesc sampler = {CIR_FILTER_NEAREST, CIR_MIP_FILTER_NONE, CIR_WRAP_REPEAT,
                                    CIR_WRAP_REPEAT};
    bake->sampler = cir_gpu_sampler(device->gpu, &sampler, error);
    return bake->sampler.generation != 0;
}

static void draw_pass(const CirBake *bake, CirGpuCommands *commands, CirRecipeStep step)
{
    CirGpuPassDesc desc = {.color_count = targets_of[step].count};
    for (uint32_t i = 0; i < desc.color_count; i++) {
        const CirTexturePart part = targets_of[step].parts[i];
        const bool is_kept = multiplies(step, part);
        desc.colors[i].texture = bake->images[part];
        desc.colors[i].load = is_kept ? CIR_GPU_LOAD_KEEP : CIR_GPU_LOAD_CLEAR;
        cir_mip_change_state(commands, bake->images[part], 0,
                             is_kept ? CIR_GPU_STATE_COLOR_TARGET : CIR_GPU_STATE_NONE,
                             CIR_GPU_STATE_COLOR_TARGET);
    }

    const CirBakePass *pass = &bake->passes[step];
    cir_gpu_begin_pass(commands, &desc);
    cir_gpu_bind_pipeline(commands, pass->pipeline);
    for (uint32_t i = 0; i < pass->binding_count; i++) {
        if (pass->blocks[i].generation != 0) {
            cir_gpu_bind_buffer(commands, i, (CirGpuRange){pass->blocks[i]});
        } else {
            cir_gpu_bind_texture(commands, i, bake->images[CIR_TEXTURE_PART_HEIGHT], bake->sampler);
        }
    }
    cir_gpu_draw(commands, &(CirGpuDraw){.count = 3});
    cir_gpu_end_pass(commands);
}

static void finish_image(const CirBake *bake, CirGpuCommands *commands, CirTexturePart part)
{
    cir_mips_fill(commands, bake->images[part], cir_mip_count(bake->size, bake->size),
                  CIR_GPU_STATE_COLOR_TARGET);
}

static void free_all_but_pipelines(CirBake *bake, CirDevice *device)
{
    for (uint32_t part = 0; part < CIR_TEXTURE_PART_COUNT; part++) {
        if (!bake->is_given_away[part]) {
            cir_gpu_destroy_texture(device->gpu, bake->images[part]);
        }
        bake->images[part] = (CirGpuTexture){0};
    }

    for (uint32_t step = 0; step < CIR_RECIPE_STEP_COUNT; step++) {
        CirBakePass *pass = &bake->passes[step];
        for (uint32_t i = 0; i < pass->binding_count; i++) {
            cir_gpu_destroy_buffer(device->gpu, pass->blocks[i]);
        }
        pass->binding_count = 0;
    }
}

void cir_bake_record(CirBake *bake, CirDevice *device, CirGpuCommands *commands)
{
    draw_pass(bake, commands, CIR_RECIPE_PAINT);
    finish_image(bake, commands, CIR_TEXTURE_PART_COLOR);
    finish_image(bake, commands, CIR_TEXTURE_PART_HEIGHT);

    if (bake->is_given_away[CIR_TEXTURE_PART_NORMAL] ||
        bake->is_given_away[CIR_TEXTURE_PART_DATA]) {
        draw_pass(bake, commands, CIR_RECIPE_RELIEF);
        finish_image(bake, commands, CIR_TEXTURE_PART_NORMAL);
        finish_image(bake, commands, CIR_TEXTURE_PART_DATA);
    }
    free_all_but_pipelines(bake, device);
}

void cir_bake_free(CirBake *bake, CirDevice *device)
{
    free_all_but_pipelines(bake, device);
    for (uint32_t step = 0; step < CIR_RECIPE_STEP_COUNT; step++) {
        cir_device_release_pipeline(device, bake->passes[step].pipeline_key);
    }
    *bake = (CirBake){0};
}
