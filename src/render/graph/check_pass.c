// What makes one pass impossible.
#include "render/graph/builder.h"

static bool uses_stencil(const CirGraphPass *pass)
{
    const CirStencil *stencil = &pass->stencil;
    return stencil->test != CIR_COMPARE_NONE || stencil->pass != CIR_STENCIL_KEEP ||
           stencil->fail != CIR_STENCIL_KEEP || stencil->depth_fail != CIR_STENCIL_KEEP;
}

static const char *fault_of_use(const CirGraph *graph, const CirGraphPass *pass,
                                const CirGraphUse *use)
{
    const CirPixelClass pixel_class = cir_graph_pixel_class(graph, use->resource);
    const bool is_depth = pixel_class == CIR_PIXEL_CLASS_DEPTH;
    const bool is_srgb =
        cir_pixel_format_info(graph->resources[use->resource].desc->format)->is_srgb;

    if (use->resource == CIR_GRAPH_BACK_BUFFER && !cir_graph_access_is_attached(use->access)) {
        return "can only be drawn to; use a render target in between";
    }
    if ((use->access >= CIR_GRAPH_UPLOAD) != (pass->kind == CIR_PASS_TRANSFER)) {
        return "is used in a way that this kind of pass cannot; see CirGraphAccess";
    }
    if (use->part.mip_count > 1 && use->access != CIR_GRAPH_READ &&
        use->access != CIR_GRAPH_CLEAR) {
        return "can be written or copied only one mip level at a time";
    }
    if (use->reads_stencil && graph->resources[use->resource].desc->format != CIR_PIXEL_D24S8) {
        return "has no stencil; give it the format \"D24S8\"";
    }
    if (cir_graph_is_buffer(graph, use->resource)) {
        return cir_graph_access_is_target(use->access) ? "is a buffer, so it cannot be drawn to"
                                                       : NULL;
    }

    switch (use->access) {
    case CIR_GRAPH_COLOR:
        if (pixel_class == CIR_PIXEL_CLASS_INTEGER && pass->blend != CIR_SHADER_BLEND_NONE) {
            return "has an integer format, which cannot be blended";
        }
        return is_depth ? "has a depth format, so it can only be a \"depth_stencil_target\"" : NULL;
    case CIR_GRAPH_DEPTH:
    case CIR_GRAPH_DEPTH_TEST:
        if (uses_stencil(pass) && graph->resources[use->resource].desc->format != CIR_PIXEL_D24S8) {
            return "has no stencil; give it the format \"D24S8\"";
        }
        return is_depth ? NULL : "is a depth target here, so it needs a format such as \"D32F\"";
    case CIR_GRAPH_STORAGE:
        if (cir_graph_samples(graph, use->resource) > 1) {
            return "has several \"samples\", which compute cannot write";
        }
        return is_depth || is_srgb ? "has a depth or sRGB format, which compute cannot write"
                                   : NULL;
    case CIR_GRAPH_UPLOAD:
        if (is_depth || cir_graph_samples(graph, use->resource) > 1) {
            return "has a depth format or several \"samples\", which the CPU cannot fill";
        }
        return cir_graph_use_layers(graph, use) > 1
                   ? "is filled a layer at a time; end its name with \":0:LAYER\""
                   : NULL;
    default:
        return NULL;
    }
}

static void check_overlap(CirGraphBuilder *builder, const CirGraphUse *earlier,
                          const CirGraphUse *use)
{
    const CirGraph *graph = builder->graph;
    const char *name = cir_graph_resource_name(graph, use->resource);
    const bool earlier_writes = cir_graph_access_writes(earlier->access);
    const bool writes = cir_graph_access_writes(use->access);
    if (earlier->reads_stencil && cir_graph_access_is_attached(use->access) &&
        cir_graph_uses_overlap(earlier, use)) {
        cir_builder_fail(builder, CIR_ERROR_VALUE, earlier->place,
                         "this pass samples the stencil of \"%s\", which is its own target; test "
                         "it with \"stencil\" instead",
                         name);
        return;
    }
    if (!cir_graph_uses_overlap(earlier, use) || (!earlier_writes && !writes)) {
        return;
    }

    if (earlier_writes && writes) {
        cir_builder_fail(builder, CIR_ERROR_VALUE, use->place,
                         "this pass writes \"%s\" twice; name it once", name);
        return;
    }

    const bool is_depth = (writes ? use : earlier)->access == CIR_GRAPH_DEPTH;
    cir_builder_fail(builder, CIR_ERROR_VALUE, (writes ? earlier : use)->place,
                     "this pass samples \"%s\", which is its own target; %s", name,
                     is_depth ? "give the layer depth_write = false"
                              : "write to another resource or mip level");
}

static const char *fault_of_copy(const CirGraph *graph, const CirGraphUse *source,
                                 const CirGraphUse *target)
{
    const CirFrameResource *from = graph->resources[source->resource].desc;
    const CirFrameResource *to = graph->resources[target->resource].desc;
    const CirPixelClass pixel_class = cir_graph_pixel_class(graph, source->resource);
    const uint32_t samples = cir_graph_samples(graph, source->resource);

    if (from->size != to->size) {
        return "a buffer is copied only to a buffer of the same \"size\"";
    }
    if (cir_graph_use_layers(graph, source) != cir_graph_use_layers(graph, target)) {
        return "they have different numbers of layers";
    }
    if (samples != cir_graph_samples(graph, target->resource) ||
        (samples > 1 && !cir_graph_uses_are_alike(graph, source, target))) {
        return "\"samples\" are copied only between targets that are alike; use a layer's "
               "\"resolve\"";
    }
    const bool converts = pixel_class == CIR_PIXEL_CLASS_COLOR &&
                          cir_graph_pixel_class(graph, target->resource) == pixel_class;
    return from->size != 0 || from->format == to->format || converts
               ? NULL
               : "depth and integers are copied only to the same format";
}

static const char *fault_of_swap(const CirGraph *graph, const CirGraphUse *one,
                                 const CirGraphUse *other)
{
    const CirGraphResource *left = &graph->resources[one->resource];
    const CirGraphResource *right = &graph->resources[other->resource];
    if (!left->is_kept || !right->is_kept || left->is_shared != right->is_shared) {
        return "both must be in a viewport's \"resources\", or both have keep = true";
    }

    const bool are_alike =
        cir_graph_uses_are_alike(graph, one, other) && left->mip_count == right->mip_count &&
        left->layer_count == right->layer_count && left->desc->type == right->desc->type &&
        left->desc->shape == right->desc->shape && left->desc->size == right->desc->size &&
        left->desc->samples == right->desc->samples;
    return are_alike && one->part.mip_count == 0 && other->part.mip_count == 0
               ? NULL
               : "they must be whole resources that differ only in name";
}

// Some uses go with the one before them.
static const char *fault_of_pair(const CirGraph *graph, const CirGraphUse *before,
                                 const CirGraphUse *use)
{
    switch (use->access) {
    case CIR_GRAPH_COPY_TARGET:
        return before->access == CIR_GRAPH_COPY_SOURCE ? fault_of_copy(graph, before, use)
                                                       : "a copy needs a source";
    case CIR_GRAPH_RESOLVE:
        return cir_graph_access_is_attached(before->access) &&
                       cir_graph_samples(graph, before->resource) > 1 &&
                       cir_graph_samples(graph, use->resource) == 1 &&
                       cir_graph_use_layers(graph, use) == 1 &&
                       cir_graph_uses_are_alike(graph, before, use)
                   ? NULL
                   : "a resolve goes from several \"samples\" to one, in the same format and size";
    case CIR_GRAPH_SWAP:
        return before != use && before->access == CIR_GRAPH_SWAP ? fault_of_swap(graph, before, use)
                                                                 : NULL;
    case CIR_GRAPH_MIPMAPS:
        return use->part.mip < graph->resources[use->resource].mip_count
                   ? NULL
                   : "there are no levels to fill; give it mips = \"all\"";
    default:
        return NULL;
    }
}

static void check_targets(CirGraphBuilder *builder, const CirGraphPass *pass)
{
    const CirGraph *graph = builder->graph;
    const CirGraphUse *first = NULL;
    uint32_t color_count = 0;
    bool has_depth = false;

    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphUse *use = &pass->uses[i];
        if (!cir_graph_access_is_attached(use->access)) {
            continue;
        }
        first = first == NULL ? use : first;
        color_count += use->access == CIR_GRAPH_COLOR;
        has_depth |= use->access != CIR_GRAPH_COLOR;

        const bool has_same_samples =
            cir_graph_samples(graph, first->resource) == cir_graph_samples(graph, use->resource);
        const bool has_same_layers =
            cir_graph_use_layers(graph, first) == cir_graph_use_layers(graph, use);
        const char *needed = !cir_graph_uses_have_one_size(graph, first, use) ? "size"
                             : !has_same_samples                              ? "\"samples\""
                             : !has_same_layers && !pass->has_sub_views       ? "\"layers\""
                                                                              : NULL;
        if (needed != NULL) {
            cir_builder_fail(builder, CIR_ERROR_VALUE, use->place,
                             "\"%s\" and \"%s\" are drawn to together, so they need the same %s",
                             cir_name_text(first->word), cir_name_text(use->word), needed);
        }
    }

    if (uses_stencil(pass) && !has_depth) {
        cir_builder_fail(builder, CIR_ERROR_VALUE, pass->place,
                         "\"stencil\" needs a \"depth_stencil_target\"");
    }
    if (color_count > CIR_GPU_MAX_COLOR_TARGETS) {
        cir_builder_fail(builder, CIR_ERROR_LIMIT, pass->place,
                         "a pass can have at most %d colour targets, not %u",
                         CIR_GPU_MAX_COLOR_TARGETS, color_count);
    }
}

void cir_graph_check_pass(CirGraphBuilder *builder, const CirGraphPass *pass)
{
    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphUse *use = &pass->uses[i];
        const char *fault = fault_of_use(builder->graph, pass, use);
        if (fault != NULL) {
            cir_builder_fail(builder, CIR_ERROR_VALUE, use->place, "\"%s\" %s",
                             cir_graph_resource_name(builder->graph, use->resource), fault);
        }

        const CirGraphUse *before = i == 0 ? use : use - 1;
        fault = fault_of_pair(builder->graph, before, use);
        if (fault != NULL) {
            cir_builder_fail(builder, CIR_ERROR_VALUE, use->place,
                             "\"%s\" cannot be made from \"%s\": %s", cir_name_text(use->word),
                             cir_name_text(before->word), fault);
        }

        for (uint32_t j = 0; j < i; j++) {
            check_overlap(builder, &pass->uses[j], use);
        }
    }
    check_targets(builder, pass);
}
