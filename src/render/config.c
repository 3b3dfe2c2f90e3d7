#include "render/config.h"

#include "asset/texture.h"
#include "base/name.h"
#include "render/modifier.h"

enum {
    LARGEST_BUFFER = 1 << 30
};

const CirType cir_type_word_list = {
    .kind = CIR_KIND_LIST,
    .name = "list",
    .size = sizeof(CirSpan),
    .element = &cir_type_word,
    .words = true,
};

const CirType cir_type_literal_list = {
    .kind = CIR_KIND_LIST,
    .name = "list",
    .size = sizeof(CirSpan),
    .element = &cir_type_named_literal,
    .keyed = true,
};

// Resources

static const CirType resource_kind = {
    CIR_ENUM("type of resource", "render_target", "buffer", "texel_buffer")};

static const CirField resource_fields[] = {
    {CIR_FIELD(CirFrameResource, name, &cir_type_word), .required = true,
     .doc = "What layers and modifiers call it."},
    {CIR_FIELD(CirFrameResource, type, &resource_kind),
     .doc = "An image, a storage buffer, or a buffer that GLSL reads as a `samplerBuffer`."},
    {CIR_FIELD(CirFrameResource, format, &cir_type_pixel_format),
     .doc = "Of a render target or a texel buffer. `R16G16B16A16` holds half floats."},
    {CIR_FIELD(CirFrameResource, depends_on, &cir_type_word),
     .doc = "The target whose size is scaled. Left out: `back_buffer`, unless a size is given."},
    {CIR_FIELD(CirFrameResource, w_scale, &cir_type_float), .min = 0.0001, .max = 16,
     .doc = "Multiplies the width of `depends_on`. The result is rounded up."},
    {CIR_FIELD(CirFrameResource, h_scale, &cir_type_float), .min = 0.0001, .max = 16,
     .doc = "Likewise for the height."},
    {CIR_FIELD(CirFrameResource, width, &cir_type_uint), .min = 1, .max = CIR_TEXTURE_MAX_SIDE,
     .doc = "A fixed width in pixels, in place of `depends_on`."},
    {CIR_FIELD(CirFrameResource, height, &cir_type_uint), .min = 1, .max = CIR_TEXTURE_MAX_SIDE,
     .doc = "A fixed height, which goes with `width`."},
    {CIR_FIELD(CirFrameResource, size, &cir_type_uint), .min = 4, .max = LARGEST_BUFFER,
     .doc = "Of a buffer, which needs one: its bytes, a multiple of 4."},
    {CIR_FIELD(CirFrameResource, mips, &cir_type_literal),
     .doc = "How many mip levels it has, or `\"all\"`. Elsewhere, `\"name:2\"` is level 2."},
    {CIR_FIELD(CirFrameResource, shape, &cir_type_texture_shape),
     .doc = "Elsewhere, `\"name:0:3\"` is layer or face 3 of level 0."},
    {CIR_FIELD(CirFrameResource, layers, &cir_type_uint), .min = 1, .max = 256,
     .doc = "Of an array."},
    {CIR_FIELD(CirFrameResource, samples, &cir_type_uint), .min = 1, .max = 64,
     .doc =
         "In each pixel, for MSAA. A device that lacks the count takes the nearest that it has."},
    {CIR_FIELD(CirFrameResource, keep, &cir_type_bool),
     .doc = "Makes a global resource last between frames, as one copy for all views."},
    {CIR_FIELD(CirFrameResource, hint_needs_clearing, &cir_type_bool),
     .doc = "Clears it, to zero or the far plane, before the frame first writes it."},
    {CIR_FIELD_NAMED("if", CirFrameResource, conditions, &cir_type_conditions),
     .doc = "It exists only while these hold. Another of its name may exist while they do not."},
};

static const char *fault_of_buffer(const CirFrameResource *buffer)
{
    if (buffer->size == 0 || buffer->size % 4 != 0) {
        return "is a buffer, so it needs a \"size\" that is a multiple of 4";
    }
    const bool has_texels = buffer->type == CIR_FRAME_TEXEL_BUFFER;
    if ((buffer->format != CIR_PIXEL_NONE && !has_texels) || buffer->depends_on.name != 0 ||
        buffer->width != 0 || buffer->height != 0) {
        return "is a buffer, so it has a \"size\" and no format, width or depends_on";
    }
    if (buffer->mips.count != 0 || buffer->mips.word != 0 || buffer->shape != CIR_TEXTURE_2D ||
        buffer->layers != 0 || buffer->samples != 0) {
        return "is a buffer, so it has no mips, shape, layers or samples";
    }

    const CirPixelFormatInfo *format = cir_pixel_format_info(buffer->format);
    if (has_texels && (format->block_bytes == 0 || format->pixel_class > CIR_PIXEL_CLASS_INTEGER ||
                       buffer->size % format->block_bytes != 0)) {
        return "is a texel buffer, so it needs a \"format\" such as \"R32UI\", and a \"size\" in "
               "bytes that holds whole texels";
    }
    return NULL;
}

static const char *fault_of_parts(const CirFrameResource *target)
{
    const CirLiteral *mips = &target->mips;
    const float count = mips->numbers.x;
    const bool is_count = mips->kind == CIR_LITERAL_NUMBERS && mips->count == 1 && count >= 1 &&
                          count <= 32 && count == (float)(int)count;
    const bool is_all = mips->kind == CIR_LITERAL_WORD && mips->word == cir_name_hash("all");
    const bool is_left_out = mips->kind == CIR_LITERAL_BOOL && count == 0;

    if (!is_count && !is_all && !is_left_out) {
        return "needs \"mips\" to be a whole number from 1 up, or \"all\"";
    }
    if ((target->shape == CIR_TEXTURE_ARRAY) != (target->layers != 0)) {
        return "needs both shape = \"array\" and \"layers\", or neither";
    }
    if (target->samples > 1 && (is_all || count > 1 || target->shape != CIR_TEXTURE_2D)) {
        return "has several \"samples\", so it cannot have mips or layers";
    }
    return (target->samples & (target->samples - 1)) == 0
               ? NULL
               : "needs \"samples\" to be 1, 2, 4, 8 or another power of two";
}

static const char *fault_of_target(const CirFrameResource *target)
{
    if (target->format == CIR_PIXEL_NONE) {
        return "needs a \"format\", such as \"R8G8B8A8\"";
    }
    if (cir_pixel_format_info(target->format)->pixel_class == CIR_PIXEL_CLASS_COMPRESSED) {
        return "has a compressed format, which cannot be drawn to; use one such as \"R8G8B8A8\"";
    }
    if (target->size != 0) {
        return "is a render target, so it has a \"width\" and \"height\", not a \"size\"";
    }
    if ((target->width == 0) != (target->height == 0)) {
        return "needs both \"width\" and \"height\", or neither";
    }

    const bool is_scaled = target->w_scale != 1 || target->h_scale != 1;
    if (target->width != 0 && (target->depends_on.name != 0 || is_scaled)) {
        return "has a fixed size, so it cannot also have \"depends_on\" or a scale";
    }
    return fault_of_parts(target);
}

static bool check_resource(const void *value, CirError *error)
{
    const CirFrameResource *resource = value;
    const char *fault = resource->type != CIR_FRAME_RENDER_TARGET ? fault_of_buffer(resource)
                                                                  : fault_of_target(resource);
    return fault == NULL || cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"%s\" %s",
                                     cir_name_text(resource->name.name), fault);
}

static const CirType resource_type = {
    CIR_STRUCT("resource", CirFrameResource, resource_fields),
    .doc = "An item of `global_resources`, or of a viewport's `resources`.",
    .defaults = &(const CirFrameResource){.w_scale = 1, .h_scale = 1},
    .check = check_resource,
};

// Inputs

static const CirField input_source_fields[] = {
    {CIR_FIELD(CirInputSource, resource, &cir_type_word), .doc = "A resource of the config."},
    {CIR_FIELD(CirInputSource, texture, CIR_RESOURCE_OF(&cir_texture_resource)),
     .doc = "An image file, in place of a resource. End it with `?data` if it is not colour."},
    {CIR_FIELD(CirInputSource, filter, &cir_type_filter), .doc = "How it is sampled."},
    {CIR_FIELD(CirInputSource, wrap, &cir_type_wrap), .doc = "What lies past its edges."},
    {CIR_FIELD(CirInputSource, optional, &cir_type_bool),
     .doc = "It may be unwritten, and read as zero; or be switched off by its resource's `if`."},
    {CIR_FIELD(CirInputSource, compare, &cir_type_bool),
     .doc = "Says that it is for a shadow sampler, which gives 1 where a depth is no further than "
            "its own."},
    {CIR_FIELD(CirInputSource, stencil, &cir_type_bool),
     .doc = "Reads the stencil of a `D24S8` target in place of its depth, as a `usampler2D`."},
};

static bool check_input_source(const void *value, CirError *error)
{
    const CirInputSource *source = value;
    if (source->stencil && source->texture != 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "an image file has no \"stencil\"");
    }
    return (source->resource.name == 0) != (source->texture == 0) ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "an input needs one of \"resource\" and \"texture\"");
}

static const CirType input_source_type = {
    CIR_STRUCT("input", CirInputSource, input_source_fields),
    .doc = "What a sampler or a buffer in GLSL reads. A bare name stands for its `resource`.",
    .shorthand = "resource",
    .check = check_input_source,
};

static const CirField input_fields[] = {
    {CIR_FIELD(CirPassInput, key, &cir_type_word)},
    {CIR_FIELD(CirPassInput, source, &input_source_type)},
};

const CirType cir_type_pass_inputs = {
    .kind = CIR_KIND_LIST,
    .name = "list",
    .size = sizeof(CirSpan),
    .element = &(const CirType){CIR_STRUCT("named input", CirPassInput, input_fields)},
    .keyed = true,
};

// Layers

static const CirType sort_type = {CIR_ENUM("sort", "FRONT_BACK", "BACK_FRONT", "STATE")};

static const CirType stencil_op_type = {CIR_ENUM("stencil operation", "keep", "zero", "replace",
                                                 "increment", "decrement", "invert",
                                                 "increment_wrap", "decrement_wrap")};

static const CirField stencil_fields[] = {
    {CIR_FIELD(CirStencil, test, &cir_type_compare),
     .doc = "Draws where `reference` stands in this relation to the stored value."},
    {CIR_FIELD(CirStencil, reference, &cir_type_uint), .min = 0, .max = 255,
     .doc = "What is tested, and what `replace` writes."},
    {CIR_FIELD(CirStencil, pass, &stencil_op_type),
     .doc = "What becomes of the value where it draws."},
    {CIR_FIELD(CirStencil, fail, &stencil_op_type), .doc = "Where the stencil test fails."},
    {CIR_FIELD(CirStencil, depth_fail, &stencil_op_type),
     .doc = "Where only the depth test fails."},
    {CIR_FIELD(CirStencil, read_mask, &cir_type_uint), .min = 1, .max = 255,
     .doc = "The bits that are tested. Left out: all."},
    {CIR_FIELD(CirStencil, write_mask, &cir_type_uint), .min = 1, .max = 255,
     .doc = "The bits that are changed. Left out: all."},
};

const CirType cir_type_stencil = {
    CIR_STRUCT("stencil", CirStencil, stencil_fields),
    .doc = "Tests and changes the stencil of a `D24S8` target.",
};

static const CirField resolve_fields[] = {
    {CIR_FIELD(CirResolve, key, &cir_type_word)},
    {CIR_FIELD(CirResolve, target, &cir_type_word)},
};

const CirType cir_type_resolves = {
    .kind = CIR_KIND_LIST,
    .name = "list",
    .size = sizeof(CirSpan),
    .element = &(const CirType){CIR_STRUCT("named resolve", CirResolve, resolve_fields)},
    .keyed = true,
};

static const CirField layer_fields[] = {
    {CIR_FIELD(CirLayer, name, &cir_type_word), .required = true,
     .doc = "The passes of a `.shader` file draw in the layers that they name."},
    {CIR_FIELD(CirLayer, render_targets, &cir_type_word_list),
     .doc = "The colour targets, in the order of the fragment outputs."},
    {CIR_FIELD(CirLayer, depth_stencil_target, &cir_type_word), .doc = "The depth target."},
    {CIR_FIELD(CirLayer, depth_write, &cir_type_bool),
     .doc = "If false, no material writes depth here, and the depth target may be an input too."},
    {CIR_FIELD(CirLayer, stencil, &cir_type_stencil), .doc = "For all that is drawn here."},
    {CIR_FIELD(CirLayer, resolve, &cir_type_resolves),
     .doc = "For each target with several `samples` that is a key, the target that then takes "
            "their average."},
    {CIR_FIELD(CirLayer, sort, &sort_type),
     .doc = "The order of drawing. `STATE` changes shader least often."},
    {CIR_FIELD(CirLayer, moving_only, &cir_type_bool),
     .doc = "Draws only the meshes that have moved since the frame before."},
    {CIR_FIELD(CirLayer, inputs, &cir_type_pass_inputs),
     .doc = "What materials can read in this layer, by its name in GLSL."},
    {CIR_FIELD(CirLayer, parameters, &cir_type_literal_list),
     .doc = "Values for the uniforms and constants of materials, by name."},
    {CIR_FIELD(CirLayer, resource_generator, &cir_type_word),
     .doc = "A generator to run, before any of the layer's own drawing."},
    {CIR_FIELD(CirLayer, profiling_scope, &cir_type_name),
     .doc = "The name that it is timed under; neighbours may share one. Left out: its own."},
    {CIR_FIELD_NAMED("if", CirLayer, conditions, &cir_type_conditions),
     .doc = "It runs only while these hold."},
};

static bool check_layer(const void *value, CirError *error)
{
    const CirLayer *layer = value;
    return cir_layer_draws_meshes(layer) || layer->resource_generator.name != 0 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "the layer \"%s\" does nothing; give it \"render_targets\" or a "
                    "\"resource_generator\"",
                    cir_name_text(layer->name.name));
}

static const CirType layer_type = {
    CIR_STRUCT("layer", CirLayer, layer_fields),
    .doc = "One step of a frame. It draws the world's meshes, runs a generator, or both.",
    .defaults = &(const CirLayer){.depth_write = true},
    .check = check_layer,
};

static const CirField layer_config_fields[] = {
    {CIR_FIELD(CirLayerConfig, key, &cir_type_word)},
    {CIR_FIELD(CirLayerConfig, layers, CIR_LIST_OF(&layer_type))},
};
static const CirType layer_config_type = {
    CIR_STRUCT("layer config", CirLayerConfig, layer_config_fields)};

// Generators

static const CirType *modifier_case_at(const CirRegistry *registry, uint32_t index)
{
    for (uint32_t i = 0; cir_registry_modifier(registry, i) != NULL; i++) {
        const CirModifierType *modifier = cir_registry_modifier(registry, i);
        if (modifier->declare != NULL && index-- == 0) {
            return modifier->type;
        }
    }
    return NULL;
}

const CirType cir_type_modifier_list = {
    .kind = CIR_KIND_LIST,
    .name = "list",
    .size = sizeof(CirSpan),
    .element =
        &(const CirType){
            .kind = CIR_KIND_VARIANT,
            .name = "modifier",
            .size = sizeof(CirVariant),
            .case_at = modifier_case_at,
        },
};

static const CirField generator_body_fields[] = {
    {CIR_FIELD(CirGeneratorBody, modifiers, &cir_type_modifier_list),
     .doc = "Run in order. The key `type` of each says which it is."},
};
static const CirType generator_body_type = {
    CIR_STRUCT("generator", CirGeneratorBody, generator_body_fields),
    .doc = "Work that draws no meshes, for a layer to run.",
};

static const CirField generator_fields[] = {
    {CIR_FIELD(CirGenerator, key, &cir_type_word)},
    {CIR_FIELD(CirGenerator, body, &generator_body_type)},
};
static const CirType generator_type = {
    CIR_STRUCT("named generator", CirGenerator, generator_fields)};

// Viewports

static const CirField viewport_body_fields[] = {
    {CIR_FIELD(CirViewportBody, layer_config, &cir_type_word), .required = true,
     .doc = "The layers that it runs."},
    {CIR_FIELD(CirViewportBody, resources, CIR_LIST_OF(&resource_type)),
     .doc = "These exist once for each instance, start as zero, and last from frame to frame."},
};
static const CirType viewport_body_type = {
    CIR_STRUCT("viewport", CirViewportBody, viewport_body_fields),
    .doc = "A way to draw a world, which `render.world` names.",
};

static const CirField viewport_fields[] = {
    {CIR_FIELD(CirViewport, key, &cir_type_word)},
    {CIR_FIELD(CirViewport, body, &viewport_body_type)},
};
static const CirType viewport_type = {CIR_STRUCT("named viewport", CirViewport, viewport_fields)};

// The file

static const CirField config_fields[] = {
    {CIR_FIELD(CirRenderConfig, files, CIR_LIST_OF(&cir_type_name)), .derived = true},
    {CIR_FIELD_NAMED("settings", CirRenderConfig, declared_settings,
                     CIR_LIST_OF(&cir_type_named_setting, .keyed = true)),
     .doc = "Settings, by name. Each is the variable `render.NAME`, and a uniform."},
    {CIR_FIELD_NAMED("defaults", CirRenderConfig, settings, &cir_type_literal_list),
     .derived = true},
    {CIR_FIELD(CirRenderConfig, global_resources, CIR_LIST_OF(&resource_type)),
     .doc = "Working memory for every viewport. Nothing in it lasts past the view being drawn."},
    {CIR_FIELD(CirRenderConfig, layer_configs, CIR_LIST_OF(&layer_config_type, .keyed = true)),
     .doc = "Lists of layers, by name. Layers run in the order written."},
    {CIR_FIELD(CirRenderConfig, resource_generators, CIR_LIST_OF(&generator_type, .keyed = true)),
     .doc = "Generators, by name."},
    {CIR_FIELD(CirRenderConfig, viewports, CIR_LIST_OF(&viewport_type, .keyed = true)),
     .doc = "Viewports, by name. A file with none is a part, for others to `extend`."},
};

static bool is_sound(const CirSetting *setting)
{
    return cir_setting_default(setting).count - 1 < 4;
}

static bool check_config(const void *value, CirError *error)
{
    const CirRenderConfig *config = value;
    bool valid = config->settings.count == config->declared_settings.count;
    for (uint32_t i = 0; valid && i < config->settings.count; i++) {
        valid = CIR_ITEMS(config->settings)[i].value.count - 1 < 4 &&
                is_sound(&CIR_ITEMS(config->declared_settings)[i].setting);
    }
    return valid || cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "its settings are damaged");
}

CirPosition cir_config_position_in(const CirName *files, uint32_t count, CirPlace place)
{
    const uint32_t file = place.line / CIR_CONFIG_LINES_IN_FILE;
    place.line %= CIR_CONFIG_LINES_IN_FILE;
    return (CirPosition){file < count ? cir_name_text(files[file]) : NULL, place};
}

static const CirType config_type = {
    CIR_STRUCT("render_config", CirRenderConfig, config_fields),
    .doc = "A whole frame: its targets, and the passes that fill them.",
};

const CirResourceType cir_render_config_resource = {
    .name = "render_config",
    .doc = "How a frame is drawn.",
    .extensions = CIR_EXTENSIONS(".render_config"),
    .data = &config_type,
    .check = check_config,
};
