// Finds the texture, target or buffer behind each sampler, image and storage block.
#include "render/link/linker.h"

#include "base/name.h"
#include "render/features.h"

#include <stdio.h>
#include <string.h>

#define FLAG_PREFIX "has_"

static bool is_named(const CirProgramBinding *binding, CirName name)
{
    return name != 0 && (name == binding->declaration.name || name == binding->instance);
}

static const CirPassInput *find_input(const CirGraphPass *pass, const CirProgramBinding *binding)
{
    for (uint32_t i = 0; i < pass->inputs->count; i++) {
        if (is_named(binding, CIR_ITEMS(*pass->inputs)[i].key.name)) {
            return &CIR_ITEMS(*pass->inputs)[i];
        }
    }
    return NULL;
}

static const CirGraphUse *find_use(const CirGraphPass *pass, const CirProgramBinding *binding)
{
    for (uint32_t i = 0; i < pass->use_count; i++) {
        if (is_named(binding, pass->uses[i].binding)) {
            return &pass->uses[i];
        }
    }
    return NULL;
}

static bool is_flag_of(CirName flag, CirName name)
{
    const char *text = cir_name_text(flag);
    return strncmp(text, FLAG_PREFIX, strlen(FLAG_PREFIX)) == 0 &&
           cir_name_hash(text + strlen(FLAG_PREFIX)) == name;
}

bool cir_link_is_flag_of_input(const CirLinker *linker, CirName name)
{
    const CirGraphPass *pass = linker->pass;
    bool is_given = false;
    for (uint32_t i = 0; i < pass->inputs->count; i++) {
        is_given |= is_flag_of(name, CIR_ITEMS(*pass->inputs)[i].key.name);
    }
    for (uint32_t i = 0; i < pass->use_count; i++) {
        is_given |= pass->uses[i].binding != 0 && is_flag_of(name, pass->uses[i].binding);
    }
    return is_given;
}

static bool is_optional(const CirLinker *linker, const CirProgramBinding *binding)
{
    bool has_flag = false;
    for (uint32_t i = 0; i < linker->program->constants.count; i++) {
        const CirName name = CIR_ITEMS(linker->program->constants)[i].declaration.name;
        has_flag |=
            is_flag_of(name, binding->declaration.name) || is_flag_of(name, binding->instance);
    }
    return has_flag && binding->is_read_only && binding->kind != CIR_BINDING_STORAGE_IMAGE &&
           binding->dimension != CIR_BINDING_3D && binding->dimension != CIR_BINDING_SAMPLES &&
           binding->scalar != CIR_PROGRAM_INT;
}

static void describe_expected(const CirProgramBinding *binding, CirLinkedSlot *slot)
{
    slot->shape = binding->dimension == CIR_BINDING_CUBE ? CIR_TEXTURE_CUBE
                  : binding->is_array                    ? CIR_TEXTURE_ARRAY
                                                         : CIR_TEXTURE_2D;
    slot->pixel_class = binding->is_shadow                     ? CIR_PIXEL_CLASS_DEPTH
                        : binding->scalar == CIR_PROGRAM_FLOAT ? CIR_PIXEL_CLASS_COLOR
                                                               : CIR_PIXEL_CLASS_INTEGER;
}

static bool link_absent(const CirProgramBinding *binding, CirLinkedSlot *slot)
{
    slot->resource = CIR_LINK_ABSENT;
    slot->texel_format = binding->scalar == CIR_PROGRAM_FLOAT ? CIR_PIXEL_R32F : CIR_PIXEL_R32UI;
    slot->sampler = (CirSamplerDesc){
        .filter = CIR_FILTER_NEAREST,
        .mip_filter = CIR_MIP_FILTER_NEAREST,
        .compare = binding->is_shadow ? CIR_COMPARE_LESS_EQUAL : CIR_COMPARE_NONE,
    };
    return true;
}

static bool link_image(CirLinker *linker, const CirProgramBinding *binding)
{
    const bool is_cube = binding->dimension == CIR_BINDING_CUBE;
    if (binding->kind == CIR_BINDING_SAMPLED_TEXTURE && binding->scalar == CIR_PROGRAM_FLOAT &&
        (binding->dimension == CIR_BINDING_2D || is_cube) && !binding->is_shadow &&
        !(is_cube && binding->is_array)) {
        return true;
    }
    return cir_linker_fail(linker, CIR_ERROR_TYPE, &binding->declaration,
                           "\"%s\" is an image file, so declare it sampler2D, sampler2DArray or "
                           "samplerCube",
                           cir_name_text(binding->declaration.name));
}

static const char *fault_of_buffer(const CirFrameResource *desc, const CirGraphUse *use,
                                   const CirProgramBinding *binding)
{
    if (desc->type == CIR_FRAME_TEXEL_BUFFER && use->access == CIR_GRAPH_READ) {
        const bool is_integer =
            cir_pixel_format_info(desc->format)->pixel_class == CIR_PIXEL_CLASS_INTEGER;
        if (binding->dimension == CIR_BINDING_TEXELS &&
            binding->scalar == (is_integer ? CIR_PROGRAM_UINT : CIR_PROGRAM_FLOAT)) {
            return NULL;
        }
        return is_integer ? "is a texel buffer of integers, so GLSL must declare it usamplerBuffer"
                          : "is a texel buffer, so GLSL must declare it samplerBuffer";
    }
    if (binding->kind != CIR_BINDING_STORAGE_BUFFER) {
        return "is a buffer, so GLSL must declare it as a `buffer` block";
    }
    if (use->access == CIR_GRAPH_READ && !binding->is_read_only) {
        return "is an input, so GLSL must declare it `readonly`";
    }
    return binding->size + binding->item_size > desc->size
               ? "has a smaller \"size\" than its block in GLSL"
               : NULL;
}

static const char *fault_of_shape(const CirGraph *graph, const CirGraphUse *use,
                                  const CirProgramBinding *binding)
{
    static const char *const faults[][2] = {
        [CIR_TEXTURE_2D] = {"is an output, so GLSL must declare it image2D",
                            "is an input, so GLSL must declare it sampler2D"},
        [CIR_TEXTURE_ARRAY] = {"is an output with layers, so GLSL must declare it image2DArray",
                               "is an input with layers, so GLSL must declare it sampler2DArray"},
        [CIR_TEXTURE_CUBE] = {"is a cube that is written, so GLSL must declare it imageCube",
                              "is a cube, so GLSL must declare it samplerCube"},
    };
    if (cir_graph_samples(graph, use->resource) > 1) {
        return binding->dimension == CIR_BINDING_SAMPLES && !binding->is_array
                   ? NULL
                   : "has several \"samples\"; resolve it first, or declare it sampler2DMS";
    }

    const CirTextureShape shape = cir_graph_use_shape(graph, use);
    const bool is_input = use->access == CIR_GRAPH_READ;
    const bool fits =
        binding->kind == (is_input ? CIR_BINDING_SAMPLED_TEXTURE : CIR_BINDING_STORAGE_IMAGE) &&
        binding->dimension == (shape == CIR_TEXTURE_CUBE ? CIR_BINDING_CUBE : CIR_BINDING_2D) &&
        binding->is_array == (shape == CIR_TEXTURE_ARRAY);
    return fits ? NULL : faults[shape][is_input];
}

static const char *fault_of_target(const CirGraph *graph, const CirGraphUse *use,
                                   const CirProgramBinding *binding)
{
    const CirPixelClass pixel_class = cir_graph_use_class(graph, use);
    const char *fault = fault_of_shape(graph, use, binding);
    if (fault != NULL) {
        return fault;
    }
    if (pixel_class == CIR_PIXEL_CLASS_INTEGER && binding->scalar != CIR_PROGRAM_UINT) {
        return "holds integers, so GLSL must declare it usampler2D or uimage2D";
    }
    if (pixel_class != CIR_PIXEL_CLASS_INTEGER && binding->scalar != CIR_PROGRAM_FLOAT) {
        return "is read as floats, so GLSL must declare it sampler2D or image2D";
    }
    if (binding->is_shadow && pixel_class != CIR_PIXEL_CLASS_DEPTH) {
        return "is declared as a shadow sampler, so it needs a depth format";
    }
    return NULL;
}

static bool link_use(CirLinker *linker, const CirProgramBinding *binding, const CirGraphUse *use,
                     CirLinkedSlot *slot)
{
    const CirFrameResource *desc = linker->graph->resources[use->resource].desc;
    const char *fault = cir_graph_is_buffer(linker->graph, use->resource)
                            ? fault_of_buffer(desc, use, binding)
                            : fault_of_target(linker->graph, use, binding);
    char other_format[128];
    if (fault == NULL && binding->format != CIR_PIXEL_NONE && binding->format != desc->format) {
        snprintf(other_format, sizeof other_format,
                 "is %s, but its layout() in GLSL names another format, %s",
                 cir_pixel_format_info(desc->format)->name,
                 cir_pixel_format_info(binding->format)->name);
        fault = other_format;
    }

    if (fault != NULL) {
        const CirPosition declared = cir_declaration_position(&binding->declaration);
        return cir_graph_fail(linker->diagnostics, linker->graph, CIR_ERROR_TYPE, use->place,
                              "\"%s\" %s (see \"%s\" at %s:%u)", cir_name_text(desc->name.name),
                              fault, cir_name_text(binding->declaration.name), declared.path,
                              declared.place.line);
    }

    slot->resource = use->resource;
    slot->use = (uint32_t)(use - linker->pass->uses);
    slot->texel_format = desc->format;
    if (use->reads_stencil) {
        slot->sampler.filter = CIR_FILTER_NEAREST;
        slot->sampler.mip_filter = CIR_MIP_FILTER_NEAREST;
    }
    slot->sampler.compare = binding->is_shadow ? CIR_COMPARE_LESS_EQUAL : CIR_COMPARE_NONE;
    return true;
}

static bool fail_unknown(CirLinker *linker, const CirProgramBinding *binding)
{
    const CirGraphPass *pass = linker->pass;
    const CirShader *shader = linker->subject->shader;
    CirSuggestion suggestion = {.typed = cir_name_text(binding->declaration.name)};
    for (uint32_t i = 0; shader != NULL && i < shader->textures.count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(CIR_ITEMS(shader->textures)[i].key.name));
    }
    for (uint32_t i = 0; i < pass->inputs->count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(CIR_ITEMS(*pass->inputs)[i].key.name));
    }
    for (uint32_t i = 0; i < pass->use_count; i++) {
        if (pass->uses[i].access == CIR_GRAPH_STORAGE) {
            cir_suggestion_offer(&suggestion, cir_name_text(pass->uses[i].binding));
        }
    }

    if (shader != NULL) {
        return cir_linker_fail(linker, CIR_ERROR_UNKNOWN, &binding->declaration,
                               "\"%s\" is not among the textures of %s or the inputs of the layer "
                               "\"%s\"%s",
                               suggestion.typed, cir_name_text(linker->subject->material->shader),
                               cir_name_text(pass->name), cir_suggestion_hint(&suggestion));
    }

    // The two files disagree, and either may be the one at fault, so both are named.
    const CirPosition declared = cir_declaration_position(&binding->declaration);
    return cir_graph_fail(linker->diagnostics, linker->graph, CIR_ERROR_UNKNOWN, pass->place,
                          "%s:%u uses \"%s\", which is not among this pass's %s%s%s", declared.path,
                          declared.place.line, suggestion.typed,
                          binding->is_read_only ? "inputs" : "outputs",
                          suggestion.nearest == NULL ? "" : "; it has ", suggestion.offered);
}

static bool find_texture_setting(const CirRenderConfig *config, CirName name, CirLinkedSlot *slot)
{
    for (uint32_t i = 0; i < config->declared_settings.count; i++) {
        const CirNamedSetting *each = &CIR_ITEMS(config->declared_settings)[i];
        if (each->key.name == name && cir_setting_is_texture(&each->setting)) {
            slot->setting = i + 1;
            slot->fallback = CIR_FALLBACK_BLACK;
            slot->image = (CirMaterialTexture){
                .sets_filter = true,
                .sets_wrap = true,
                .sampler = {CIR_FILTER_LINEAR, CIR_MIP_FILTER_LINEAR, CIR_WRAP_CLAMP,
                            CIR_WRAP_CLAMP},
            };
            return true;
        }
    }
    return false;
}

static bool is_plain_image(const CirProgramBinding *binding)
{
    return binding->kind == CIR_BINDING_SAMPLED_TEXTURE && binding->scalar == CIR_PROGRAM_FLOAT &&
           binding->dimension == CIR_BINDING_2D && !binding->is_array && !binding->is_shadow;
}

static bool link_canvas(const CirProgramBinding *binding, CirLinkedSlot *slot)
{
    const bool is_image = is_plain_image(binding);
    const bool is_buffer = binding->kind == CIR_BINDING_STORAGE_BUFFER && binding->is_read_only;
    if ((is_buffer && is_named(binding, cir_name_hash("canvas_quads"))) ||
        (is_image && is_named(binding, cir_name_hash("canvas_glyphs")))) {
        slot->resource = CIR_LINK_CANVAS;
    } else if (is_image && is_named(binding, cir_name_hash("canvas_page"))) {
        slot->resource = CIR_LINK_CANVAS_PAGE;
    } else if (is_image && is_named(binding, cir_name_hash("canvas_image"))) {
        slot->resource = CIR_LINK_CANVAS_IMAGE;
    } else {
        return false;
    }

    slot->sampler = (CirSamplerDesc){CIR_FILTER_LINEAR, CIR_MIP_FILTER_NEAREST};
    return true;
}

static bool is_bound_by_modifier(const CirGraphPass *pass, const CirProgramBinding *binding)
{
    bool is_listed = false;
    for (const char *const *name = pass->own_bindings; name != NULL && *name != NULL; name++) {
        is_listed |= is_named(binding, cir_name_hash(*name));
    }
    return is_listed && (is_plain_image(binding) || binding->dimension == CIR_BINDING_TEXELS);
}

bool cir_link_has_baked_light(const CirLinkSubject *subject)
{
    const bool colors_meshes = subject->shader_pass != NULL && subject->shader_pass->fragment != 0;
    return colors_meshes && (subject->scene_features >> CIR_FEATURE_BAKED_LIGHT & 1) != 0;
}

static bool is_of_baked_light(const CirProgramBinding *binding)
{
    if (binding->dimension == CIR_BINDING_TEXELS) {
        return is_named(binding, cir_name_hash("baked_instances")) &&
               binding->scalar == CIR_PROGRAM_FLOAT;
    }
    return is_named(binding, cir_name_hash("baked_lightmap")) && is_plain_image(binding);
}

static bool link_baked_light(CirLinker *linker, const CirProgramBinding *binding,
                             CirLinkedSlot *slot)
{
    if (!cir_link_has_baked_light(linker->subject)) {
        return link_absent(binding, slot);
    }

    linker->link->reads_baked_light = true;
    slot->resource = CIR_LINK_BAKED;
    slot->texel_format = CIR_PIXEL_R32G32B32A32F;
    slot->sampler = (CirSamplerDesc){CIR_FILTER_LINEAR, CIR_MIP_FILTER_NONE};
    return true;
}

static bool link_poses(CirLinker *linker, const CirProgramBinding *binding, CirLinkedSlot *slot)
{
    const bool is_rig = is_named(binding, cir_name_hash("rig_texels"));
    if (linker->subject->posing == 0 || binding->dimension != CIR_BINDING_TEXELS ||
        binding->scalar != CIR_PROGRAM_FLOAT ||
        !(is_rig || is_named(binding, cir_name_hash("pose_texels")))) {
        return false;
    }

    linker->link->reads_poses = true;
    slot->resource = is_rig ? CIR_LINK_RIG : CIR_LINK_POSES;
    slot->texel_format = CIR_PIXEL_R32G32B32A32F;
    return true;
}

bool cir_link_resource(CirLinker *linker, const CirProgramBinding *binding, CirLinkedSlot *slot)
{
    describe_expected(binding, slot);
    if (linker->pass->draws_canvas && link_canvas(binding, slot)) {
        return true;
    }
    if (is_bound_by_modifier(linker->pass, binding)) {
        return link_absent(binding, slot);
    }
    if (is_of_baked_light(binding)) {
        return link_baked_light(linker, binding, slot);
    }
    if (link_poses(linker, binding, slot)) {
        return true;
    }

    const CirLinkSubject *subject = linker->subject;
    const CirName name = binding->declaration.name;
    const CirShaderTexture *texture =
        subject->shader == NULL ? NULL : cir_shader_find_texture(subject->shader, name);
    if (texture != NULL) {
        const CirMaterialTexture *use = cir_material_find_texture(subject->material, name);
        slot->image = use == NULL ? (CirMaterialTexture){.texture = texture->image} : *use;
        slot->usage = texture->usage;
        slot->is_filtered_quickly = cir_link_has_parameter_on(linker, "quick_filtering");
        slot->fallback = texture->fallback;
        if (slot->image.texture == 0) {
            // All that show the same fallback share a slot, so that unused maps take up none.
            const uint32_t identity[] = {slot->fallback, binding->kind, binding->dimension,
                                         binding->is_array};
            slot->signature = cir_hash(identity, sizeof identity);
        }
        return link_image(linker, binding);
    }

    const CirPassInput *input = find_input(linker->pass, binding);
    if (input != NULL) {
        const CirInputSource *source = &input->source;
        slot->sampler =
            (CirSamplerDesc){source->filter, CIR_MIP_FILTER_LINEAR, source->wrap, source->wrap};
    }
    if (input != NULL && input->source.compare && !binding->is_shadow) {
        return cir_graph_fail(
            linker->diagnostics, linker->graph, CIR_ERROR_TYPE, input->key.place,
            "\"%s\" has compare = true, so %s must declare it as a shadow sampler",
            cir_name_text(name), cir_name_text(binding->declaration.path));
    }
    if (input != NULL && input->source.texture != 0) {
        slot->image = (CirMaterialTexture){
            .texture = input->source.texture,
            .sets_filter = true,
            .sets_wrap = true,
            .sampler = slot->sampler,
        };
        return link_image(linker, binding);
    }

    const CirGraphUse *use = find_use(linker->pass, binding);
    if (use != NULL) {
        return link_use(linker, binding, use, slot);
    }
    if (find_texture_setting(linker->graph->config, name, slot)) {
        return link_image(linker, binding);
    }
    if (name == cir_name_hash("sky_panorama") || name == cir_name_hash("sky_cube")) {
        slot->resource = CIR_LINK_SKY;
        slot->sampler = (CirSamplerDesc){CIR_FILTER_LINEAR, CIR_MIP_FILTER_LINEAR, CIR_WRAP_REPEAT,
                                         CIR_WRAP_CLAMP};
        return link_image(linker, binding);
    }
    return is_optional(linker, binding) ? link_absent(binding, slot)
                                        : fail_unknown(linker, binding);
}
